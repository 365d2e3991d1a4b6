"""A failing game told move by move, each with the line of its action."""

from collections.abc import Iterator
from contextlib import suppress

from rulekit.errors import RuleError
from rulekit.game import State
from rulekit.narrate import narrate
from rulekit.testing.findings import Case

_TOLD_MOVES = 30
_SHOWN_CARDS = 14


def tell(case: Case) -> list[str]:
    """The last moves and the table after them. A move that fails leaves the table as it was."""
    try:
        state = case.game.new(case.seed, case.position)
    except RuleError:
        return ["It fails before the first move."]
    untold = max(0, len(case.moves) - _TOLD_MOVES)
    lines = [f"      ({untold:,} earlier moves are in the saved game)"] if untold else []
    width = max(map(len, case.moves[untold:]), default=0)
    for number, move in enumerate(case.moves, 1):
        if number <= untold:
            state.apply(move)
        else:
            lines += _make(state, move, f"{number:>4}. seat {state.player}: {move:<{width}}")
    when = "before that move" if state.moves_made < len(case.moves) else "then"
    heading = f"The table {when}" if case.moves else "The table at the start"
    turn = "game over" if state.over else f"phase {state.phase}, seat {state.player} to move"
    return [*lines, f"{heading} ({turn}):", *_table(state)]


def _make(state: State, move: str, heading: str) -> Iterator[str]:
    program = state.game.program
    action = state.game.parse_move(move, state.phase).action
    place = next(
        rule.span
        for rule in program.rules
        if (rule.kind, rule.owner, rule.name) == ("action", state.phase, action)
    )
    yield f"{heading}  ({place.file}:{place.line})"
    with suppress(RuleError):
        names = [f"Seat {seat}" for seat in range(program.players)]
        for line in narrate(state.apply(move), program, names):
            if line.role != "action":
                yield f"        {line.plain}"


def _table(state: State) -> Iterator[str]:
    position = state.position()
    zones = {name: cards for name, cards in position["zones"].items() if cards}
    width = max(map(len, zones), default=0)
    for name, cards in zones.items():
        covered = len(cards) - _SHOWN_CARDS
        lead = f"({covered} more) " if covered > 0 else ""
        yield f"      {name:<{width}}  {lead}{' '.join(cards[-_SHOWN_CARDS:])}"
    if position["vars"]:
        values = (f"{name}={value_text(value)}" for name, value in position["vars"].items())
        yield f"      {', '.join(values)}"


def value_text(value: object) -> str:
    """An option's or var's value as a rule file writes it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
