"""A state as JSON data."""

from typing import Any

from rulekit.engine.tables import Tables
from rulekit.game.positions.card_vars import write_card_vars
from rulekit.game.positions.facing import write_turned
from rulekit.game.positions.pauses import write_pause
from rulekit.interpreter.knowledge import Observer
from rulekit.program.snapshot import Snapshot, Status

VERSION = 1


def write_position(tables: Tables, state: Snapshot) -> dict[str, Any]:
    labels, cells = tables.labels, zip(tables.program.cells, state.cells, strict=False)
    memories = {str(seat): _memory(tables, state, seat) for seat in range(len(state.known))}
    return {
        "version": VERSION,
        "phase": labels.phases.names[state.phase],
        "player": state.player,
        "direction": state.direction,
        "turns": state.turns,
        "moves_made": state.moves_made,
        "over": state.status != Status.LIVE,
        "finished": state.status == Status.FINISHED,
        "zones": {
            name: [labels.cards[card] for card in cards]
            for name, cards in zip(labels.zones.names, state.zones, strict=True)
        },
        **write_turned(tables, state),
        "vars": {cell.name: labels.json(cell.family.type.kind, value) for cell, value in cells},
        **({"card_vars": write_card_vars(tables, state)} if tables.program.card_vars else {}),
        "known": {seat: memory for seat, memory in memories.items() if memory},
    } | ({"pause": pause} if (pause := write_pause(tables, state)) else {})


def _memory(tables: Tables, state: Snapshot, seat: int) -> dict[str, Any]:
    """What a seat knows beyond what it sees."""
    visibility, observer, memory = tables.visibility, Observer(tables, state, seat), {}
    for zone, name in enumerate(tables.labels.zones.names):
        if visibility.zones[zone] >> seat & 1:
            continue
        _, among = observer.seen_zone(zone)
        recalled = state.known[seat].places.difference(observer.in_sight(zone))
        entry = {
            "places": [place for place, card in enumerate(state.zones[zone]) if card in recalled],
            "cards": [tables.labels.faces.names[face] for face in among],
        }
        if any(entry.values()):
            memory[name] = {key: value for key, value in entry.items() if value}
    return memory
