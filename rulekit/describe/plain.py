"""Sentences that need no author: what the compiled game says of its players, cards and deal."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rulekit.check.declarations.rulebook import Constant, Prose
from rulekit.describe.components import how_many, seen_by
from rulekit.describe.document import Card, Inline, Line, Strong
from rulekit.describe.wording import listed, setting, title
from rulekit.game import Game
from rulekit.narrate.english import capitalised, counted, has_a_stop, words
from rulekit.narrate.wording import Wording
from rulekit.program import expr as e
from rulekit.program.board import SUIT_SYMBOLS, Deck, Printing
from rulekit.program.steps import DealRounds
from rulekit.program.types import NONE, Kind
from rulekit.syntax.model.paths import Path

_MOST_MISSING = 4


def _rank(deck: Deck, rank: int) -> str:
    printing = deck.printings.get(deck.ranks[rank])
    return (printing and printing.title) or words(deck.ranks[rank])


def card(deck: Deck, text: str) -> Card:
    face = next(face for face in deck.faces if face.text == text)
    suit = "" if face.suit == NONE else deck.suits[face.suit].name
    symbol = SUIT_SYMBOLS.get(suit.casefold(), "")[:1]
    return Card(text, _rank(deck, face.rank), words(suit), symbol)


def joined(items: Sequence[Line], last: str = " and ") -> Line:
    line: list[Inline] = []
    for index, item in enumerate(items):
        line += [last if index == len(items) - 1 else ", "] * (index > 0)
        line += item
    return line


def prose(game: Game, parts: Prose) -> Line:
    line: list[Inline] = []
    for part in parts:
        if isinstance(part, Constant):
            line += joined([[_value(game, part.kind, item)] for item in part.items]) or ["none"]
        else:
            line.append(part.replace("\n", " "))
    if line and isinstance(line[-1], str):
        line[-1] = line[-1].rstrip()
    return line


def _value(game: Game, kind: Kind, value: int) -> Inline:
    if value == NONE:
        return "none"
    if kind is Kind.INT:
        return f"{value:,}"
    if kind is Kind.BOOL:
        return setting(bool(value))
    if kind is Kind.RANK:
        return _rank(game.program.deck, value)
    text = game.tables.labels.text(kind, value)
    if kind in (Kind.CARD, Kind.FACE):
        return card(game.program.deck, text)
    return {Kind.PLAYER: "seat ", Kind.TEAM: "team "}.get(kind, "") + words(text)


def players(game: Game) -> str:
    allowed, program = game.rules.players, game.program
    text = f"For {counted(program.players, 'player')}"
    if 1 < program.teams < program.players:
        opposite = (program.teams, program.players) == (2, 4)
        seating = "with partners opposite" if opposite else "seated in turn round the table"
        text += f" in {program.teams} teams, {seating}"
    elif program.teams < program.players:
        text += ", all in one team"
    if allowed.minimum < allowed.maximum:
        text += f" (the game takes {allowed.minimum} to {allowed.maximum})"
    return text + "."


def cards(game: Game) -> Line:
    deck = game.program.deck
    copies = Counter(deck.cards)
    suited = [number for number, face in enumerate(deck.faces) if face.suit != NONE]
    ranks = {deck.faces[number].rank for number in suited if copies[number]}
    missing = [n for n in suited if not copies[n] and deck.faces[n].rank in ranks]
    if len(missing) > _MOST_MISSING:
        missing = []
    suits_of: dict[tuple[int, int], list[str]] = {}
    for number, face in enumerate(deck.faces):
        count = copies[number]
        if number in missing:
            count = max(copies[n] for n in suited if deck.faces[n].rank == face.rank)
        if count:
            suit = [] if face.suit == NONE else [words(deck.suits[face.suit].name)]
            suits_of.setdefault((face.rank, count), []).extend(suit)
    ranks_of: dict[tuple[int, tuple[str, ...]], list[str]] = {}
    for (rank, count), suits in suits_of.items():
        ranks_of.setdefault((count, tuple(suits)), []).append(_rank(deck, rank))
    groups = []
    for (count, group), names in ranks_of.items():
        where = f" in {'each of ' * (len(group) > 1)}{listed(group)}" if group else ""
        each = "copies of" if len(names) == 1 and len(group) <= 1 else "each of"
        groups.append(f"{count} {each} " * (count > 1) + listed(names) + where)
    without = joined([[card(deck, deck.faces[number].text)] for number in missing])
    text = f"Use {counted(len(deck.cards), 'card')}: {'; '.join(groups)}"
    return [text, *([", without ", *without] if without else []), "."]


def printed_values(printing: Printing) -> list[str]:
    """A card's attributes as they are printed on it, such as "cost 4", "craft" and "flying"."""
    return [
        words(name if value is True else value if type(value) is str else f"{name} {value}")
        for name, value in printing.attributes.items()
        if value is not False
    ]


