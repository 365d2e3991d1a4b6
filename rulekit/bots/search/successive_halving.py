"""Finds the best move within a budget, by successive halving with advice as a prior."""

from collections.abc import Mapping
from math import sqrt

from rulekit.bots.search.budget import Meter
from rulekit.wasm.search import Searcher

# How many standard errors the rollouts must show against the preferred move, to overrule it.
_TRUST = 1.25
# Python sees Ctrl-C only between calls.
_ROLLOUTS_IN_A_CALL = 2_048


def best_move(searcher: Searcher, moves: Mapping[int, tuple[int, ...]], meter: Meter) -> int:
    """The best of `moves` at the searcher's root. Each move's preference is its prior.

    Each round has an equal share of the budget. It tries all moves that are left in the same
    samples, and drops the worse half.
    """
    levels = sorted(set(moves.values()), reverse=True)
    weights = {preference: 1 / rank for rank, preference in enumerate(levels, 1)}
    priors = {move: weights[preference] for move, preference in moves.items()}
    left = sorted(moves, key=lambda move: -priors[move])
    totals = dict.fromkeys(moves, 0.0)
    rounds = (len(moves) - 1).bit_length()
    samples, rollouts, noise = 0, 0, 0.0
    for number in range(1, rounds + 1):
        searcher.set_candidates(left)
        most = max(1, _ROLLOUTS_IN_A_CALL // len(left))
        while (more := min(most, meter.affordable(rollouts, number / rounds, len(left)))) > 0:
            searcher.try_moves(range(samples, samples + more))
            samples, rollouts = samples + more, rollouts + more * len(left)
        worths, variance = searcher.totals()
        for move, worth in zip(left, worths, strict=True):
            totals[move] += worth
        noise += variance
        error = sqrt(2 * noise)
        left.sort(key=lambda move: -totals[move] - _TRUST * error * priors[move])
        del left[(len(left) + 1) // 2 :]
    return left[0]
