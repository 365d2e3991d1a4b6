"""Moves that the default `rulekit test` covers in a second of CPU time, beside an earlier commit.

python bench/explore.py [COMMIT] [--games GAME...] [--costly GAME...]

Each side runs as a whole process, so start-up, examples and compiling are in the time. Both test
the earlier commit's rule files. The costly games are timed on this checkout alone.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from against_release import ROOT, checked_out

FIRST_RELEASE = "b402295"
GAMES = ("jack-skips", "cquence", "crazy-eights", "euchre", "hearts")
COSTLY = ("holdem", "cut-in", "big-two", "gin-rummy")
JACK_SKIPS = """\
rulekit: 1
extends: ./shiesta.yaml
effects:
  jack: {after: lay, when: pile.top.rank == J, do: skip}
"""


def test(checkout: Path, game: str | Path) -> tuple[int, float]:
    """The moves that it explored, and its CPU seconds."""
    before = os.times()
    printed = subprocess.check_output(
        [sys.executable, "-m", "rulekit", "test", str(game), "--json"],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stderr=subprocess.DEVNULL,
    )
    after = os.times()
    seconds = after.children_user + after.children_system
    return json.loads(printed)["moves"], seconds - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--games", nargs="*", default=GAMES)
    parser.add_argument("--costly", nargs="*", default=COSTLY)
    arguments = parser.parse_args()
    print(f"{'':<14} {'moves':>11} {'CPU s':>6} {'earlier':>11} {'CPU s':>6} {'ratio':>6}")
    with checked_out(arguments.commit) as earlier:
        (earlier / "games" / "jack-skips.yaml").write_text(JACK_SKIPS, encoding="utf-8")
        for name in arguments.games:
            file = earlier / "games" / f"{name}.yaml"
            (old, then), (new, now) = test(earlier, file), test(ROOT, file)
            ratio = new / now / (old / then)
            row = f"{new:>11,} {now:>6.1f} {old:>11,} {then:>6.1f} {ratio:>6.0f}"
            print(f"{name:<14} {row}", flush=True)
    for name in arguments.costly:
        moves, seconds = test(ROOT, name)
        print(f"{name:<14} {moves:>11,} {seconds:>6.1f}", flush=True)


if __name__ == "__main__":
    main()
