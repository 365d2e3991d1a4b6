"""Measures and the card report: do the engines agree, and what do they cost?

    python bench/measures.py [--random N] [GAME ...]

Without games it takes every bundled one. Times are CPU time, as ratios to a plain simulation.
"""

import argparse
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import rulekit
from rulekit import resources
from rulekit.errors import RuleError
from rulekit.simulate import simulate
from tests.simulate.helpers import without
from tests.support.random_rules import random_game

MEASURES = ["m@deal_end=deal_moves", "t@deal_end=deal_turns", "who@deal_end=mover", "at@start=next"]


def outcome(game, engine, **more):
    try:
        result = simulate(game, games=2, seed=1, rule_sample=0, engine=engine, **more)
    except RuleError as error:
        return error.diagnostic.message, error.record.index
    return without(result.to_json(), "seconds", "engine")


def agrees(game):
    """On both engines, and with the game that is played when nothing is recorded."""
    asked = {"measures": MEASURES[:3], "cards": True}
    plain, compiled = outcome(game, "wasm"), outcome(game, "wasm", **asked)
    same_play = plain == compiled or plain["measures"].items() <= compiled["measures"].items()
    return same_play and compiled == outcome(game, "python", **asked)


def seconds_a_game(game, **asked):
    """From the second batch on, so that compiling is left out."""
    marks = []

    def note(played, _):
        marks.append((time.process_time(), played))

    simulate(game, games=20_000, seed=1, rule_sample=0, progress=note, **asked)
    return (marks[-1][0] - marks[1][0]) / (marks[-1][1] - marks[1][1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--random", type=int, default=20, help="how many generated rule files")
    parser.add_argument("--no-times", action="store_true")
    arguments = parser.parse_args()
    differing = []
    for name in arguments.games or resources.bundled_games():
        game = rulekit.load(name)
        differing += [] if agrees(game) else [name]
        if not arguments.no_times:
            plain = seconds_a_game(game)
            ratios = (
                seconds_a_game(game, **x) / plain for x in ({"measures": MEASURES}, {"cards": True})
            )
            print("{}: four measures {:.2f}, the card report {:.2f}".format(name, *ratios))
    seeds = range(arguments.random)
    differing += [f"random {n}" for n in seeds if not agrees(random_game(random.Random(n)))]
    print(f"differing: {', '.join(differing) or 'none'}")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main())
