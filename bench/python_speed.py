"""The Python engine's moves a second through `moves()` and `apply()`, deal included.

python bench/python_speed.py [--seconds 0.3] [--rounds 7] [GAME...]

Random Hearts is also played through OpenSpiel's Python loop, in alternate rounds of the same run.
Only players' moves are counted on both sides. The figures are medians, in CPU time.
"""

import argparse
import random
import time
from collections.abc import Callable
from statistics import median

import pyspiel

import rulekit
from rulekit import resources

OneGame = Callable[[random.Random], int]


def ours(game: rulekit.Game) -> OneGame:
    def play(chance: random.Random) -> int:
        state, choice, moves = game.new(chance.getrandbits(48)), chance.choice, 0
        while not state.over:
            state.apply(choice(state.moves()))
            moves += 1
        return moves

    return play


def ours_with_views(game: rulekit.Game) -> OneGame:
    def play(chance: random.Random) -> int:
        state = game.new(chance.getrandbits(48))
        while state.player is not None and state.moves_made < 500:
            state.apply(chance.choice(state.view(state.player).moves()))
        return state.moves_made

    return play


def openspiel_hearts() -> OneGame:
    game = pyspiel.load_game("hearts")

    def play(chance: random.Random) -> int:
        state, choice, moves = game.new_initial_state(), chance.choice, 0
        state.apply_action(1)  # Pass to the left, as in the first deal of hearts.yaml.
        # The deal is uniform, so `legal_actions` will do, which is faster than `chance_outcomes`.
        for _ in range(52):
            state.apply_action(choice(state.legal_actions()))
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def rate(play: OneGame, seconds: float, seed: int) -> float:
    chance, moves, started = random.Random(seed), 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        moves += play(chance)
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(resources.bundled_games()))
    parser.add_argument("--seconds", type=float, default=0.3)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    seconds, rounds = arguments.seconds, range(arguments.rounds)

    sides = ours(rulekit.load("hearts", options={"single_deal": True})), openspiel_hearts()
    pairs = [[rate(side, seconds, seed) for side in sides] for seed in rounds]
    mine, theirs = (median(column) for column in zip(*pairs, strict=True))
    ratio = median(a / b for a, b in pairs)
    print(f"Hearts, one deal: rulekit {mine:,.0f}, OpenSpiel {theirs:,.0f}, ratio {ratio:.2f}\n")

    print(f"{'game':<18} {'moves a second':>15} {'with a view each':>17}")
    for name in arguments.names:
        game = rulekit.load(name)
        plain, viewed = (
            median(rate(play(game), seconds, seed) for seed in rounds[:3])
            for play in (ours, ours_with_views)
        )
        print(f"{name:<18} {plain:>15,.0f} {viewed:>17,.0f}", flush=True)


if __name__ == "__main__":
    main()
