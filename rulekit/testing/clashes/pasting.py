"""A clash as a drawn position, and as lines to paste into a rule file."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulekit.explain import table_lines, value_text
from rulekit.explain.as_example import example_lines, flow, present_example
from rulekit.game import State
from rulekit.program.board import Family
from rulekit.program.types import Kind
from rulekit.saves import SavedGame
from rulekit.saves.move_log import apply_entry
from rulekit.testing.clashes.stack import Stack
from rulekit.testing.divergence import Divergence, unlike_parts

_NAMED_MOVES = 6


def nested(keys: Sequence[str], value: object) -> str:
    for key in reversed(keys):
        value = {key: value}
    return flow(value)[1:-1]


def how_to_accept(name: str, rules: Sequence[str], stack: Stack) -> Iterator[str]:
    """In the file on top or, under `--with`, in a house rule of the user's own."""
    own = [n for n in stack.house_rules if stack.stem(n) in rules and not stack.is_bundled(n)]
    where, value = "a file that extends both", flow("Say why.")
    if stack.files[stack.top].path:
        where = stack.files[stack.top].source.name
    elif own:
        where = stack.files[own[-1]].source.name
        others = [rule for rule in rules if rule != stack.stem(own[-1])]
        value = f"{{with: {flow(others[0] if len(others) == 1 else others)}, about: {value}}}"
    yield f"If that is meant, add this under `clashes` in {where}:"
    yield f"  {flow(name)}: {value}"


class Shown:
    """The last `position` at which the two sides of a divergence agree, and an `example` of it."""

    def __init__(self, found: Divergence, name: str) -> None:
        end, other = found.outcomes
        assert isinstance(end, State) and isinstance(other, State)
        self._found, self._end, self._other = found, end, other
        self._unlike = unlike_parts(end, other)
        state = found.games[0].new(found.seed, found.positions[0])
        positions = [state.position()]
        for move in found.moves:
            apply_entry(state, move)
            positions.append(state.position())
        # Only the legal moves can differ without a move to show it. A pause makes a poor start.
        same = (
            not self._unlike
            and not end.over
            and (end.actors, end.phase) == (other.actors, other.phase)
        )
        start = len(found.moves) - (not same and bool(found.moves))
        while start and "pause" in positions[start]:
            start -= 1
        self.position: dict[str, Any] = positions[start]
        self._moves = found.moves[start:]
        before = SavedGame(found.games[0], found.seed, found.moves[:start], found.positions[0])
        self.example = [*example_lines(name, self._example(before))]

    def story(self, otherwise: str) -> Iterator[str]:
        """`otherwise` says what the other side is, as a clause."""
        yield from table_lines("where they meet", self.position)
        after = f"After {_listed(self._moves)}" if self._moves else "Here"
        yield f"{after}, {self._difference()} {otherwise}."
        yield "As an example, to paste under `examples`:"
        yield from self.example

    def _difference(self) -> str:
        end, other = self._end, self._other
        if end.over or other.over:
            return (
                f"{_outcome(end)}, but would not end so" if end.over else "the game would be over"
            )
        if end.phase != other.phase:
            return f"the phase is `{end.phase}`, but would be `{other.phase}`"
        if parts := self._unlike.items():
            said = (f"`{name}` is {flow(a)}, but would be {flow(b)}" for name, (a, b) in parts)
            return min(said, key=len)
        if end.actors != other.actors:
            return f"seat {end.player} is to move, but seat {other.player} would be"
        if only := self._found.only_in(0):
            return f"{_listed(only)} {'are' if only[1:] else 'is'} legal, but would not be"
        only = self._found.only_in(1)
        return f"{_listed(only)} {'are' if only[1:] else 'is'} refused, but would be legal"

    def _example(self, before: SavedGame) -> dict[str, object]:
        """One that holds for the first side."""
        end, example = self._end, present_example(before)
        if not self._moves:
            return example
        example = {key: example[key] for key in ("players", "options", "given") if key in example}
        example["play"] = self._moves
        if end.over:
            return example | {"over": True, "scores": end.scores, "winners": end.winners}
        example |= {"then_moves_are": [*map(str, end.moves())], "actors": end.actors}
        expect = [self._expectation(name, ours) for name, (ours, _) in self._unlike.items()]
        return example | ({"expect": expect} if expect else {})

    def _expectation(self, name: str, value: object) -> str:
        program = self._end.game.program
        for zone in program.zones:
            if zone.name == name and isinstance(value, list):
                place = _written(zone.family, name)
                # In a game with vars on cards, a card is written with its values.
                face = value and (value[-1].split("(")[0] if program.card_vars else value[-1])
                top = f" and {place}.top == {_literal(Kind.CARD, face)}" if value else ""
                return f"size({place}) == {len(value)}{top}"
        for cell in program.cells:
            if cell.name == name:
                return f"{_written(cell.family, name)} == {_literal(cell.family.type.kind, value)}"
        return f"{name} == {value}"


def _written(family: Family, name: str) -> str:
    """`hand.0` as an expression."""
    pairs = zip(family.dimensions, name.split(".")[1:], strict=True)
    return family.name + "".join(f"[{_literal(each.kind, label)}]" for each, label in pairs)


def _literal(kind: Kind, value: object) -> str:
    if value is None or kind in (Kind.INT, Kind.BOOL):
        return value_text(value)
    if kind in (Kind.PLAYER, Kind.TEAM):
        return f"{kind.value}s[{value}]"
    return str(value) if str(value).isalnum() else f'"{value}"'


def _listed(moves: Sequence[str]) -> str:
    named = ", ".join(f"`{move}`" for move in moves[:_NAMED_MOVES])
    return f"{named} and more" if moves[_NAMED_MOVES:] else named


def _outcome(state: State) -> str:
    return f"the game ends with scores {state.scores} and winners {state.winners}"
