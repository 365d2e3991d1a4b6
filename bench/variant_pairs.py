"""Runs `rulekit test` on every house rule and every pair on one base, and plays pairs both ways.

First it looks for clashes in every pair and in all of a game's house rules at once. Each must be
accepted in a rule file, and each that is accepted must be found when the acceptance is taken out.

python bench/variant_pairs.py [--games N | --clashes]
"""

import argparse
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from rulekit import load
from rulekit.testing import run
from rulekit.testing.clashes import find_clashes
from tests.support.stacks import (
    BASES,
    GAMES,
    PAIRS,
    house_rules_of,
    recordings,
    without_acceptances,
    write_stack,
)

GAMES_COMPARED = 2_000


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


def check_clashes(base: str, names: tuple[str, ...]) -> bool:
    start = time.process_time()
    game = load(base, variants=names)
    report = find_clashes(game)
    seconds = time.process_time() - start
    unreal = {(clash.name, clash.rules) for clash in report.accepted}
    if unreal and len(names) <= 2:
        bare = find_clashes(without_acceptances(game), for_author=False)
        unreal -= {(clash.name, clash.rules) for clash in bare.clashes}
    else:
        unreal.clear()
    name = " + ".join((base, *names)) if len(names) <= 2 else f"{base} + all"
    print(
        f"{name:<52} {report.held:>3} of {report.examples:<3} {len(report.accepted):>8}"
        f" {len(report.clashes):>11} {seconds:>6.1f}",
        flush=True,
    )
    for fault in [*report.clashes, *report.warnings]:
        print(f"    {fault.message}")
    for clash in unreal:
        print(f"    accepted, but never found: {clash}")
    return not (report.clashes or report.warnings or unreal)


def all_clashes() -> list[bool]:
    print(f"{'':<52} examples   accepted unexplained  CPU s")
    passed = [check_clashes("palace", ())]
    for base in GAMES:
        names = house_rules_of(base)
        # Teams are a house rule too, so there one other makes a pair.
        singles = combinations(names, 1) if base not in BASES.values() else ()
        stacks = [*singles, *combinations(names, 2), tuple(names)]
        passed += [check_clashes(base, stack) for stack in stacks]
    return passed


def all_tests(games: int | None) -> list[bool]:
    print(f"{'':<34} test   order     games    moves  capped  unfired  CPU s")
    passed = [check(name, name, games) for name in [*dict.fromkeys(BASES.values()), *BASES]]
    with tempfile.TemporaryDirectory() as folder:
        for pair in PAIRS:
            files = write_stack(Path(folder), *pair), write_stack(Path(folder), *reversed(pair))
            one, other = (list(recordings(file, GAMES_COMPARED)) for file in files)
            passed.append(check(" + ".join(pair), files[0], games, one == other))
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, help="games for each file, instead of the default")
    parser.add_argument("--clashes", action="store_true", help="only look for clashes")
    arguments = parser.parse_args()
    passed = all_clashes()
    if not arguments.clashes:
        passed += all_tests(arguments.games)
    print(f"{sum(passed)} of {len(passed)} pass")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
