"""A state as JSON data."""

from typing import Any

from rulekit.engine.knowledge import Knowledge
from rulekit.engine.layout import (
    DIRECTION,
    MOVES_MADE,
    OUTCOME,
    PHASE,
    PLAYER,
    TURNS,
    ZONES,
    Data,
    cards_in,
)
from rulekit.engine.tables import Tables

VERSION = 1


def write_position(tables: Tables, data: Data, known: Knowledge) -> dict[str, Any]:
    labels, outcome = tables.labels, data[OUTCOME]
    cells = enumerate(tables.program.cells, tables.sight.zones.stop)
    memories = {str(seat): _memory(tables, data, known, seat) for seat in range(len(known.places))}
    return {
        "version": VERSION,
        "phase": labels.phases.names[data[PHASE]],
        "player": data[PLAYER],
        "direction": data[DIRECTION],
        "turns": data[TURNS],
        "moves_made": data[MOVES_MADE],
        "over": outcome is not None,
        "finished": outcome is not None and outcome.finished,
        "zones": {
            name: [labels.cards[card] for card in cards_in(data[at])]
            for at, name in enumerate(labels.zones.names, ZONES)
        },
        "vars": {cell.name: labels.json(cell.family.type.kind, data[at]) for at, cell in cells},
        "known": {seat: memory for seat, memory in memories.items() if memory},
    }


def _memory(tables: Tables, data: Data, known: Knowledge, seat: int) -> dict[str, Any]:
    """What a seat knows beyond what it sees."""
    sight, labels, memory = tables.sight, tables.labels, {}
    for at, name in enumerate(labels.zones.names, ZONES):
        if sight.viewers[at] >> seat & 1 or not data[at]:
            continue
        places, among = known.of_zone(data, seat, at)
        entry = {
            "places": list(places)[:-1] if sight.top_viewers[at] >> seat & 1 else list(places),
            "cards": [labels.faces.names[face] for face in among],
        }
        if any(entry.values()):
            memory[name] = {key: value for key, value in entry.items() if value}
    return memory
