"""Holds `search` to an earlier release's, at equal CPU time a move, in all of that release's games.

python bench/search_release.py CHECKOUT [--seconds 12] [--budget 0.01] [GAME...]

Each version plays the same single deals of that release's rule files, in the same seat or team,
against `advised`. `--seconds` is this version's CPU time for one game; the release then plays as
many. It fails if an interval lies below 0, with the risk shared among the games.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, stdev

ONE_DEAL = {"single_deal": True, "target": 1}
RISK = 0.05
FEWEST_DEALS = 4


def play(path: str, budget: float, seed: int, seconds: float, deals: int) -> dict[str, object]:
    """It runs under either version, so it uses only what both have."""
    import rulekit
    from rulekit.bots import play_out, seat_bots
    from rulekit.bots.search import SearchBot
    from rulekit.bots.search.budget import Time

    game = rulekit.load(path)
    if option := next((option for option in ONE_DEAL if option in game.options), None):
        game = game.configured(options={option: ONE_DEAL[option]})
    teams, results, pars, times = game.program.teams, [], [], []

    def searching():
        bot = SearchBot(Time(budget, time.thread_time))

        def timed(view, chance):
            began = time.thread_time()
            move = bot(view, chance)
            if len(view.moves()) > 1:
                times.append(time.thread_time() - began)
            return move

        return timed

    began = None
    while len(results) < max(deals, FEWEST_DEALS) or (
        not deals and time.process_time() < began + seconds
    ):
        side, state = len(results) % teams, game.new(seed + len(results) // teams)
        bots = [searching() if seat % teams == side else "advised" for seat in range(game.players)]
        for _ in play_out(state, seat_bots(bots, game, state.seed)):
            began = began or (time.process_time() if times else None)
        results.append(sum(state.payoffs[side::teams]))
        pars.append(sum(state.payoffs) / teams if teams > 1 else 0)
        began = began or time.process_time()
    # The first choice compiles the rules.
    return {"results": results, "pars": pars, "time": fmean(times[1:] or [0])}


def played_by(checkout: Path, *arguments: object) -> dict:
    command = [sys.executable, __file__, "--play", json.dumps(arguments)]
    environment = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
    return json.loads(subprocess.run(command, env=environment, stdout=-1, check=True).stdout)


def reach(values: list[float], risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2) * stdev(values) / sqrt(len(values))


def shown(values: list[float]) -> str:
    return f"{fmean(values):+8.3f} ±{reach(values, RISK):6.3f}"


def main() -> int:
    if sys.argv[1:2] == ["--play"]:
        print(json.dumps(play(*json.loads(sys.argv[2]))))
        return 0
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--seconds", type=float, default=12)
    parser.add_argument("--budget", type=float, default=0.01, help="seconds a move")
    parser.add_argument("--seed", type=int, default=1_000)
    arguments = parser.parse_intermixed_args()
    folder = arguments.checkout.resolve() / "games"
    names = arguments.names or sorted(path.stem for path in folder.glob("*.yaml"))
    print("Payoffs, or shares of the win, with 95% intervals")
    print(f"{'game':17}{'deals':>6}{'over advised':>16}{'over release':>16}  ms: now, release")
    weaker = []
    for name in names:
        settings = str(folder / f"{name}.yaml"), arguments.budget, arguments.seed, arguments.seconds
        ours = played_by(Path(__file__).parents[1], *settings, 0)
        theirs = played_by(folder.parent, *settings, len(ours["results"]))
        lead, gain = (
            [a - b for a, b in zip(ours["results"], other, strict=True)]
            for other in (ours["pars"], theirs["results"])
        )
        times = f"{1e3 * ours['time']:.1f}, {1e3 * theirs['time']:.1f}"
        print(f"{name:17}{len(gain):6}{shown(lead)}{shown(gain)}  {times}", flush=True)
        weaker += [name] * (fmean(gain) + reach(gain, RISK / len(names)) < 0)
    print(f"clearly weaker in: {', '.join(weaker) or 'none'}")
    return int(bool(weaker))


if __name__ == "__main__":
    sys.exit(main())
