"""Compares the two engines move by move, on every bundled file and on random rule files.

    python bench/agreement.py [--moves N] [--stride N] [--random-files N] [--jobs N] [NAME ...]

After each move it compares the legal moves and any rule error. After every `--stride` moves and at
the end of a game it compares the whole state, the advice and the scores, and then the result of the
same game in a batch. A fiftieth as many moves again are played with rule counts, comparing
everything after every move. It stops at the first difference, with exit status 1.
"""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import rulekit
from rulekit.resources import bundled_games, bundled_variants
from rulekit.wasm import Machine
from tests.support.agreement import play_many, try_every_move
from tests.support.random_rules import random_game

FILES = bundled_games() | bundled_variants()


def bundled(moves, stride, name):
    game = rulekit.load(FILES[name])
    plain = play_many(game, Machine(game.program), moves, stride=stride)
    counted = play_many(game, Machine(game.program, counting=True), moves // 50)
    return f"{name:18} {plain:>11,} moves identical, and {counted:,} with rule counts"


def random_file(number):
    game = random_game(random.Random(number))
    machine = Machine(game.program, counting=number % 4 == 3)
    try:
        return sum(try_every_move(game, machine, seed, 6) for seed in range(4))
    except AssertionError as error:
        error.add_note(f"in random file {number}")
        raise


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default every bundled file")
    parser.add_argument("--moves", type=int, default=1_000_000)
    parser.add_argument("--stride", type=int, default=25)
    parser.add_argument("--random-files", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=2)
    settings = parser.parse_args()
    with ProcessPoolExecutor(settings.jobs) as pool:
        for line in pool.map(
            partial(bundled, settings.moves, settings.stride), settings.names or FILES
        ):
            print(line, flush=True)
        tried = sum(pool.map(random_file, range(settings.random_files)))
        print(f"{settings.random_files} random rule files: {tried:,} moves identical")


if __name__ == "__main__":
    main()
