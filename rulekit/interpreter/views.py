"""What one seat sees and remembers of a state. It copies out what is seen, and blanks nothing."""

from contextlib import suppress

from rulekit.engine.layout import bit_set
from rulekit.engine.tables import Tables
from rulekit.engine.view_layout import Header
from rulekit.errors import RuleError
from rulekit.interpreter.flow import Referee
from rulekit.interpreter.knowledge import Observer
from rulekit.program.snapshot import Snapshot


def view_block(tables: Tables, state: Snapshot, seat: int) -> bytes:
    scores = state.scores
    if not state.status and tables.program.ending.public_score:
        # A score may make sense only at the end.
        with suppress(RuleError):
            scores = Referee(tables, state).scores()
    header = Header(
        status=state.status,
        phase=state.phase,
        player=-1 if state.status else state.player,
        direction=state.direction,
        turns=state.turns,
        moves_made=state.moves_made,
        seat=seat,
        has_scores=bool(scores),
        winners=bit_set(state.winners),
    )
    seen = zip(state.cells, tables.visibility.cells, strict=True)
    cells = [value if watchers >> seat & 1 else 0 for value, watchers in seen]
    zones = list(map(Observer(tables, state, seat).seen_zone, range(len(state.zones))))
    return tables.view_layout.pack(header, scores, state.payoffs, cells, zones)
