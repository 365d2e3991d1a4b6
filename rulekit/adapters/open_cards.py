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
        _OPENED[program] = _opened(program)
    tables, from_views = _OPENED[program]
    return np.frombuffer(from_views.tensor(view_block(tables, state.snapshot(), seat)), np.float32)


def _opened(program: Program) -> tuple[Tables, FromViews]:
    everyone, on_cards = (1 << program.players) - 1, program.card_vars
    opened = replace(
        program,
        cells=tuple(replace(cell, viewers=everyone) for cell in program.cells),
        card_vars=replace(
            on_cards, seen=((on_cards.width,) * program.players,) * len(program.zones)
        ),
        ending=replace(program.ending, public_score=True),
    )
    tables = Tables(opened)
    # No declaration can say that face-down cards are seen too.
    tables.visibility.zones = [everyone] * len(program.zones)
    return tables, FromViews(opened)
