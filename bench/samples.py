"""How many samples could not have happened, by a check that shares nothing with the sampler.

python bench/samples.py [--games 3] [--bots random] [--players N] [--draws 10000] [GAME...]

After every move of whole games, one seat draws a sample and a plain deal of the unseen cards. The
true state is judged too, to show that the check refuses nothing that did happen. Games that have
no such check are only timed. `short` counts views for which some of the history was given up.

Then it holds the frequencies of `--draws` samples to exact counts, in a small game with unseen
draws and discards, and late in a deal of Hearts. Last, it changes cards that a seat has not seen.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import median

import rulekit
from rulekit.bots import play_out, seat_bots

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support import frequencies
from tests.support.possible import JUDGES, could_happen
from tests.support.twins import with_the_same_past

MOST_MOVES = 2_000


def measure(game: rulekit.Game, name: str, bots: str, games: int) -> tuple[Counter, list, list]:
    counts, firsts, laters = Counter(), [], []
    game.samplers.append(sampler := game.samplers.take())
    for seed in range(games):
        state = game.new(seed)
        moves = play_out(state, seat_bots(bots, game, seed))
        for number, _ in zip(range(MOST_MOVES), moves, strict=False):
            view = state.view((seed + number // 8) % game.players)
            if state.over or not view.history:
                continue
            began = time.process_time()
            sample = view.sample(number)
            firsts.append(time.process_time() - began)
            if number % 8 == 0:
                began = time.process_time()
                view.sample(number + 1)
                laters.append(time.process_time() - began)
            counts.update(views=1, short=sampler.horizon > 0)
            if name in JUDGES:
                for kind, each in (
                    ("true", state),
                    ("sample", sample),
                    ("plain", view.stand_in(number)),
                ):
                    counts[kind] += not could_happen(name, view, each)
    return counts, firsts, laters


def hands(state: rulekit.State) -> tuple:
    zones = state.position()["zones"]
    return tuple(frozenset(zones[f"hand.{seat}"]) for seat in (1, 2, 3))


def hearts_ending() -> tuple[rulekit.View, Counter]:
    """A view with three tricks to go in which few deals are possible, and those deals."""
    game = rulekit.load("hearts", options={"passing": False}).on_engine("wasm")
    for seed in range(100):
        state = game.new(seed)
        list(zip(range(40), play_out(state, seat_bots("random", game, seed)), strict=False))
        view, position, possible = state.view(0), state.position(), Counter()
        unseen = frozenset().union(*hands(state))
        for first in combinations(sorted(unseen), 3):
            for second in combinations(sorted(unseen - {*first}), 3):
                dealt = first, second, sorted(unseen - {*first, *second})
                zones = position["zones"] | {f"hand.{n}": [*h] for n, h in enumerate(dealt, 1)}
                if JUDGES["hearts"](view, [zones[f"hand.{n}"] for n in range(4)], zones):
                    possible[tuple(map(frozenset, dealt))] = 1
        if 60 < len(possible) < 250:
            return view, possible
    raise AssertionError("no such ending")


def frequencies_match(draws: int) -> bool:
    cases = {
        "draws and discards": (
            frequencies.ladder()[1],
            frequencies.enumerated(),
            frequencies.outcome,
        ),
        "the end of Hearts": (*hearts_ending(), hands),
    }
    misfits = {name: frequencies.misfit(*case, draws) for name, case in cases.items()}
    for name, misfit in misfits.items():
        print(f"{name}: {len(cases[name][1])} outcomes, chi-squared {misfit:+.1f} deviations")
    return max(misfits.values()) < 3


def unseen_cards_change_nothing(names: list[str], games: int) -> bool:
    def told(state: rulekit.State, seat: int) -> tuple:
        move = seat_bots("search:100", state.game, 1)[seat].choose(state)
        return state.view(seat).sample(1).position(), move

    same = [
        told(state, seat) == told(twin, seat)
        for game in map(rulekit.load, names)
        for seed in range(games)
        for state, seat, twin in with_the_same_past(game, seed, 50)
    ]
    print(f"other unseen cards changed a sample or a move in {same.count(False)} of {len(same)}")
    return all(same)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(JUDGES))
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--bots", default="random")
    parser.add_argument("--players", type=int)
    parser.add_argument("--draws", type=int, default=10_000, help="0 for the table alone")
    arguments, failed = parser.parse_args(), False
    print(f"{'game':17} views    true   plain  sample   short ms: 1st, next, most")
    for name in arguments.names:
        game = rulekit.load(name, arguments.players).on_engine("wasm")
        counts, firsts, laters = measure(game, name, arguments.bots, arguments.games)
        shares = [
            f"{counts[kind] / counts['views']:8.2%}"
            for kind in ("true", "plain", "sample", "short")
        ]
        shares[:3] = shares[:3] if name in JUDGES else [" " * 24]
        times = ", ".join(
            f"{1e3 * each:.1f}" for each in (median(firsts), median(laters), max(firsts))
        )
        print(f"{name:17}{counts['views']:6}{''.join(shares)}  {times}", flush=True)
        failed |= bool(
            counts["true"] or counts["sample"] > 0.02 * counts["views"] * (name == "shiesta")
        )
    if arguments.draws:
        failed |= not frequencies_match(arguments.draws)
        failed |= not unseen_cards_change_nothing(arguments.names, arguments.games)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
