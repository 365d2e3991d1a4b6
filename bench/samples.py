"""How many samples could not have happened, by a check that shares nothing with the sampler.

python bench/samples.py [--games 6] [--bots random] [--players N] [GAME...]

After every move of whole games, one seat draws a sample and a plain deal of the unseen cards. The
true state is judged too, to show that the check refuses nothing that did happen. Games that have
no such check are only timed. `short` counts views for which some of the history was given up.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

import rulekit
from rulekit.bots import play_out, seat_bots

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.possible import JUDGES, could_happen

MOST_MOVES = 400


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(JUDGES))
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--bots", default="random")
    parser.add_argument("--players", type=int)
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
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
