"""Runs a game again on a program with probes, to read their counters."""

from collections.abc import Iterable
from dataclasses import replace

from rulekit.engine.tables import Tables
from rulekit.interpreter.engine import Interpreter
from rulekit.interpreter.flow import Referee
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Snapshot


@room_to_recurse()
def counters_after(tables: Tables, start: int | Snapshot, move_ids: Iterable[int]) -> list[int]:
    """`start` is a seed, or a live state without counters, which is used up. Raises RuleError."""
    probes = tables.program.probes
    assert probes
    if isinstance(start, int):
        state = Interpreter(tables).undealt(start)
        Referee(tables, state).start()
    else:
        state = replace(start, cells=start.cells + [0] * len(probes.counters))
    Referee(tables, state).run(probes.start)
    for move_id in move_ids:
        Referee(tables, state).play(move_id)
    Referee(tables, state).run(probes.end)
    return state.cells[-len(probes.counters) :]
