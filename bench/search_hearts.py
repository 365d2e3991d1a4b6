"""Plays `search` against OpenSpiel's ISMCTSBot at Hearts without passing, at equal CPU time.

python bench/search_hearts.py [--deals 100] [--ms 10] [--uct-c 10] [--jobs 2]

Each bot has two opposite seats, and every deal is played again with the seats exchanged. The two
engines play in step, each asking its own bot.
"""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import pyspiel

from bench.search import mean_of, searching, shown
from rulekit.bots import seat_bots
from rulekit.program.chance import batch_seed
from tests.lockstep.pairings import Hearts

# ISMCTSBot crashes the process when it searches while cards are being passed.
HEARTS = Hearts(4, {"single_deal": True, "passing": False}, pass_cards=False)
# The bot's own time limit is on the wall clock, so its simulations are counted out instead.
_FIRST_PACE = 20_000.0


class Opponent:
    """ISMCTSBot, with as many simulations as fitted in the time when it last made this move."""

    def __init__(self) -> None:
        self.paces: dict[int, float] = {}

    def step(self, state, move_number: int, seconds: float, uct_c: float, seed: int) -> int:
        simulations = max(2, round(seconds * self.paces.get(move_number, _FIRST_PACE)))
        bot = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c,
            simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        began = time.thread_time()
        action = bot.step(state)
        self.paces[move_number] = simulations / (time.thread_time() - began)
        return action


OPPONENT = Opponent()


def play(seed: int, side: int, ms: float, uct_c: float) -> tuple[list[float], list[list[float]]]:
    """The points that a seat of each bot took, and the times of their choices. Ours come first."""
    ours, theirs = HEARTS.game.new(seed), HEARTS.new_state(0)
    # ISMCTSBot cannot start from a state that is not dealt.
    for outcome in HEARTS.deal(0, ours.position()["zones"]):
        theirs.apply_action(outcome)
    bots = seat_bots([searching(f"{ms}ms") for _ in range(4)], HEARTS.game, seed)
    times: list[list[float]] = [[], []]
    while not ours.over:
        moves = {HEARTS.action(move, ours): move for move in ours.moves()}
        assert (ours.player, sorted(moves)) == (theirs.current_player(), theirs.legal_actions())
        action, began = next(iter(moves)), time.thread_time()
        if len(moves) > 1:
            if ours.player % 2 == side:
                action = HEARTS.action(bots[ours.player].choose(ours), ours)
            else:
                fresh = batch_seed(seed, ours.moves_made) % 2**31
                action = OPPONENT.step(theirs, ours.moves_made, ms / 1_000, uct_c, fresh)
            times[ours.player % 2 != side].append(time.thread_time() - began)
        ours.apply(moves[action])
        theirs.apply_action(action)
    assert ours.scores == HEARTS.points(theirs.returns())
    return [fmean(ours.scores[side::2]), fmean(ours.scores[1 - side :: 2])], times


def play_both_ways(ms: float, uct_c: float, seed: int):
    if not OPPONENT.paces:
        # Not counted: one bot compiles the game, and the other finds its pace.
        for side in (0, 1):
            play(0, side, ms, uct_c)
    return [play(seed, side, ms, uct_c) for side in (0, 1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--ms", type=float, default=10)
    parser.add_argument("--uct-c", type=float, default=10, help="ISMCTSBot's exploration")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    seeds = [batch_seed(arguments.seed, number) for number in range(arguments.deals)]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        deals = list(pool.map(partial(play_both_ways, arguments.ms, arguments.uct_c), seeds))

    games = [game for deal in deals for game in deal]
    print(f"{len(deals)} deals, each played both ways")
    for bot, name in enumerate(["search", "ISMCTSBot"]):
        points = fmean(taken[bot] for taken, _ in games)
        ms = 1_000 * fmean(spent for _, times in games for spent in times[bot])
        print(f"{name:10}{points:6.2f} points a seat and deal, {ms:.1f} ms a choice")
    lead = mean_of([fmean(taken[1] - taken[0] for taken, _ in deal) for deal in deals])
    print(f"search takes fewer by {shown(lead, '+.2f')}")
    return int(lead.value < 0)


if __name__ == "__main__":
    sys.exit(main())
