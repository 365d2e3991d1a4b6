"""Cuts a run into batches and hands them back in order, from this process or from workers.

Tallies are exact, so the size of a batch may follow the clock without changing the result.
"""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from math import ceil
from multiprocessing import connection

from rulekit.simulate.errors import FailedGame, WorkerError
from rulekit.simulate.execution.batches import CHUNK, BatchPlayer, BatchResult, play_batch
from rulekit.simulate.execution.interrupts import FROM_TERMINAL, interrupts_blocked, interrupts_held
from rulekit.simulate.execution.plan import Plan

Batches = Generator[BatchResult, None, None]

_BATCH_SECONDS = 0.1
# Longer, so that sending batches back and forth takes little from the workers' cores.
WORKER_BATCH_SECONDS = 0.25
# Tallying a seating has a fixed cost of about a millisecond, which must not crowd out the games.
_SEATING_SECONDS = 0.04
# With a game's own measures or its cards, it is several times that.
_PROBED_SEATING_SECONDS = 0.25
_GROWTH = 16
# Limits for each worker: on running batches, and on those plus finished ones not yet yielded.
_RUNNING = 2
_HELD = 16
# This process plays shorter batches, so that it can refill the workers before they go idle.
_OWN_PART = 0.5


class BatchSplitter:
    """Gives out consecutive ranges of games that should each take about `seconds` to play."""

    def __init__(self, plan: Plan, games: int, seconds: float) -> None:
        self.left = range(games)
        seatings = (_PROBED_SEATING_SECONDS if x.probed else _SEATING_SECONDS for x in plan.entries)
        self._seconds = max(seconds, sum(seatings) * plan.rotations)
        self._size = _GROWTH if plan.in_wasm else 1
        # Only CSV rows make a batch's memory grow with its number of games.
        self._largest = max(1, CHUNK // 2 // len(plan.entries)) if plan.rows else games

    def cut(self, workers: int = 1, part: float = 1) -> range:
        # Smaller batches near the end let all workers finish together.
        share = len(self.left) // (_RUNNING * workers) if workers > 1 else self._size
        size = ceil(part * min(self._size, max(share, self._size // _GROWTH, 1)))
        games, self.left = self.left[:size], self.left[size:]
        return games

    def learn(self, batch: BatchResult) -> None:
        fitting = int(batch.games * self._seconds / max(sum(batch.playing), 1e-6))
        self._size = max(1, min(fitting, batch.games * _GROWTH, self._largest))


def in_this_process(plan: Plan, games: int) -> Batches:
    player, cutter = BatchPlayer(plan), BatchSplitter(plan, games, _BATCH_SECONDS)
    while cutter.left:
        batch = player.play(cutter.cut())
        cutter.learn(batch)
        yield batch


def in_processes(plan: Plan, games: int, jobs: int) -> Batches:
    """Closing the generator ends the processes. Raises WorkerError if one dies.

    This process is one of the jobs where it can be, and plays while the others start. It keeps
    out of stepped games, whose bots may crash or think until the workers run dry, and out of
    making rows, which would hold the GIL that it needs to take in the workers' rows.
    """
    if multiprocessing.current_process().daemon:
        reason = "a daemon process, such as a worker of multiprocessing.Pool, may start no others"
        warnings.warn(f"playing with one job, not {jobs}: {reason}", RuntimeWarning, stacklevel=1)
        yield from in_this_process(plan, games)
        return
    from loky import ProcessPoolExecutor

    here = BatchPlayer(plan) if plan.in_wasm and not plan.rows else None
    workers = min(jobs - (here is not None), games)
    pickled_plan, cutter = pickled(plan), BatchSplitter(plan, games, WORKER_BATCH_SECONDS)
    lifeline, our_end = multiprocessing.Pipe(duplex=False)
    with interrupts_blocked():
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(lifeline,))
    try:
        with interrupts_blocked():
            starts = [pool.submit(play_batch, pickled_plan, range(0)) for _ in range(workers)]
        while here and cutter.left and not _started(starts):
            batch = here.play(cutter.cut(part=_OWN_PART))
            cutter.learn(batch)
            yield batch
        yield from on_workers(pickled_plan, cutter, pool.submit, lambda: workers, here)
    except BrokenExecutor:
        raise WorkerError("a worker process died, perhaps for want of memory") from None
    finally:
        with interrupts_held(), lifeline, our_end:
            pool.shutdown(kill_workers=True)


def _started(starts: list[Future[BatchResult]]) -> bool:
    return all(start.done() for start in starts)


def on_workers(
    pickled_plan: bytes,
    cutter: BatchSplitter,
    submit: Callable[..., Future[BatchResult]],
    count_workers: Callable[[], int],
    here: BatchPlayer | None = None,
) -> Batches:
    """Keep the workers busy, with a bounded number of batches in memory.

    With `here`, this process plays too whenever it would wait.
    """
    queue: deque[Future[BatchResult]] = deque()
    while queue or cutter.left:
        workers = count_workers()
        jobs = workers + (here is not None)
        running = [future for future in queue if not future.done()]
        while cutter.left and len(running) < _RUNNING * workers and len(queue) < _HELD * jobs:
            queue.append(submit(play_batch, pickled_plan, cutter.cut(jobs)))
            running.append(queue[-1])
        if here and cutter.left and len(queue) < _HELD * jobs:
            queue.append(_played(here, cutter.cut(jobs, _OWN_PART)))
        elif not queue[0].done():
            wait(running, timeout=1, return_when=FIRST_COMPLETED)
        while queue and queue[0].done():
            batch = queue.popleft().result()
            cutter.learn(batch)
            yield batch


def _played(player: BatchPlayer, games: range) -> Future[BatchResult]:
    """A failure is raised in batch order, since a worker may still find an earlier one."""
    future: Future[BatchResult] = Future()
    try:
        future.set_result(player.play(games))
    except FailedGame as failure:
        future.set_exception(failure)
    return future


def pickled(plan: Plan) -> bytes:
    # Unlike pickle, this can send a bot that a script or a notebook defines.
    import cloudpickle

    return bytes(cloudpickle.dumps(plan))


def _start_worker(lifeline: connection.Connection) -> None:
    """Signals are for the parent to handle, and standard output is for its results."""
    for number in FROM_TERMINAL:
        signal.signal(number, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _end_with_parent(lifeline: connection.Connection) -> None:
    """Nothing is ever sent: the pipe closes when the parent ends, even by SIGKILL."""
    connection.wait([lifeline])
    os._exit(1)
