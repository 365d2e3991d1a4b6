"""How `rulekit simulate` scales: two jobs against one, and memory at ten times the games.

Run `python bench/simulate.py` on a quiet Unix machine with two cores or more.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

from rulekit import load
from rulekit.simulate import simulate
from rulekit.wasm import Machine

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Run:
    moves_a_second: float
    process_seconds: float
    megabytes: float


def run(game: str, games: int, *more: str) -> Run:
    words = ["simulate", game, "--games", str(games), "--seed", "1", "--json", *more]
    command, started = [sys.executable, "-m", "rulekit", *words], perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        result = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss * MAXRSS_BYTES / 1e6
    return Run(result["moves"] / result["seconds"], perf_counter() - started, megabytes)


def games_in(game: str, seconds: float) -> int:
    trial = simulate(game, games=2_000, seed=1, rule_sample=0)
    trial = simulate(game, games=int(2_000 * 0.3 / trial.seconds), seed=1, rule_sample=0)
    return int(trial.games * seconds / trial.seconds)


def share_of_engine(name: str, games: int, rounds: int) -> float:
    """`simulate`'s speed over that of the bare engine, which keeps no statistics."""
    game = load(name)
    machine, ratios = Machine(game.program), []
    for _ in range(rounds):
        started = perf_counter()
        for first in range(0, games, 32_768):
            machine.play_batch(1, first, min(32_768, games - first), ["advised"] * game.players)
        bare = perf_counter() - started
        ratios.append(bare / simulate(game, games=games, seed=1, rule_sample=0).seconds)
    return median(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["hearts", "shiesta"])
    parser.add_argument("--seconds", type=float, default=10, help="of play, in the longer runs")
    parser.add_argument("--rounds", type=int, default=3)
    settings = parser.parse_args()
    for game in settings.games:
        games = games_in(game, settings.seconds)
        pairs = [
            (run(game, games), run(game, games, "--jobs", "2")) for _ in range(settings.rounds)
        ]
        speed = median(one.moves_a_second for one, _ in pairs)
        play = median(two.moves_a_second / one.moves_a_second for one, two in pairs)
        whole = median(one.process_seconds / two.process_seconds for one, two in pairs)
        print(f"{game}, {games:,} games: {speed / 1e6:.1f} million moves a second in one job")
        print(
            f"  against the bare engine: {share_of_engine(game, games // 10, settings.rounds):.2f}"
        )
        print(f"  two jobs against one: {play:.2f} in play, {whole:.2f} as whole processes")
        with tempfile.TemporaryDirectory() as folder:
            for name, more in ("", []), (", with --csv", ["--csv", str(Path(folder, "rows.csv"))]):
                few, many = (run(game, count, *more).megabytes for count in (games // 10, games))
                print(f"  memory at ten times the games{name}: {many / few:.2f} ({many:.0f} MB)")


if __name__ == "__main__":
    main()
