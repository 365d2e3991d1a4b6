"""Times `rulekit validate games/shiesta.yaml` as a whole process, beside an idle Python.

Run: python bench/validate_time.py
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
RUNS = 11
COMMANDS = {
    "python -c pass": ["-c", "pass"],
    "rulekit validate games/shiesta.yaml": ["-m", "rulekit", "validate", "games/shiesta.yaml"],
    "the same with --json": ["-m", "rulekit", "validate", "games/shiesta.yaml", "--json"],
}


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(arguments: list[str]) -> tuple[float, float]:
    cpu, wall = children_cpu(), time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - wall, children_cpu() - cpu


def main() -> None:
    with tempfile.TemporaryDirectory() as bytecode:
        # As in an installed package, each module is compiled once, here by the first run.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        for name, arguments in COMMANDS.items():
            measure(arguments)
            walls, cpus = zip(*(measure(arguments) for _ in range(RUNS)), strict=True)
            print(f"{name}: {median(walls):.3f} s, CPU {median(cpus):.3f} s (medians of {RUNS})")


if __name__ == "__main__":
    main()
