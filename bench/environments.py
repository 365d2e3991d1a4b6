"""Runs PettingZoo's and OpenSpiel's own tests on whole games of every bundled rule file.

python bench/environments.py [GAME...]
"""

import argparse
import contextlib
import io
import warnings

import pyspiel
from pettingzoo.test import api_test, seed_test

import rulekit
from rulekit.adapters.openspiel import to_openspiel
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.resources import bundled_games


def check(name: str) -> None:
    game = rulekit.load(name)
    env = CardEnv(game)
    with contextlib.redirect_stdout(io.StringIO()):
        api_test(env)
        seed_test(lambda: CardEnv(game))
    for spiel in to_openspiel(game), to_openspiel(game, lazy_chance=True, compact_keys=True):
        pyspiel.random_sim_test(spiel, num_sims=1, serialize=True, verbose=False)
    print(f"{name:18} {game.move_count:7} {env.encoder.size:7}  passed", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(bundled_games()))
    names = parser.parse_args().names
    warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
    print(f"{'game':18} {'actions':>7} {'tensor':>7}  api_test, seed_test, random_sim_test")
    for name in names:
        check(name)


if __name__ == "__main__":
    main()
