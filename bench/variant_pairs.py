"""Runs `rulekit test` on every house rule and every pair on one base, and plays pairs both ways.

python bench/variant_pairs.py [--games N]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from rulekit.testing import run
from tests.support.stacks import BASES, PAIRS, recordings, write_stack

SEEDS = range(20)
MOST_MOVES = 2_000


def check(name: str, file: str | Path, games: int | None, same: bool | None = None) -> bool:
    start = time.process_time()
    report = run(file, games=games)
    seconds = time.process_time() - start
    order = {None: "", True: "same", False: "DIFFERS"}[same]
    print(
        f"{name:<34} {'ok' if report.ok else 'FAILS':<6} {order:<8} {report.games:>6}"
        f" {report.moves:>8} {sum(report.capped.values()):>7} {len(report.never_fired):>8}"
        f" {seconds:>6.1f}",
        flush=True,
    )
    if not report.ok:
        print(report)
    return report.ok and same is not False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, help="games for each file, instead of the default")
    games = parser.parse_args().games
    print(f"{'':<34} test   order     games    moves  capped  unfired  CPU s")
    passed = [check(name, name, games) for name in [*dict.fromkeys(BASES.values()), *BASES]]
    with tempfile.TemporaryDirectory() as folder:
        for pair in PAIRS:
            files = write_stack(Path(folder), *pair), write_stack(Path(folder), *reversed(pair))
            one, other = (list(recordings(file, SEEDS, MOST_MOVES)) for file in files)
            passed.append(check(" + ".join(pair), files[0], games, one == other))
    print(f"{sum(passed)} of {len(passed)} pass")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
