"""Compares the two engines move by move, on every bundled file and on random rule files.

    python bench/agreement.py [--moves N] [--seed N] [--random-files N] [--jobs N] [--mypyc]
                              [NAME ...]

For each file it compares the legal moves and a view after every move (the mover's and the other
seats' in turn), and the whole state with all knowledge every 50 moves and at the end of each game.
A thousandth as many moves again compare everything after every move: advice, scores, invariants,
tensors, samples and errors too, and as many with rule counts. It stops at the first difference,
with exit status 1. The interpreter sets the pace: a million moves of one file take many minutes.
The random files that mix all kinds of secret are also checked for leaks, beside twin games.
With --mypyc it runs a compiled copy of the interpreter, which needs mypy and a C compiler.
"""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import rulekit
from bench.mypyc_copy import run_compiled
from rulekit.resources import bundled_games, bundled_variants
from tests.support.agreement import follow_many, play_many, try_every_move
from tests.support.random_card_vars import random_card_vars
from tests.support.random_mixed import look_for_leaks, random_mixed
from tests.support.random_rules import random_game
from tests.support.random_secrets import random_secrets

FILES = bundled_games() | bundled_variants()


def bundled(moves, seed, name):
    game = rulekit.load(FILES[name])
    followed = follow_many(game, moves, seed)
    few = moves // 1_000
    stepped = sum(play_many(game, few, seed, few, counting=each) for each in (False, True))
    return f"{name:18} {followed:>11,} moves identical, and {stepped:,} in every detail"


def random_files(number):
    game, secrets = (write(random.Random(number)) for write in (random_game, random_secrets))
    try:
        tried = sum(try_every_move(game, seed, 4, counting=number % 4 == 3) for seed in range(2))
        marked = random_card_vars(random.Random(number))
        mixed = random_mixed(random.Random(number))
        look_for_leaks(mixed, number, 40)
        return tried + play_many(secrets, 180) + play_many(marked, 80) + play_many(mixed, 40)
    except AssertionError as error:
        error.add_note(f"in random file {number}")
        raise


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default every bundled file")
    parser.add_argument("--moves", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="of each bundled file's first game")
    parser.add_argument("--random-files", type=int, default=200, help="of each of four kinds")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--mypyc", action="store_true", help="compile the interpreter first")
    settings = parser.parse_args()
    if settings.mypyc:
        sys.exit(run_compiled("bench/agreement.py", [a for a in sys.argv[1:] if a != "--mypyc"]))
    with ProcessPoolExecutor(settings.jobs) as pool:
        for line in pool.map(
            partial(bundled, settings.moves, settings.seed), settings.names or FILES
        ):
            print(line, flush=True)
        tried = sum(pool.map(random_files, range(settings.random_files)))
        print(f"{4 * settings.random_files} random rule files: {tried:,} moves identical")


if __name__ == "__main__":
    main()
