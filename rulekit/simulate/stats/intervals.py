"""Estimates and their confidence intervals.

Every measure is a ratio of two sums over games, so one linearisation serves them all. Games are
independent, and each seating is a stratum.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, exp, floor, lgamma, log, log1p, sqrt
from statistics import NormalDist

from rulekit.simulate.estimates import Estimate
from rulekit.simulate.stats.accumulators import ONE, Column, Products

RISK = 0.05
# Game lengths are skewed, so with fewer games a sample's variance is not to be trusted.
FEWEST_FOR_VARIANCE = 30
# Below this variance, a win count's tails are too skewed for the normal approximation.
_LEAST_NORMAL_VARIANCE = 100
# Scores are skewed too, and a finding is tested far out in their tails.
_FEWEST_FOR_TAILS = 200

Weights = Mapping[Column, Fraction]


@dataclass(frozen=True, slots=True)
class Ratio:
    """The sum of one column over `scale` times the sum of another.

    In a share, each game's part lies between 0 and its denominator. That is 0 or 1 unless the ratio
    is `clustered`: over the seats or deals of a game, of which some games may have none.
    """

    numerator: str
    denominator: str | None = None
    scale: int = 1
    share: bool = False
    clustered: bool = False


def estimate(
    ratio: Ratio, strata: Sequence[Products], risk: float = RISK, side: int = 0
) -> Estimate:
    """The ratio in one game of the strata, with an interval that misses with `risk`."""
    value, base, weights = _linearise(ratio, side, strata)
    if not base:
        return Estimate(None, None, None)
    variance, games = _variance(weights, strata), _games(ratio, side, base, strata)
    if ratio.share:
        return _bounded(float(value), variance, games, 0, risk)
    return _unbounded(float(value), variance, games, risk)


def _games(ratio: Ratio, side: int, base: int, strata: Sequence[Products]) -> int:
    """How many independent games the ratio rests on: for clusters, Kish's effective number."""
    if ratio.clustered and ratio.denominator:
        column = side, ratio.denominator
        return base * base // sum(stratum.of(column, column) for stratum in strata)
    return base if ratio.share else sum(stratum.games for stratum in strata)


def is_uneven(share: Ratio, strata: Sequence[Products], even: float, risk: float) -> bool:
    """Whether a share differs significantly from `even`, at the level `risk`."""
    if not estimate(share, strata, risk).excludes(even):
        return False
    value, games, _ = _linearise(share, 0, strata)
    if games * even * (1 - even) >= _LEAST_NORMAL_VARIANCE:
        return True
    wins = value * games
    tail = range(floor(wins), games + 1) if value > even else range(ceil(wins) + 1)
    return sum(_binomial(count, games, even) for count in tail) <= risk / 2


def is_nonzero(mean: Ratio, strata: Sequence[Products], risk: float) -> bool:
    """Whether a mean differs significantly from 0."""
    enough = sum(stratum.games for stratum in strata) >= _FEWEST_FOR_TAILS
    return enough and estimate(mean, strata, risk).excludes(0)


def _binomial(wins: int, games: int, chance: float) -> float:
    ways = lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)
    return exp(ways + wins * log(chance) + (games - wins) * log1p(-chance))


def difference(
    first: Ratio, second: Ratio, strata: Sequence[Products], risk: float = RISK
) -> Estimate:
    """A ratio in the second game less one in the first, paired seed by seed."""
    before, base_before, weights_before = _linearise(first, 0, strata)
    after, base_after, weights = _linearise(second, 1, strata)
    if not (base_before and base_after):
        return Estimate(None, None, None)
    for column, weight in weights_before.items():
        weights[column] = weights.get(column, Fraction()) - weight
    value, variance = float(after - before), _variance(weights, strata)
    games = min(_games(first, 0, base_before, strata), _games(second, 1, base_after, strata))
    if first.share:
        return _bounded(value, variance, games, -1, risk)
    return _unbounded(value, variance, games, risk)


def _linearise(
    ratio: Ratio, side: int, strata: Sequence[Products]
) -> tuple[Fraction, int, dict[Column, Fraction]]:
    """The delta method: the value, the denominator's sum, and the gradient by column."""
    numerator = (side, ratio.numerator)
    denominator = (side, ratio.denominator) if ratio.denominator else ONE
    base = sum(stratum.of(denominator) for stratum in strata)
    if not base:
        return Fraction(), 0, {}
    value = Fraction(sum(stratum.of(numerator) for stratum in strata), base * ratio.scale)
    return value, base, {numerator: Fraction(1, base * ratio.scale), denominator: -value / base}


def _variance(weights: Weights, strata: Sequence[Products]) -> float:
    """The variance of a weighted sum of columns, added up over all games."""
    if min(stratum.games for stratum in strata) < FEWEST_FOR_VARIANCE:
        # Pooling counts the differences between seatings as noise, which errs on the wide side.
        pooled = Products()
        for stratum in strata:
            pooled.merge(stratum)
        strata = [pooled]
    variance = Fraction()
    for stratum in strata:
        total = sum(weight * stratum.of(column) for column, weight in weights.items())
        squares = sum(
            u * v * stratum.of(a, b) for a, u in weights.items() for b, v in weights.items()
        )
        variance += Fraction(squares * stratum.games - total * total, max(1, stratum.games - 1))
    return float(variance)


def _bounded(value: float, variance: float, games: int, least: int, risk: float) -> Estimate:
    """An interval for a mean of values from `least` to 1, such as shares of a split win.

    It adds z²/2 imagined games at each end, so it is never empty, even when nothing varied.
    For outright wins and losses this is the Agresti-Coull interval.
    """
    z = NormalDist().inv_cdf(1 - risk / 2)
    imagined = z * z / 2
    padded = games + 2 * imagined
    centre = (value * games + imagined * (least + 1)) / padded
    squares = variance * games**2 + games * (value - centre) ** 2
    squares += imagined * ((1 - centre) ** 2 + (least - centre) ** 2)
    reach = z * sqrt(squares) / padded
    low, high = min(value, centre - reach), max(value, centre + reach)
    return Estimate(value, max(float(least), low), min(1.0, high))


def _unbounded(value: float, variance: float, games: int, risk: float) -> Estimate:
    if games < FEWEST_FOR_VARIANCE:
        return Estimate(value, None, None)
    reach = student_quantile(1 - risk / 2, games - 1) * sqrt(variance)
    return Estimate(value, value - reach, value + reach)


def student_quantile(probability: float, freedom: int) -> float:
    """By the Cornish-Fisher series, which is good to three decimals from 29 degrees of freedom."""
    z = NormalDist().inv_cdf(probability)
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )
