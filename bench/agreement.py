"""Compares the two engines move by move, on every bundled file and on random rule files.

    python bench/agreement.py [--moves N] [--random-files N] [--jobs N] [NAME ...]

For each file it compares the legal moves after every move, and the whole state every 100 moves and
at the end of each game. A two-hundredth as many moves again are stepped, comparing the state,
advice, scores and errors after every move, and as many with rule counts too. It stops at the first
difference, with exit status 1.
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
from tests.support.following import follow_many
from tests.support.random_rules import random_game

FILES = bundled_games() | bundled_variants()


def bundled(moves, name):
    game = rulekit.load(FILES[name])
    followed = follow_many(game, moves)
    machines = [Machine(game.program, counting=counting) for counting in (False, True)]
    stepped = sum(play_many(game, machine, moves // 200) for machine in machines)
    return f"{name:18} {followed:>11,} moves identical, and {stepped:,} stepped"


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
    parser.add_argument("--random-files", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=2)
    settings = parser.parse_args()
    with ProcessPoolExecutor(settings.jobs) as pool:
        for line in pool.map(partial(bundled, settings.moves), settings.names or FILES):
            print(line, flush=True)
        tried = sum(pool.map(random_file, range(settings.random_files)))
        print(f"{settings.random_files} random rule files: {tried:,} moves identical")


if __name__ == "__main__":
    main()
