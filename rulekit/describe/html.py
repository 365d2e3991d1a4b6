"""A document as HTML."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from rulekit.describe.document import (
    Block,
    Box,
    Card,
    Diagram,
    DocumentTable,
    Heading,
    InlineCode,
    Layout,
    Line,
    Paragraph,
    Point,
    Points,
)
from rulekit.describe.svg import draw
from rulekit.diagnostics import printable


def fragment(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_block, blocks))


def page(title: str, blocks: Sequence[Block]) -> str:
    style = files(__package__).joinpath("rulebook.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_line([title])}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{fragment(blocks)}\n</main>\n</body>\n</html>\n"
    )


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{_line([block.text])}</h{block.level}>"
        case Paragraph():
            return f"<p>{_line(block.line)}</p>"
        case Points():
            return _points(block.points)
        case DocumentTable():
            head = "".join(f"<th>{_line([title])}</th>" for title in block.header)
            rows = ["".join(f"<td>{_line(cell)}</td>" for cell in row) for row in block.rows]
            body = "\n".join(f"<tr>{row}</tr>" for row in rows)
            return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody>\n</table>"
        case Diagram():
            return f"<figure>{draw(block)}</figure>"
        case Layout():
            zones = (
                f"<div><dt>{_line([label])}</dt><dd>{''.join(map(_face, cards))}</dd></div>\n"
                for label, cards in block.rows
            )
            return f'<dl class="layout">\n{"".join(zones)}</dl>'
        case Box():
            return f'<section class="{block.role}">\n{fragment(block.blocks)}\n</section>'


def _colour(card: Card) -> str:
    return " red" if card.symbol in ("♥", "♦") else ""


def _named(card: Card) -> str:
    text, name = _line([card.text]), _line([card.name])
    return f'<span class="named{_colour(card)}" data-card="{text}">{name}</span>'


def _face(card: Card) -> str:
    rank, suit, name = (_line([each]) for each in (card.rank, card.symbol or card.suit, card.name))
    wordy = " wordy" * (len(card.rank) > 2 or len(card.symbol or card.suit) > 1)
    return (
        f'<span class="drawn{_colour(card)}{wordy}" role="img" aria-label="{name}"'
        f' data-card="{_line([card.text])}">'
        f"<b>{rank}</b><i>{suit}</i></span>"
    )


def _points(points: Sequence[Point]) -> str:
    items = "".join(f"<li>{_line(point.line)}{_points(point.below)}</li>\n" for point in points)
    return f"<ul>\n{items}</ul>" if points else ""


def _line(line: Line) -> str:
    pieces = []
    for piece in line:
        if isinstance(piece, str):
            pieces.append(escape(printable(piece)))
        elif isinstance(piece, Card):
            pieces.append(_named(piece))
        else:
            tag = "code" if isinstance(piece, InlineCode) else "strong"
            pieces.append(f"<{tag}>{escape(printable(piece.text))}</{tag}>")
    return "".join(pieces)
