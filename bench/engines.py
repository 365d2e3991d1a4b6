"""Moves a second on the WebAssembly engine, side by side with OpenSpiel, and compile times.

    python bench/engines.py [--rounds 7] [--seconds 0.3] [PART ...]

A move is one decision of a player. Chance steps are not counted on either side, but the deal is in
the time. Each round times OpenSpiel and then rulekit, in CPU time on one core; the figures are
the medians of the rounds, and a ratio is the median of the rounds' ratios.

OpenSpiel's `evaluate_bots` plays one game in C++ for each call from Python, so its time includes
that call and making the initial state. Its moves are counted afterwards, from the histories.
rulekit plays a batch in one call. Neither side tracks what the players know.
"""

import argparse
import platform
import random
import statistics
import time
from importlib.metadata import version

import pyspiel

import rulekit
from rulekit.resources import bundled_games, bundled_variants
from rulekit.wasm import Machine

ONE_DEAL = {"single_deal": True}
# rulekit's players and options, then the same game in OpenSpiel and any first action it needs.
PAIRS = {
    "hearts": (4, ONE_DEAL, "hearts", 1),
    "euchre": (4, ONE_DEAL, "euchre", None),
    "oh-hell": (3, ONE_DEAL | {"most_cards": 9}, "oh_hell(num_tricks_fixed=9)", None),
    "crazy-eights": (5, ONE_DEAL | {"draw_limit": 5}, "crazy_eights", None),
    "gin-rummy": (2, ONE_DEAL, "gin_rummy", None),
    "hanabi": (3, {}, "hanabi(players=3)", None),
}
NO_PASSING = ONE_DEAL | {"passing": False}


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


class Side:
    """`play(games)` plays so many, and gives the seconds taken and the moves made."""

    def __init__(self, play, seconds):
        self.play, self.games = play, 4
        while (taken := play(self.games)[0]) < seconds / 8:
            self.games *= 4
        self.games = max(1, round(self.games * seconds / taken))
        self.rates, self.length = [], 0.0

    def measure(self):
        taken, moves = self.play(self.games)
        self.rates.append(moves / taken)
        self.length = moves / self.games

    def __str__(self):
        return f"{statistics.median(self.rates) / 1e6:8.3f} M/s {self.length:7.1f} a game"


def measure(settings, *plays):
    sides = [Side(play, settings.seconds) for play in plays]
    for _ in range(settings.rounds):
        for side in sides:
            side.measure()
    return sides


def compare(settings, name, theirs, ours):
    theirs, ours = measure(settings, theirs, ours)
    ratio = statistics.median(a / b for a, b in zip(ours.rates, theirs.rates, strict=True))
    print(f"  {name:14} OpenSpiel {theirs}   rulekit {ours}   ratio {ratio:5.2f}")


def decisions(state):
    return sum(step.player >= 0 for step in state.full_history())


def spiel_start(game, first_action):
    state = game.new_initial_state()
    if first_action is not None:
        state.apply_action(first_action)
    return state


def spiel_games(name, first_action):
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(games):
        taken = moves = 0
        # A few states at a time, so that they stay in the cache.
        for start in range(0, games, 50):

            def some(seeds=range(start, min(games, start + 50))):  # noqa: B008
                states = [spiel_start(game, first_action) for _ in seeds]
                for seed, state in zip(seeds, states, strict=True):
                    pyspiel.evaluate_bots(state, bots, seed)
                return states

            seconds, states = timed(some)
            taken, moves = taken + seconds, moves + sum(map(decisions, states))
        return taken, moves

    return play


def wasm_games(game, policy="random", counting=False):
    machine = Machine(game.program, counting)

    def play(games):
        taken, batch = timed(lambda: machine.play_batch(1, 0, games, [policy] * game.players))
        return taken, sum(batch.moves)

    return play


def games(settings):
    print("Whole random games: evaluate_bots against the WebAssembly engine")
    for name, (players, options, theirs, first_action) in PAIRS.items():
        ours = wasm_games(rulekit.load(name, players, options))
        compare(settings, name, spiel_games(theirs, first_action), ours)


def rollouts(settings):
    print("Rollouts after the deal, no passing: RandomRolloutEvaluator against Machine.rollouts")
    dealt, chance = spiel_start(pyspiel.load_game("hearts(pass_cards=false)"), 0), random.Random(1)
    while dealt.is_chance_node():
        dealt.apply_action(chance.choice(dealt.legal_actions()))
    sample = dealt.clone()
    while not sample.is_terminal():
        sample.apply_action(chance.choice(sample.legal_actions()))
    game = rulekit.load("hearts", 4, NO_PASSING)
    machine, snapshot = Machine(game.program), game.new(1).snapshot()

    def theirs(count):
        # Python can reach the evaluator only through a search; one simulation evaluates the root.
        evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
        bot = pyspiel.MCTSBot(dealt.get_game(), evaluator, 2.0, 1, 100, False, 1, False)
        taken, root = timed(lambda: bot.mcts_search(dealt))
        assert root.explore_count == 1 and not root.children
        return taken, count * decisions(sample)

    def ours(count):
        taken, batch = timed(lambda: machine.rollouts(snapshot, 1, count, ["random"] * 4))
        return taken, sum(batch.moves)

    compare(settings, "hearts", theirs, ours)


def others(settings):
    print("Every bundled game at its defaults, in millions of moves a second")
    print(f"  {'':18}{'random':>9}{'advised':>9}{'counting':>9}{'moves a game':>14}")
    for name in bundled_games():
        game = rulekit.load(name)
        plays = wasm_games(game), wasm_games(game, "advised"), wasm_games(game, counting=True)
        sides = measure(settings, *plays)
        rates = "".join(f"{statistics.median(side.rates) / 1e6:9.2f}" for side in sides)
        print(f"  {name:18}{rates}{sides[0].length:14.1f}")


def compile_times(settings):
    print("Milliseconds from a checked program to a Machine: optimising, generating and compiling")
    for name, path in (bundled_games() | bundled_variants()).items():
        medians = []
        for counting in (False, True):
            # A Program object is compiled only once, so each round has its own.
            programs = [rulekit.load(path).program for _ in range(min(3, settings.rounds))]
            times = [timed(lambda: Machine(each, counting))[0] for each in programs]  # noqa: B023
            medians.append(1000 * statistics.median(times))
        print(f"  {name:18}{medians[0]:6.0f}   counting {medians[1]:6.0f}")


PARTS = {
    "games": games,
    "rollouts": rollouts,
    "others": others,
    "compile": compile_times,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each side of a round")
    settings = parser.parse_args()
    if unknown := set(settings.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    print(
        f"{platform.machine()}, Python {platform.python_version()}, "
        f"wasmtime {version('wasmtime')}, OpenSpiel {version('open-spiel')}"
    )
    for name in settings.parts or PARTS:
        PARTS[name](settings)


if __name__ == "__main__":
    main()
