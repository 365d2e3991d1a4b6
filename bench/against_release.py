"""This checkout's speed as a multiple of an earlier commit's, taking turns in one run.

python bench/against_release.py COMMIT [--seconds 0.1] [--rounds 5] [--only LOOP...] [GAME...]

Both sides play the earlier commit's rule files, on one core, and are timed in CPU time. A cell is
the median of the rounds' ratios, and above 1 is faster.
"""

import argparse
import io
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
LOOPS = ("apply", "view", "decoded", "pettingzoo", "simulate", "search")
COMMANDS = (("validate", "shiesta"), ("run", "shiesta", "--seed"))
LONGEST = 500


@cache
def loop_for(name: str, kind: str) -> Callable[[random.Random], int]:
    """A function that plays for a while and gives its count of moves. It is warm."""
    import rulekit
    from rulekit.adapters.pettingzoo import CardEnv
    from rulekit.bots import seat_bots
    from rulekit.simulate import simulate

    game = rulekit.load(Path(os.environ["EARLIER"], "games", f"{name}.yaml"))
    env, played = CardEnv(game), [0]

    def apply(chance: random.Random) -> int:
        state, choice, moves = game.new(chance.getrandbits(48)), chance.choice, 0
        while not state.over:
            state.apply(choice(state.moves()))
            moves += 1
        return moves

    def view(chance: random.Random) -> int:
        state, choice, moves = game.new(chance.getrandbits(48)), chance.choice, 0
        while not state.over and moves < LONGEST:
            seen = state.view(state.player)
            if kind == "decoded":
                assert seen.zones and seen.vars is not None and seen.phase
            state.apply(choice(seen.moves()))
            moves += 1
        return moves

    def pettingzoo(chance: random.Random) -> int:
        env.reset(chance.getrandbits(48))
        moves = 0
        for _ in env.agent_iter(LONGEST):
            observation, _, ended, cut, _ = env.last()
            legal = observation["action_mask"].nonzero()[0]
            env.step(None if ended or cut else legal[chance.randrange(len(legal))])
            moves += not (ended or cut)
        return moves

    def many_games(chance: random.Random) -> int:
        if not played[0]:
            state = game.new(1)
            played[0] = max(200, 2_000_000 // (apply(chance) + 10 * len(state.moves()) + 40))
        simulate(game, games=played[0], bots="random", seed=chance.getrandbits(32))
        return played[0]

    def search(chance: random.Random) -> int:
        state, choices = game.new(chance.getrandbits(48)), 0
        bots = seat_bots("search:500", game, state.seed)
        while not state.over and choices < 20:
            if len(state.moves()) > 1:
                bots[state.player].choose(state)
                choices += 1
            state.apply(chance.choice(state.moves()))
        return choices

    loops = {"apply": apply, "pettingzoo": pettingzoo, "simulate": many_games, "search": search}
    play, chance, moves = loops.get(kind, view), random.Random(0), 0
    while moves < (1 if kind == "simulate" else 400 if kind == "search" else 2_000):
        moves += play(chance)
    return play


def serve() -> None:
    """Answers each line of `game loop seconds seed` with moves a second."""
    for line in sys.stdin:
        name, kind, seconds, seed = line.split()
        play, chance = loop_for(name, kind), random.Random(int(seed))
        moves, started = 0, time.process_time()
        while (spent := time.process_time() - started) < float(seconds):
            moves += play(chance)
        print(moves / spent, flush=True)


def start_up(side: dict[str, str], words: list[str]) -> tuple[float, float]:
    """Seconds to a command's first output, and to its end."""
    started = time.perf_counter()
    command = [sys.executable, "-u", "-m", "rulekit", *words]
    with subprocess.Popen(command, env=side, cwd=side["PYTHONPATH"], stdout=subprocess.PIPE) as run:
        run.stdout.read(1)
        first = time.perf_counter() - started
        run.stdout.read()
    return first, time.perf_counter() - started


def compare(sides: list[dict[str, str]], arguments: argparse.Namespace) -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    servers = [subprocess.Popen([sys.executable, __file__, "serve"], env=s, **pipes) for s in sides]

    def rate(server: subprocess.Popen, *request: object) -> float:
        print(*request, file=server.stdin, flush=True)
        return float(server.stdout.readline())

    loops = [loop for loop in LOOPS if loop in arguments.only]
    print(f"{'':<18}", *(f"{loop:>17}" for loop in loops))
    table, earlier = [], Path(sides[0]["EARLIER"])
    released = sorted(path.stem for path in earlier.glob("games/*.yaml"))
    for name in arguments.games or released:
        row = []
        for loop in loops:
            rounds = [
                [rate(server, name, loop, arguments.seconds, seed) for server in servers]
                for seed in range(arguments.rounds)
            ]
            row.append((median(new / old for old, new in rounds), median(r[1] for r in rounds)))
        print(f"{name:<18}", *(f"{now:>10,.0f} {ratio:>5.2f}x" for ratio, now in row), flush=True)
        table.append([ratio for ratio, _ in row])
    for label, summary in (("median", median), ("least", min)):
        print(f"{label:<18}", *(f"{summary(cells):>16.2f}x" for cells in zip(*table, strict=True)))
    for server in servers:
        server.communicate()

    for command in COMMANDS if "start" in arguments.only else ():
        rounds = [
            [start_up(side, [*command, *[str(seed)] * (len(command) > 2)]) for side in sides]
            for seed in range(3 * arguments.rounds)
        ]
        for index, moment in enumerate(("first output", "end")):
            ratio = median(old[index] / new[index] for old, new in rounds)
            seconds = median(new[index] for _, new in rounds)
            print(f"rulekit {' '.join(command[:2])}, {moment}: {seconds:.2f} s, {ratio:.2f}x")


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    """A temporary copy of a commit. It and this checkout get their bytecode."""
    with tempfile.TemporaryDirectory() as earlier:
        packed = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            archive.extractall(earlier)
        for folder in (earlier, ROOT):
            subprocess.run([sys.executable, "-m", "compileall", "-q", "rulekit"], cwd=folder)
        yield Path(earlier)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("games", nargs="*")
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", default=[*LOOPS, "start"], choices=[*LOOPS, "start"])
    arguments = parser.parse_args()
    with checked_out(arguments.commit) as earlier:
        both = os.environ | {"EARLIER": str(earlier)}
        compare([both | {"PYTHONPATH": str(path)} for path in (earlier, ROOT)], arguments)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()
