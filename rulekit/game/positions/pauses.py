"""The `pause` of a position: what a move that is under way has noted and kept."""

from typing import Any

from rulekit import limits
from rulekit.engine.labels import Names, read_int
from rulekit.engine.tables import Tables
from rulekit.game.positions.given import Given
from rulekit.program.pauses import HiddenCell, Stage
from rulekit.program.snapshot import Snapshot
from rulekit.program.types import NONE

VERSION = 1
_KEYS = Names(["version", "skips", "kept", "given", "goto", "ended", "entries", "cells"])


def write_pause(tables: Tables, state: Snapshot) -> dict[str, Any] | None:
    """None between moves. Cells that are 0 are left out, and a card is its zone and its place."""

    def written(cell: HiddenCell, value: int) -> object:
        if not cell.card:
            return None if value == NONE else value
        zone = state.zone_of(value - 1)
        return [tables.labels.zones.names[zone], state.zones[zone].index(value - 1)]

    pairs = zip(tables.program.hidden_cells, state.cells[len(tables.program.cells) :], strict=True)
    cells = {cell.name: written(cell, value) for cell, value in pairs if value}
    if not cells.keys() - {"patient"}:
        return None
    notes = {name: getattr(state, name) for name in _KEYS.names[1:-1]}
    if state.goto is not None:
        notes["goto"] = tables.labels.phases.names[state.goto]
    return {"version": VERSION, **notes, "cells": cells}


def read_pause(tables: Tables, state: Snapshot, pause: Given) -> None:
    """Fills in a state that has its cards. Raises PositionError."""
    program = tables.program
    if not program.pauses:
        pause.fail("no move of this game can pause")
    entries = pause.entries(_KEYS, "key").items()
    given = {_KEYS.names[key]: value for key, value in entries if value.raw is not None}
    if "version" in given and read_int(given["version"].raw) != VERSION:
        given["version"].refuse(str(VERSION))
    for name, most in (
        ("skips", limits.MAX_INT // 2),
        ("given", program.players - 1),
        ("entries", limits.PHASE_ENTRIES_PER_MOVE),
    ):
        if name in given:
            setattr(state, name, given[name].number(0, most))
    state.kept, state.ended = (name in given and given[name].truth() for name in ("kept", "ended"))
    if "goto" in given:
        state.goto = given["goto"].one_of(tables.labels.phases, "phase")
    names = Names([cell.name for cell in program.hidden_cells])
    for index, value in given["cells"].entries(names, "cell").items() if "cells" in given else ():
        cell = program.hidden_cells[index]
        state.cells[len(program.cells) + index] = _value(tables, state, cell, value)
    control, cells = program.pauses.control, state.cells
    steering = cells[control.question], cells[control.segment], cells[control.stage]
    if any(steering) and not (all(steering) and cells[control.stage] != Stage.ABANDONED):
        pause.fail("this `pause` is incomplete: copy it whole from `state.position()`")


def _value(tables: Tables, state: Snapshot, cell: HiddenCell, given: Given) -> int:
    if not cell.card:
        return (
            NONE
            if given.raw is None and cell.type.optional
            else given.number(cell.type.low, cell.type.high)
        )
    if len(parts := given.items()) != 2:
        given.refuse("a zone and a place in it")
    cards = state.zones[parts[0].one_of(tables.labels.zones, "zone")]
    return cards[parts[1].number(0, len(cards) - 1)] + 1
