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
from rulekit.game.history import Digest, Log, new_log, undigested
from rulekit.game.older_pauses import in_present_order
from rulekit.game.view import linked, plain_links
from rulekit.program.snapshot import Knowledge, Snapshot, Status

if TYPE_CHECKING:
    from rulekit.game.game import Game
    from rulekit.game.state import State


def pickled_state(
    game: Game, seed: int, state: Snapshot, opening: Cause | None, log: Log
) -> tuple[Any, ...]:
    """Its history is stored as far as it has been worked out, with the moves since."""
    start, pending = undigested(log, len(log))
    steps, digest = [each[index] for each, index in pending if index], None
    if isinstance(start, Digest):
        seats = [plain_links(game, seat, observed) for seat, observed in enumerate(start.seats)]
        digest = _plain(game.tables.layout.unpack(start.block)) if steps else None, seats
    return state_of_version_3, (game, seed, _plain(state), opening, digest, steps)


def _plain(state: Snapshot) -> dict[str, Any]:
    plain = {field.name: getattr(state, field.name) for field in fields(state)}
    return plain | {
        "status": int(state.status),
        "known": [(k.places, k.among) for k in state.known],
    }


def _snapshot(plain: dict[str, Any]) -> Snapshot:
    snapshot = Snapshot(**plain)
    snapshot.known = [Knowledge(*pair) for pair in plain["known"]]
    return snapshot


def state_of_version_3(
    game: Game,
    seed: int,
    plain: dict[str, Any],
    opening: Cause | None,
    digest: tuple[dict[str, Any] | None, list[Any]] | None,
    steps: list[Any],
) -> State:
    state, start = state_of_version_2(game, seed, plain, opening), opening
    if digest:
        block = game.tables.layout.pack(_snapshot(digest[0] or plain))
        state._log = new_log(Digest(block, [*map(linked, digest[1])])) + steps
    elif start:
        state._log = new_log(start) + steps
    return state


def state_of_version_2(
    game: Game, seed: int, plain: dict[str, Any], opening: Cause | None
) -> State:
    """It has no log, so its history begins here."""
    snapshot, count = _snapshot(plain), len(game.program.cells)
    snapshot.cells[count:] = in_present_order(game, snapshot.cells[count:])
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
