"""Moves a second from Python, through `moves()` and `apply()`, deal included.

python bench/python_speed.py [--seconds 0.3] [--rounds 7] [GAME...]

Random Hearts is also stepped through OpenSpiel from Python, in alternate rounds of the same run:
by the usual loop, which asks for chance nodes, and by one that knows that 52 uniform picks come
first. Only players' moves are counted. The figures are medians, in CPU time.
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


def compiled(name: str, **options: object) -> rulekit.Game:
    """Past its warm-up on the interpreter, which would fill a short round."""
    game = rulekit.load(name, options=options).on_engine("wasm")
    game.new(0).view(0)
    return game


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


def openspiel_loops() -> dict[str, OneGame]:
    game = pyspiel.load_game("hearts")

    def started() -> pyspiel.State:
        state = game.new_initial_state()
        state.apply_action(1)  # Pass to the left, as in the first deal of hearts.yaml.
        return state

    def any_game(chance: random.Random) -> int:
        state, choice, moves = started(), chance.choice, 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.chance_outcomes())[0])
            else:
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return moves

    def hearts_only(chance: random.Random) -> int:
        state, choice, moves = started(), chance.choice, 0
        for _ in range(52):
            state.apply_action(choice(state.legal_actions()))
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
        return moves

    return {"the usual loop": any_game, "a loop tuned for Hearts": hearts_only}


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

    loops = {"rulekit": ours(compiled("hearts", single_deal=True))}
    loops |= {f"OpenSpiel, {name}": loop for name, loop in openspiel_loops().items()}
    rates = [[rate(loop, seconds, seed) for loop in loops.values()] for seed in rounds]
    print(f"{'one deal of Hearts':<36} {'moves a second':>15} {'rulekit / this':>15}")
    for column, name in enumerate(loops):
        speed, ratio = median(r[column] for r in rates), median(r[0] / r[column] for r in rates)
        print(f"{name:<36} {speed:>15,.0f} {ratio:>15.2f}")
    print()

    print(f"{'game':<18} {'moves a second':>15} {'with a view each':>17}")
    for name in arguments.names:
        game = compiled(name)
        plain, viewed = (
            median(rate(play(game), seconds, seed) for seed in rounds[:3])
            for play in (ours, ours_with_views)
        )
        print(f"{name:<18} {plain:>15,.0f} {viewed:>17,.0f}", flush=True)


if __name__ == "__main__":
    main()
