"""The trace of a failing game: each move, with the source line of its action."""

from collections.abc import Iterable

from rulekit.engine.events import Event
from rulekit.errors import RuleError
from rulekit.explain import table_lines
from rulekit.game import Game, Move, State
from rulekit.narrate import consequences
from rulekit.saves.move_log import apply_entry, read_entry
from rulekit.testing.dead_end import DeadEnd
from rulekit.testing.findings import Case

_TOLD_MOVES = 30


def tell(case: Case) -> tuple[list[str], DeadEnd | None]:
    """The last moves, and the table at which the fault shows, which may be a dead end."""
    game = case.game
    try:
        state = game.new(case.seed, case.position)
    except RuleError:
        dealt = DeadEnd.of_start(game, case.seed, case.position)
        when = "then" if case.position is None else "as given"
        table = table_lines(when, dealt.position()) if dealt else ()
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
                return [*lines, *table_lines("before that move", state.position())], None
            lines += _consequences(game, after.events)
            return [*lines, *table_lines("then", after.position())], after
    return [*lines, *table_lines("then" if case.moves else "at the start", state.position())], None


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
