"""Rollouts from a view, for people who write their own search."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rulekit.engine.labels import quoted, read_int
from rulekit.errors import IllegalMove, UsageError
from rulekit.game import Move, View
from rulekit.game.game import seed_number
from rulekit.limits import MAX_INT
from rulekit.program.chance import SAMPLE_STREAM, stream_start
from rulekit.program.snapshot import Status
from rulekit.wasm.inference.mixing import BATCH
from rulekit.wasm.search.playouts import FAILED

_POLICIES = ("random", "advised")
# More results than this would fill gigabytes.
_MOST_RESULTS = 100_000_000


@dataclass(frozen=True, slots=True, eq=False)
class Rollouts:
    """Every array's first axis is the move, and its second the sample, which all moves share.

    `payoffs` and `scores` have a third, the seat. As in a state, payoffs are 0 until the game is
    `finished`. Where a rule error stopped a rollout, it has `failed`, and both are NaN.
    """

    seat: int
    moves: list[Move]
    payoffs: NDArray[np.float64]
    scores: NDArray[np.float64]
    finished: NDArray[np.bool_]
    failed: NDArray[np.bool_]

    @property
    def means(self) -> NDArray[np.float64]:
        """The seat's mean payoff after each move, without the rollouts that failed."""
        with np.errstate(invalid="ignore"):
            totals = np.nansum(self.payoffs[..., self.seat], 1)
            return np.asarray(totals / (~self.failed).sum(1), np.float64)


def rollouts(
    view: View,
    n: int,
    seed: int | None = None,
    *,
    policy: str | Sequence[str] = "advised",
    moves: Iterable[Move | str] | None = None,
    until: Literal["game", "deal"] = "game",
    max_moves: int = 10_000,
) -> Rollouts:
    """Makes each move in the same `n` samples that could have happened, and plays on.

    `policy` is `advised` or `random`, for all seats or for each. `moves` are by default the usual
    ones. A rollout stops at the end of the game or the deal, or after `max_moves`. The same view,
    history and seed give the same results. Raises UsageError or IllegalMove.
    """
    if not isinstance(view, View):
        raise UsageError("rollouts begin from a view, such as `state.view(state.player)`")
    if not view.moves():
        raise UsageError(f"seat {view.seat} has no move to make")
    if until not in ("game", "deal"):
        raise UsageError(f"`until` is `game` or `deal`, not {quoted(until)}")
    game, seed, advised = view.game, seed_number(seed), _advised_seats(policy, view.game.players)
    tried = view.usual_moves() if moves is None else _legal(view, moves)
    n = _count("n", n, _MOST_RESULTS // (max(1, len(tried)) * game.players))
    playouts = game.playouts.take()
    playouts.begin(
        view.block, seed, advised, _count("max_moves", max_moves, MAX_INT), until == "deal"
    )
    rows = np.empty((len(tried), n, 2 + 2 * game.players), np.int32)
    with game.informed_sampler(view) as sampler:
        batches = sampler.batches(stream_start(seed, SAMPLE_STREAM), n) if sampler else None
        for first in range(0, n, BATCH):
            samples = range(first, min(n, first + BATCH))
            if batches:
                playouts.use(next(batches))
            for index, move in enumerate(tried):
                played = np.asarray(playouts.play(move.id, samples))
                rows[index, first : samples.stop] = played.reshape(len(samples), -1)
    game.playouts.append(playouts)
    return _results(view, tried, rows)


def _results(view: View, moves: list[Move], rows: NDArray[np.int32]) -> Rollouts:
    players, status = view.game.players, rows[..., 0]
    scores, payoffs = np.split(rows[..., 2:].astype(np.float64), 2, axis=-1)
    if not view.game.program.ending.payoff:
        wins = rows[..., 1, None] >> np.arange(players) & 1
        payoffs = wins / np.maximum(1, wins.sum(-1, keepdims=True))
    scores[status == FAILED] = payoffs[status == FAILED] = np.nan
    return Rollouts(view.seat, moves, payoffs, scores, status == Status.FINISHED, status == FAILED)


def _count(name: str, given: object, most: int) -> int:
    if (number := read_int(given)) is None or not 1 <= number <= most:
        raise UsageError(f"`{name}` is a whole number from 1 to {most:,}, not {quoted(given)}")
    return number


def _advised_seats(policy: object, players: int) -> list[bool]:
    names = list(policy) if isinstance(policy, list | tuple) else [policy] * players
    if len(names) != players:
        raise UsageError(f"give one policy for all or one for each of the {players} seats")
    for name in names:
        if not isinstance(name, str) or name not in _POLICIES:
            raise UsageError(f"a policy is `advised` or `random`, not {quoted(name)}")
    return [name == "advised" for name in names]


def _legal(view: View, moves: Iterable[Move | str]) -> list[Move]:
    legal, found = {str(move): move for move in view.moves()}, []
    for move in [moves] if isinstance(moves, Move | str) else moves:
        if refusal := view.why_not(move):
            raise IllegalMove(str(move), refusal)
        text = str(move) if str(move) in legal else str(view.game.parse_move(str(move), view.phase))
        if text not in legal:
            raise UsageError(
                f"{quoted(move)} is not one of `view.moves()`: a set is tried a pick at a time"
            )
        found.append(legal[text])
    return found