def printed_cards(game: Game) -> Iterator[Line]:
    """What the entries of `cards` say on their faces, for those that are in the deck."""
    deck, abouts = game.program.deck, {each.name.text: each.about for each in game.rules.cards}
    for rank in sorted({deck.faces[face].rank for face in deck.cards}):
        if printing := deck.printings.get(deck.ranks[rank]):
            values = ", ".join(printed_values(printing))
            said = [f"({values})" * bool(values), printing.text, abouts[deck.ranks[rank]]]
            if any(said):
                text = " ".join(" ".join(filter(None, said)).split())
                yield [Strong(_rank(deck, rank)), " ", text]


def printed_attributes(game: Game) -> Line:
    """What each attribute that some card shows means, where its author has said."""
    shown = {name for each in game.program.deck.printings.values() for name in each.attributes}
    line: list[Inline] = []
    for attribute in game.rules.attributes:
        if attribute.about and attribute.name.text in shown:
            name = capitalised(words(attribute.name.text))
            line += [" "] * bool(line) + [
                Strong(f"{name}:"),
                " ",
                " ".join(attribute.about.split()),
            ]
    return line


def move_limit(game: Game) -> str:
    moves = counted(game.program.ending.max_moves, "move")
    return f"On a computer, a game that is not over after {moves} is stopped, with no winner."


def entry(game: Game, path: Path, about: str | None, in_full: bool = False) -> Line:
    """An entry's `about`, with what can be said of it without one. An option that is off has no
    words, unless `in_full`."""
    text = " ".join((about or "").split())
    if path[0] == "options":
        value, name = game.options[path[1]], text or title(path[1])
        if value is True or (value is False and not in_full):
            return [name + "." * (not has_a_stop(name))] if value else []
        return [f"{name.removesuffix('.')}: {words(setting(value))}."]
    more = ""
    if path[0] == "zones":
        family = next(each for each in game.program.zone_families if each.name == path[1])
        count = f"{how_many(family)}, seen".replace("1 for", "One for", 1)
        more = f"{count if family.count > 1 else 'Seen'} by {seen_by(family)}."
    elif path == ("deal",):
        more = _deal(game)
    elif path == ("ending",) and isinstance(best := game.program.ending.winner, str):
        is_scored = game.rules.ending and game.rules.ending.score
        more = f"The {best} score wins, and ties share the win." if is_scored else ""
    return [" ".join(filter(None, (text, more)))] if text or more else []


def _deal(game: Game) -> str:
    program, wording, amounts = game.program, Wording(game.program, ()), []
    for step in program.deal:
        if not isinstance(step, DealRounds):
            continue
        zone, count = program.zones[step.targets[0]], step.count
        amount = "some cards" if count else "all the rest"
        if isinstance(count, e.Const):
            amount = counted(count.value, "card")
        owned = any(dimension.kind is Kind.PLAYER for dimension in zone.family.dimensions)
        whose = "each player's" if owned else "each" if zone.family.count > 1 else "the"
        if amount != "0 cards":
            noun = re.sub(" cards$", " row", wording.noun(zone))
            amounts.append(f"{amount} to {whose} {noun}")
    return f"Shuffle, and deal {listed(amounts)}." if amounts else ""


def choices(game: Game, path: Path) -> Iterator[str]:
    """The `about` of each parameter of an action or answer."""
    phases = [phase for phase in game.rules.phases if phase.name.text == path[1]]
    for action in phases[0].actions if path[0] == "phases" else game.rules.answers:
        if action.name.text == path[-1]:
            yield from (" ".join(each.about.split()) for each in action.choose if each.about)
