"""How the time to validate and compile grows with the number of kinds of card.

Run: python bench/card_lists.py [RUNS]

The game is Market Town with a longer list: further kinds, which take its cards' attributes and
steps in turn. It fails if the time for each kind is greater in the longest list than in the
shortest, by more than noise.
"""

import csv
import shutil
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from time import process_time

import rulekit
from rulekit import resources

# Whole multiples of Market Town's 23 kinds, so that every list has the same mix of steps.
SIZES = (23, 46, 92, 207)
RUNS = 3
NOISE = 1.1


def write_game(folder: Path, kinds: int) -> Path:
    with (resources.GAMES / "market-town.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    models = cycle([*rows])
    for number in range(len(rows), kinds):
        rows.append(next(models) | {"name": f"kind_{number}", "copies": "4"})
    for number, row in enumerate(rows, 1):
        # A step of its own, so that no two kinds can share their code.
        row["on_play"] = f"add {number} to me.favour; {row['on_play']}"
    with (folder / "market-town.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return Path(shutil.copy(resources.GAMES / "market-town.yaml", folder))


def seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


def measure(path: Path, run: int) -> tuple[float, float]:
    def validate() -> None:
        assert rulekit.validate(path) == []

    def compile_() -> None:
        # Another number of days is another program, so nothing compiled before is used again.
        rulekit.load(path, options={"days": 12 + run}).on_engine("wasm").new(seed=1)

    return seconds(validate), seconds(compile_)


def main() -> int:
    runs, times = int(sys.argv[1]) if sys.argv[1:] else RUNS, []
    rulekit.load("kuhn-poker").on_engine("wasm").new(seed=1)
    print("kinds  validate  load and compile  (least CPU seconds, and the ratio to the row above)")
    for kinds in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            path = write_game(Path(folder), kinds)
            each = zip(*(measure(path, run) for run in range(runs)), strict=True)
            times.append([min(column) for column in each])
        ratios = [now / then for now, then in zip(times[-1], times[-2:][0], strict=True)]
        cells = (f"{t:6.2f} ({ratio:.2f})" for t, ratio in zip(times[-1], ratios, strict=True))
        print(f"{kinds:5}", *cells, flush=True)
    longer, slower = SIZES[-1] / SIZES[0], [b / a for a, b in zip(times[0], times[-1], strict=True)]
    print(f"{longer:.0f} times the kinds take {slower[0]:.1f} and {slower[1]:.1f} times as long")
    return int(max(slower) > NOISE * longer)


if __name__ == "__main__":
    sys.exit(main())
