"""The test games, what is exactly true of them, and bots that misbehave."""

import ctypes
import os
import time
from fractions import Fraction
from itertools import product
from pathlib import Path

PATIENCE = 120
HERE = Path(__file__).parent
DICE = str(HERE / "dice.yaml")
DICE_TEAMS = str(HERE / "dice-teams.yaml")
DICE_FAULTY = str(HERE / "dice-faulty.yaml")


def true_shares(bots, bonus=0, teams=None):
    """Each seat's share of the wins at dice, from every way that the last throws can fall."""
    throws = [
        [die + extra + bonus * (seat == 0) for die in range(1, 5) for extra in extras]
        for seat, extras in enumerate((0, 1) if bot == "random" else (1,) for bot in bots)
    ]
    teams = teams or len(bots)
    outcomes = list(product(*throws))
    shares = [Fraction()] * len(bots)
    for thrown in outcomes:
        scores = [sum(thrown[seat % teams :: teams]) for seat in range(len(bots))]
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        for seat in winners:
            shares[seat] += Fraction(1, len(winners) * len(outcomes))
    return [float(share) for share in shares]


def without(data, *keys):
    """JSON data with these keys left out, at any depth."""
    if isinstance(data, dict):
        return {key: without(value, *keys) for key, value in data.items() if key not in keys}
    return [without(item, *keys) for item in data] if isinstance(data, list) else data


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def chatty_bot(view, chance):
    print("thinking")
    return view.moves()[-1]


def raising_bot(view, chance):
    raise ValueError("no idea")


def dying_bot(view, chance):
    os._exit(3)


def native_bot(view, chance):
    """Prints as a C library does: into a buffer of its own, or straight to the descriptor."""
    ctypes.CDLL(None).puts(b"buffered")
    os.write(1, b"direct\n")
    return view.moves()[0]
