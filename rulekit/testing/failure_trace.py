"""The trace of a failing game: each move, with the source line of its action."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulekit.engine.events import Event
from rulekit.errors import RuleError
from rulekit.game import Game, Move, State
from rulekit.narrate import consequences
from rulekit.saves.move_log import apply_entry, read_entry
from rulekit.testing.dead_end import DeadEnd
from rulekit.testing.findings import Case

_TOLD_MOVES = 30
_SHOWN_CARDS = 14


def tell(case: Case) -> tuple[list[str], DeadEnd | None]:
    """The last moves, and the table at which the fault shows, which may be a dead end."""
    game = case.game
    try:
        state = game.new(case.seed, case.position)
    except RuleError:
        dealt = None if case.position is not None else DeadEnd.of_deal(game, case.seed)
        table = _table("then", dealt.position()) if dealt else ()
        return ["It fails before the first move.", *table], dealt
    untold = max(0, len(case.moves) - _TOLD_MOVES)
    for text in case.moves[:untold]:
        apply_entry(state, text)
    lines = [f"      ({untold:,} earlier moves are in the saved game)"] if untold else []
    width = max(map(len, case.moves[untold:]), default=0)
    for number, text in enumerate(case.moves[untold:], untold + 1):
        seat, bare = read_entry(state, text)
        assert seat is not None
        place = _line_of(state, game.parse_move(bare, state.phase))
        lines.append(f"{number:>4}. seat {seat}: {bare:<{width}}  ({place})")
        try:
            lines += _consequences(game, apply_entry(state, text))
        except RuleError:
            if (after := DeadEnd.of_move(state.for_actor(seat), bare)) is None:
                return [*lines, *_table("before that move", state.position())], None
            lines += _consequences(game, after.events)
            return [*lines, *_table("then", after.position())], after
    return [*lines, *_table("then" if case.moves else "at the start", state.position())], None


def _line_of(state: State, move: Move) -> str:
    program, snapshot = state.game.program, state.snapshot()
    actions = program.decision(snapshot.phase, snapshot.cells).actions
    place = next(program.rules[each.rule].span for each in actions if each.name == move.action)
    return f"{place.file}:{place.line}"


def _consequences(game: Game, events: Iterable[Event]) -> list[str]:
    names = [f"Seat {seat}" for seat in range(game.players)]
    told = consequences(list(events), game.program, names)
    return [
        f"      -- {line.plain} --" if line.role == "heading" else f"        {line.plain}"
        for line in told
    ]


def _table(when: str, position: Mapping[str, Any]) -> Iterator[str]:
    turn = f"phase {position['phase']}, seat {position['player']} to move"
    yield f"The table {when} ({'game over' if position['over'] else turn}), top cards last:"
    zones = {name: cards for name, cards in position["zones"].items() if cards}
    width = max(map(len, zones), default=0)
    for name, cards in zones.items():
        covered = len(cards) - _SHOWN_CARDS
        lead = f"({covered} more) " if covered > 0 else ""
        yield f"      {name:<{width}}  {lead}{' '.join(cards[-_SHOWN_CARDS:])}"
    values = ", ".join(f"{name}={value_text(value)}" for name, value in position["vars"].items())
    yield from textwrap.wrap(values, 100, initial_indent=" " * 6, subsequent_indent=" " * 6)


def value_text(value: object) -> str:
    """An option's or var's value as a rule file writes it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
