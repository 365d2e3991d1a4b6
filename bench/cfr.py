"""Times OpenSpiel's CFR on our Leduc poker and on its own, on one core.

python bench/cfr.py [--rounds N] [--iterations N]
"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any

import pyspiel
from open_spiel.python.algorithms import cfr

import rulekit.adapters.openspiel  # noqa: F401

GAMES = {
    "rulekit": "rulekit(game=leduc-poker,utility=zero_sum,lazy_chance=true,compact_keys=true)",
    "OpenSpiel": "leduc_poker",
}
SOLVERS = {"Python": cfr.CFRSolver, "C++": pyspiel.CFRSolver}


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def census(game: Any) -> tuple[int, set[str]]:
    """How many nodes the tree has, and its information states."""
    nodes, keys, pending = 0, set(), [game.new_initial_state()]
    while pending:
        nodes, state = nodes + 1, pending.pop()
        if state.is_player_node():
            keys.add(state.information_state_string())
        pending += map(state.child, state.legal_actions())
    return nodes, keys


def row(name: str, values: list[float], form: str, ratio: float | None = None) -> None:
    cells = [format(value, form) for value in values]
    print(f"| {name} | {' | '.join(cells)} | {ratio or values[0] / values[1]:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9, help="timed iterations of each solver")
    parser.add_argument("--iterations", type=int, default=30, help="before exploitability")
    arguments = parser.parse_args()
    games = [pyspiel.load_game(text) for text in GAMES.values()]
    print(f"| | {' | '.join(GAMES)} | ratio |\n| --- | --- | --- | --- |")

    # It comes first, since it is what builds our tree.
    first = [
        seconds(lambda g=game: cfr.CFRSolver(g).evaluate_and_update_policy()) for game in games
    ]
    row("Making a Python solver, and its first iteration, s", first, ".2f")
    counts = [census(game) for game in games]
    row("Nodes", [nodes for nodes, _ in counts], ",")
    row("Information states", [len(keys) for _, keys in counts], ",")
    row("Mean key length", [statistics.mean(map(len, keys)) for _, keys in counts], ".0f")

    for language, make in SOLVERS.items():
        solvers = [make(game) for game in games]
        rounds = [
            [seconds(solver.evaluate_and_update_policy) for solver in solvers]
            for _ in range(arguments.rounds)
        ]
        medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
        ratio = statistics.median(ours / theirs for ours, theirs in rounds)
        row(f"An iteration of {language} CFR, s", medians, ".3f", ratio)

    done = arguments.rounds
    for iterations in done, max(done, arguments.iterations):
        for solver in solvers * (iterations - done):
            solver.evaluate_and_update_policy()
        policies = zip(games, (solver.tabular_average_policy() for solver in solvers), strict=True)
        exploitabilities = [pyspiel.exploitability(*pair) for pair in policies]
        row(f"Exploitability after {iterations} iterations", exploitabilities, ".6f")
        done = iterations


if __name__ == "__main__":
    main()
