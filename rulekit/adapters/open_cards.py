"""A whole state as a tensor: a view of it under rules that hide nothing."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from rulekit.engine.tables import Tables
from rulekit.game import State
from rulekit.interpreter.views import view_block
from rulekit.program import Program
from rulekit.vector.encoding import Tensor
from rulekit.wasm.from_views import FromViews

_OPENED: WeakKeyDictionary[Program, tuple[Tables, FromViews]] = WeakKeyDictionary()


def open_tensor(state: State, seat: int) -> Tensor:
    """It has the layout of an observation. The interpreter makes the view, so it is slow."""
    program = state.game.program
    if program not in _OPENED:
        everyone = (1 << program.players) - 1
        opened = replace(
            program,
            zones=tuple(replace(zone, viewers=everyone) for zone in program.zones),
            cells=tuple(replace(cell, viewers=everyone) for cell in program.cells),
            ending=replace(program.ending, public_score=True),
        )
        _OPENED[program] = Tables(opened), FromViews(opened)
    tables, from_views = _OPENED[program]
    return np.frombuffer(from_views.tensor(view_block(tables, state.snapshot(), seat)), np.float32)
