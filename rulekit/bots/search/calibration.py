"""Calibrates the search to a game by self-play, before the bot's first move."""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import sqrt
from statistics import covariance

from rulekit.bots.simple import advised
from rulekit.errors import RuleError
from rulekit.game import Game
from rulekit.program import Program
from rulekit.program.chance import Chance
from rulekit.wasm import Machine
from rulekit.wasm.search import RolloutConfig, Searcher

_EPSILON = 0.1
_WINNING = 0.5
# The gap in standing that matters, in standard deviations of what one deal brings.
_SPREADS = 2
# Efforts, in legal moves listed: to estimate a deal's length and variance, and to fit weights.
_SAMPLING_EFFORT, _FITTING_EFFORT = 100_000, 1_500_000
# In a deal of more moves than this, one move's effect is lost in the noise of all the others.
_LONG_DEAL = 110
_ROUNDS_AHEAD, _MOVES_AHEAD = 2, 60
# No rollout is longer, since play may never end.
_TO_THE_END = 400
_PATIENCE_IN_DEALS = 2
_RIDGE = 10
# The history is studied at every few of so many practice moves, with this effort.
_PRACTICE_MOVES, _LOOK_EVERY, _STUDY_EFFORT = 120, 5, 20_000
_LEAST_SHARE_INFORMED = 0.1


@dataclass(frozen=True, slots=True)
class Calibration:
    """The rollout settings for one game: `usual`, and `thorough` for when play stalls.

    The forecast of a truncated rollout always expects further gains, so a bot that relied on
    it might never finish. After `patience` moves without a new score, rollouts run to the end.
    """

    usual: RolloutConfig
    thorough: RolloutConfig
    patience: float
    # Whether the history is worth reading.
    infers: bool


def calibrate(game: Game) -> Calibration:
    """The same for the same rules, on every machine. It takes a fraction of a second."""
    searcher = Searcher(program := game.program)
    config = RolloutConfig(_EPSILON, _sense(program), _TO_THE_END, _TO_THE_END, winning=_WINNING)
    searcher.configure(config)
    stats = searcher.self_play(_SAMPLING_EFFORT)
    spread = _SPREADS * sqrt(stats.gain_variance) or 1.0
    usual = thorough = replace(config, spread=spread, par=stats.mean_standing)
    if stats.mean_moves > _LONG_DEAL:
        stats = searcher.self_play(_FITTING_EFFORT)
        weights, turns = _solve(stats.matrix, stats.vector), _ROUNDS_AHEAD * program.players
        usual = replace(thorough, turns=turns, moves=_MOVES_AHEAD, weights=weights)
    return Calibration(usual, thorough, _PATIENCE_IN_DEALS * stats.mean_moves, _infers(game))


def _infers(game: Game) -> bool:
    """Whether, in practice games, a seat's history often tells it more than its view does."""
    sampler, chance, informed = game.samplers.take(), Chance(0), list[bool]()
    state = None
    for number in range(_PRACTICE_MOVES):
        with suppress(RuleError):
            now, state = state or game.new(number), None
            if now.player is not None:
                view = now.view(now.player)
                if number % _LOOK_EVERY == 0 and view.observed:
                    is_ready = sampler.prepare(view.observed, view.block, _STUDY_EFFORT)
                    informed.append(is_ready and sampler.is_informed)
                now.apply(advised(now, chance))
                state = None if now.over else now
    game.samplers.append(sampler)
    return sum(informed) > _LEAST_SHARE_INFORMED * len(informed)


def _sense(program: Program) -> int:
    """1 if a high standing is good, -1 if it is bad, 0 if unknown.

    If a condition decides who wins, this is the sign of the covariance of scores and wins.
    """
    if program.ending.payoff or program.ending.winner == "highest":
        return 1
    if program.ending.winner == "lowest":
        return -1
    machine, seats = Machine(program), range(program.players)
    scores, wins, moves = list[int](), list[bool](), 0
    for number in range(200):
        try:
            batch = machine.play_batch(0, number, 1, ["advised"] * program.players)
        except RuleError:
            continue
        scores += batch.scores
        wins += [bool(batch.winners[0] >> seat & 1) for seat in seats]
        if (moves := moves + batch.moves[0]) > 100_000:
            break
    link = covariance(scores, wins) if len(scores) > 1 else 0
    return (link > 1e-9) - (link < -1e-9)


def _solve(matrix: list[list[float]], vector: list[float]) -> list[float]:
    """Gauss-Jordan elimination, with ridge regularisation for underdetermined weights."""
    rows = [[*row, target] for row, target in zip(matrix, vector, strict=True)]
    for index, row in enumerate(rows):
        row[index] += _RIDGE
    for index in range(len(rows)):
        sizes = [abs(row[index]) for row in rows[index:]]
        if not max(sizes):
            return [0.0] * len(rows)
        pivot = rows.pop(index + sizes.index(max(sizes)))
        pivot = [item / pivot[index] for item in pivot]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows.insert(index, pivot)
    return [row[-1] for row in rows]
