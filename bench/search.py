"""Plays single deals of `search` against `random` and `advised`, at 10 ms of CPU time a move.

python bench/search.py [--against random] [--budget 10ms] [--deals N] [--jobs 2] [GAME...]

Every deal is played once with `search` in each seat, or each team, and the rival in all others.
Equal bots would then get exactly the par, so the luck of the cards is not counted as skill.
"""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from statistics import fmean, stdev

import rulekit
from rulekit import resources
from rulekit.bots import play_out, seat_bots
from rulekit.bots.search import SearchBot
from rulekit.bots.search.budget import Time, read_budget
from rulekit.program.chance import batch_seed
from rulekit.simulate.estimates import Estimate
from rulekit.simulate.stats.intervals import FEWEST_FOR_VARIANCE, RISK, student_quantile

ONE_DEAL = {"single_deal": True, "target": 1}
# Enough deals to tell skill from luck. Where a deal is short, luck counts for more.
DEALS = {
    "random": {"kuhn-poker": 400, "leduc-poker": 200, "euchre": 60, "go-fish": 80},
    "advised": {"shiesta": 100, "cquence": 30},
}


@cache
def one_deal(name: str) -> rulekit.Game:
    game = rulekit.load(name)
    option = next((option for option in ONE_DEAL if option in game.options), None)
    return game.configured(options={option: ONE_DEAL[option]}) if option else game


def searching(budget: str) -> SearchBot:
    """A time is taken on the thread's CPU clock, so that other work does not weaken the bot."""
    limit = read_budget(budget)
    return SearchBot(replace(limit, clock=time.thread_time) if isinstance(limit, Time) else limit)


def play_deal(name: str, rival: str, budget: str, seed: int) -> tuple[float, float]:
    """What `search` gets on average over the seatings, and what a side gets on average.

    That is the payoff if the game has one, or else the share of the win.
    """
    game = one_deal(name)
    teams, got, total = game.program.teams, 0.0, 0.0
    for side in range(teams):
        bots = [searching(budget) if s % teams == side else rival for s in range(game.players)]
        state = game.new(seed)
        for _ in play_out(state, seat_bots(bots, game, seed)):
            pass
        got, total = got + sum(state.payoffs[side::teams]), total + sum(state.payoffs)
    return got / teams, total / teams**2


def mean_of(values: list[float]) -> Estimate:
    count, mean = len(values), fmean(values)
    if count < FEWEST_FOR_VARIANCE:
        return Estimate(mean, None, None)
    reach = student_quantile(1 - RISK / 2, count - 1) * stdev(values) / sqrt(count)
    return Estimate(mean, mean - reach, mean + reach)


def shown(estimate: Estimate, form: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{form}} (too few deals)"
    if estimate.low == estimate.high:
        return f"{estimate.value:{form}} (in every deal)"
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def main() -> int:
    bundled = [name for name in resources.bundled_games() if one_deal(name).program.teams > 1]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="GAME", help=", ".join(bundled))
    parser.add_argument("--against", choices=list(DEALS), help="only this rival, in every game")
    parser.add_argument("--budget", default="10ms")
    parser.add_argument("--deals", type=int, help="by default as many as each game needs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    matches = [
        (name, rival)
        for rival in ([arguments.against] if arguments.against else DEALS)
        for name in arguments.names or bundled
        if arguments.against or rival == "random" or name in DEALS[rival]
    ]

    beaten = 0
    print(f"{'game':17}{'rival':9}{'deals':>5}  {'measure':8}{'search':>7}{'par':>7}  lead (95%)")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name, rival in matches:
            deals = arguments.deals or DEALS[rival].get(name, FEWEST_FOR_VARIANCE)
            seeds = [batch_seed(arguments.seed, number) for number in range(deals)]
            began = time.perf_counter()
            results = list(pool.map(partial(play_deal, name, rival, arguments.budget), seeds))
            lead = mean_of([got - par for got, par in results])
            got, par = map(fmean, zip(*results, strict=True))
            paid = one_deal(name).program.ending.payoff
            measure, form = ("payoff", ".2f") if paid else ("wins", ".1%")
            beaten += lead.excludes(0) and got > par
            print(
                f"{name:17}{rival:9}{deals:5}  {measure:8}{got:7{form}}{par:7{form}}  "
                f"{shown(lead, '+' + form):30}{time.perf_counter() - began:4.0f} s",
                flush=True,
            )
    print(f"search is clearly ahead in {beaten} of {len(matches)}")
    return int(beaten < len(matches))


if __name__ == "__main__":
    sys.exit(main())
