"""How a state is pickled: as plain values, which do not depend on the layout of a block.

Pickles name the functions that open them, so every name here stays, with its arguments.
"""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from rulekit.engine import layout
from rulekit.game import view_decoding
from rulekit.game.events import Cause
from rulekit.program.snapshot import Knowledge, Snapshot, Status

if TYPE_CHECKING:
    from rulekit.game.game import Game
    from rulekit.game.state import State


def pickled_state(game: Game, seed: int, state: Snapshot, opening: Cause | None) -> tuple[Any, ...]:
    plain = {field.name: getattr(state, field.name) for field in fields(state)}
    plain |= {"status": int(state.status), "known": [(k.places, k.among) for k in state.known]}
    return state_of_version_2, (game, seed, plain, opening)


def state_of_version_2(
    game: Game, seed: int, plain: dict[str, Any], opening: Cause | None
) -> State:
    snapshot = Snapshot(**plain)
    snapshot.known = [Knowledge(*pair) for pair in plain["known"]]
    state = game.resume(snapshot, seed)
    state._opening = opening
    return state


@dataclass(frozen=True, slots=True)
class _OutcomeOfVersion1:
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    payoffs: tuple[float, ...]


def state_of_version_1(
    game: Game, seed: int, data: list[Any], places: list[int], among: list[Any], opening: Any
) -> State:
    """`data` has 15 registers, then the zones (a sorted one as a bit set), then the var cells."""
    first, count = 15, len(game.program.zones)
    names = ("phase", "player", "direction", "turns", "moves_made", "chance")
    zones = data[first : first + count]
    plain = dict(zip(names, data, strict=False)) | {
        "zones": [layout.members(z) if isinstance(z, int) else list(z) for z in zones],
        "cells": [int(value) for value in data[first + count :]],
        "known": [
            (set(layout.members(bits)), {at - first: Counter(faces) for at, faces in known.items()})
            for bits, known in zip(places, among, strict=True)
        ],
    }
    if outcome := data[6]:
        plain["status"] = Status.FINISHED if outcome.finished else Status.UNFINISHED
        plain["scores"], plain["winners"] = outcome.scores, outcome.winners
        plain["payoffs"] = [*map(int, outcome.payoffs)] if game.program.ending.payoff else []
    undealt, entry = opening
    return state_of_version_2(game, seed, plain, undealt and (seed, None, entry and entry[1]))


# Where pickles of version 1 look for their other classes.
vars(layout)["Outcome"] = _OutcomeOfVersion1
sys.modules["rulekit.game.lens"] = view_decoding
