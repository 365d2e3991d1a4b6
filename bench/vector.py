"""Steps a second with observations and masks, on one core, beside pgx and RLCard.

python bench/vector.py [--seconds 0.5] [--rounds 7]

It needs `pip install pgx rlcard`, which rulekit does not depend on, and the pettingzoo extra.
Every loop takes random legal actions, and starts finished games again. The loops take turns, and
the figures are medians over the rounds, in CPU time. It exits with 1 if a target is missed.

pgx runs a batch of 1,024, jitted. Its loop is timed in two ways, and the faster counts: one call a
step, and 64 steps in a `lax.scan` that keeps their observations and masks. Neither copies anything
out of JAX, whereas rulekit makes new NumPy arrays each step.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

import numpy as np

import rulekit
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.vector import VectorEnv

BATCH, SCANNED = 1024, 64
MEMORY_STEPS, MOST_GROWTH = 200, 1.02

# Takes some steps, and says how many.
Loop = Callable[[], int]


def vector(name: str, **settings: object) -> Loop:
    env = VectorEnv(rulekit.load(name), BATCH, seed=1, **settings)
    env.reset()
    return lambda: len(env.step(env.random_actions()).observation)


def pettingzoo(name: str) -> Loop:
    env, chance = CardEnv(rulekit.load(name).on_engine("wasm")), random.Random(1)
    env.reset(seed=1)

    def play() -> int:
        env.reset()
        steps = 0
        while not any((last := env.last())[2:4]):
            env.step(chance.choice(np.flatnonzero(last[0]["action_mask"])))
            steps += 1
        return steps

    return play


def rlcard_uno() -> Loop:
    import rlcard

    env, chance = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def play() -> int:
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(chance.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return play


def pgx_leduc(scanned: bool) -> Loop:
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env = pgx.make("leduc_holdem")
    step = jax.vmap(auto_reset(env.step, env.init))

    def one(carry, _=None):
        state, key = carry
        key, choosing, dealing = jax.random.split(key, 3)
        actions = act_randomly(choosing, state.legal_action_mask)
        state = step(state, actions, jax.random.split(dealing, BATCH))
        return (state, key), (state.observation, state.legal_action_mask, state.rewards)

    run = jax.jit((lambda carry: jax.lax.scan(one, carry, length=SCANNED)) if scanned else one)
    key = jax.random.PRNGKey(1)
    carry = jax.jit(jax.vmap(env.init))(jax.random.split(key, BATCH)), key

    def play() -> int:
        nonlocal carry
        carry, _ = jax.block_until_ready(run(carry))
        return BATCH * (SCANNED if scanned else 1)

    return play


def rate(loop: Loop, seconds: float) -> float:
    steps, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        steps += loop()
    return steps / spent


def peak_megabytes(steps: int) -> float:
    """Of a new process that steps a batch of Crazy Eights so many times."""
    command = [sys.executable, __file__, "--only-step", str(steps)]
    return int(subprocess.run(command, check=True, capture_output=True).stdout) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only-step", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.only_step:
        loop = vector("crazy-eights")
        for _ in range(arguments.only_step):
            loop()
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        return
    # A child starts with its parent's peak, so this comes before JAX is loaded.
    short, long = peak_megabytes(MEMORY_STEPS), peak_megabytes(10 * MEMORY_STEPS)

    # JAX sizes its pool of threads by the cores that the process may use.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    training = {"opponents": "advised", "skip_forced": True, "rotate": True, "scale": True}
    loops = {
        "Leduc, VectorEnv": vector("leduc-poker"),
        "Leduc, pgx, a call a step": pgx_leduc(scanned=False),
        "Leduc, pgx, scanned": pgx_leduc(scanned=True),
        "Leduc, PettingZoo": pettingzoo("leduc-poker"),
        "Crazy Eights, VectorEnv": vector("crazy-eights"),
        "UNO, RLCard": rlcard_uno(),
        "Crazy Eights, PettingZoo": pettingzoo("crazy-eights"),
        "Shiesta, VectorEnv": vector("shiesta"),
        "Shiesta, VectorEnv, as the example trains": vector("shiesta", **training),
        "Shiesta, PettingZoo": pettingzoo("shiesta"),
    }
    for loop in loops.values():
        loop()
    rounds = [
        {name: rate(loop, arguments.seconds) for name, loop in loops.items()}
        for _ in range(arguments.rounds)
    ]
    for name in loops:
        print(f"{name:<44} {median(each[name] for each in rounds):>12,.0f} steps a second")

    def ratio(ours: str, rival: str) -> float:
        return median(r[ours] / max(r[name] for name in r if rival in name) for r in rounds)

    leduc, eights = ratio("Leduc, VectorEnv", "pgx"), ratio("Crazy Eights, VectorEnv", "RLCard")
    print(f"\nLeduc against pgx: {leduc:.2f} times (at least 1.5, and the goal is 5)")
    print(f"Crazy Eights against RLCard's UNO: {eights:.1f} times (at least 20)")
    print(f"Memory at ten times the steps: {long / short:.2f} times ({short:.0f} MB)")
    sys.exit(leduc < 1.5 or eights < 20 or long > MOST_GROWTH * short)


if __name__ == "__main__":
    main()
