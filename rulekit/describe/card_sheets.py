"""Print-and-play sheets: every card of the deck at poker size, nine to a page."""

from html import escape
from importlib.resources import files
from math import ceil

from rulekit.describe import plain
from rulekit.diagnostics import printable
from rulekit.game import Game
from rulekit.program.board import Deck, Face, Printing

_PER_SHEET = 9
_BLANK = Printing(None, None, {})
# In millimetres: the room for a card's attributes and text, and the sizes of type to try.
_WIDTH, _HEIGHT = 54, 58
_SIZES = [tenths / 10 for tenths in range(40, 9, -2)]
# Of the size of the type. The first allows for the ragged ends of lines.
_LETTER_WIDTH, _LINE_HEIGHT = 0.66, 1.25
_CUT_MARKS = "".join(
    f'<i class="{way}" style="--n: {n}"></i>' for way in ("down", "across") for n in range(4)
)


def card_sheets(game: Game) -> str:
    """One HTML page, which prints alike on A4 and Letter. All of the author's text is escaped."""
    deck = game.program.deck
    faces = [_card(deck, face) for face in deck.faces]
    cards = [faces[face] for face in deck.cards]
    sheets = "".join(
        f"<section>{_CUT_MARKS}\n{''.join(cards[first : first + _PER_SHEET])}</section>\n"
        for first in range(0, len(cards), _PER_SHEET)
    )
    style = files(__package__).joinpath("card_sheets.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f"<title>{_text(game.name)}: cards</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        "<header>Print at 100% on A4 or Letter, and cut along the marks.</header>\n"
        f"{sheets}</body>\n</html>\n"
    )


def _card(deck: Deck, face: Face) -> str:
    card, printing = plain.card(deck, face.text), deck.printings.get(deck.ranks[face.rank], _BLANK)
    lines = plain.printed_values(printing)
    text = (printing.text or "").splitlines()
    values = "".join(f"<li>{_text(line)}</li>" for line in lines)
    body = f"<ul>{values}</ul>" + "".join(f"<p>{_text(line)}</p>" for line in text)
    if not lines and not text:
        body = f"<b>{_text(card.symbol)}</b>"
    heading = " ".join(filter(None, (card.rank, card.symbol or card.suit)))
    red = ' class="red"' * (card.symbol in ("♥", "♦"))
    return (
        f'<article{red} data-card="{_text(face.text)}">'
        f'<h2 style="font-size: {1.5 * _size([heading], _WIDTH / 1.5, 10)}mm">{_text(heading)}</h2>'
        f'<div style="font-size: {_size([*lines, "", *text], _WIDTH, _HEIGHT)}mm">{body}</div>'
        "</article>\n"
    )


def _size(lines: list[str], width: float, height: float) -> float:
    """The largest type in which the lines fit, since paper cannot scroll."""

    def fits(size: float) -> bool:
        rows = sum(max(1, ceil(len(line) * _LETTER_WIDTH * size / width)) for line in lines)
        return rows * _LINE_HEIGHT * size <= height

    return next(filter(fits, _SIZES), _SIZES[-1])


def _text(text: str) -> str:
    return escape(printable(text))
