"""Plays bundled games in lockstep with OpenSpiel or pokerkit, and counts mismatches.

python bench/lockstep.py [--games 1000] [GAME...]
"""

import argparse
import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.lockstep import holdem
from tests.lockstep.driver import Mismatch, play_in_lockstep
from tests.lockstep.pairings import PAIRINGS


def settings(names):
    """Each setting's title, and a function that plays a seed and gives the decisions compared."""
    for pairing in PAIRINGS:
        if pairing.name in names:
            yield str(pairing), partial(play_in_lockstep, pairing)
    for players in holdem.PLAYER_COUNTS if "holdem" in names else ():
        yield f"holdem, {players} players", partial(holdem.play_hand, holdem.holdem(players))


def main() -> int:
    names = sorted({pairing.name for pairing in PAIRINGS} | {"holdem"})
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="GAME", help=", ".join(names))
    parser.add_argument("--games", type=int, default=1000, help="games in each setting")
    arguments = parser.parse_args()
    if unknown := sorted(set(arguments.names) - set(names)):
        parser.error(f"no lockstep for {', '.join(unknown)}")

    failed = False
    print(f"{'games':>6} {'decisions':>10} {'mismatches':>10}  setting")
    for setting, play in settings(arguments.names or names):
        decisions, mismatches = 0, []
        for seed in range(arguments.games):
            try:
                decisions += play(seed)
            except (Mismatch, holdem.Mismatch) as mismatch:
                mismatches.append(mismatch)
        print(f"{arguments.games:6} {decisions:10} {len(mismatches):10}  {setting}", flush=True)
        if mismatches:
            failed = True
            print(mismatches[0], file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
