"""Cuts a run into batches and hands them back in order, from this process or from workers.

Tallies are exact, so the size of a batch may follow the clock without changing the result.
"""

import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager

from rulekit.simulate.batches import CHUNK, Batch, BatchPlayer, play_batch
from rulekit.simulate.errors import WorkerError
from rulekit.simulate.plan import Plan

Batches = Generator[Batch, None, None]

_BATCH_SECONDS = 0.1
# Longer, so that sending batches back and forth takes little from the workers' cores.
WORKER_BATCH_SECONDS = 0.25
# Tallying a seating has a fixed cost of about a millisecond, which must not crowd out the games.
_SEATING_SECONDS = 0.04
_GROWTH = 16
# For each worker: batches under way, and those and finished ones that wait for an earlier one.
_RUNNING = 2
_HELD = 16


class Cutter:
    """Gives out consecutive ranges of games that should each take about `seconds` to play."""

    def __init__(self, plan: Plan, games: int, seconds: float) -> None:
        self.left = range(games)
        self._seconds = max(seconds, _SEATING_SECONDS * len(plan.entries) * plan.rotations)
        self._size = _GROWTH if plan.in_wasm else 1
        # Rows are all that a batch holds for each game.
        self._largest = max(1, CHUNK // 2 // len(plan.entries)) if plan.rows else games

    def cut(self, workers: int = 1) -> range:
        # Smaller batches near the end let all workers finish together.
        share = len(self.left) // (_RUNNING * workers) if workers > 1 else self._size
        size = min(self._size, max(share, self._size // _GROWTH, 1))
        games, self.left = self.left[:size], self.left[size:]
        return games

    def learn(self, batch: Batch) -> None:
        fitting = int(batch.games * self._seconds / max(sum(batch.playing), 1e-6))
        self._size = max(1, min(fitting, batch.games * _GROWTH, self._largest))


def in_this_process(plan: Plan, games: int) -> Batches:
    player, cutter = BatchPlayer(plan), Cutter(plan, games, _BATCH_SECONDS)
    while cutter.left:
        batch = player.play(cutter.cut())
        cutter.learn(batch)
        yield batch


def in_processes(plan: Plan, games: int, jobs: int) -> Batches:
    """Closing the generator ends the processes. Raises WorkerError if one dies."""
    from loky import ProcessPoolExecutor

    jobs = min(jobs, games)
    # The timeout ends workers whose parent was killed.
    pool = ProcessPoolExecutor(jobs, timeout=60, initializer=_start_worker)
    try:
        with _interrupts_blocked():
            pool.submit(int)
        cutter = Cutter(plan, games, WORKER_BATCH_SECONDS)
        yield from on_workers(plan, cutter, pool.submit, lambda: jobs)
    except BrokenExecutor:
        raise WorkerError("a worker process died, perhaps for want of memory") from None
    finally:
        with interrupts_held():
            pool.shutdown(kill_workers=True)


def on_workers(
    plan: Plan,
    cutter: Cutter,
    submit: Callable[..., Future[Batch]],
    count_workers: Callable[[], int],
) -> Batches:
    """Keep the workers busy, with a bounded number of batches in memory."""
    # Unlike pickle, this can send a bot that a script or a notebook defines.
    import cloudpickle

    pickled_plan = cloudpickle.dumps(plan)
    queue: deque[Future[Batch]] = deque()
    while queue or cutter.left:
        workers = count_workers()
        running = [future for future in queue if not future.done()]
        while cutter.left and len(running) < _RUNNING * workers and len(queue) < _HELD * workers:
            queue.append(submit(play_batch, pickled_plan, cutter.cut(workers)))
            running.append(queue[-1])
        if not queue[0].done():
            wait(running, timeout=1, return_when=FIRST_COMPLETED)
        while queue and queue[0].done():
            batch = queue.popleft().result()
            cutter.learn(batch)
            yield batch


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block is done, so that nothing is left half updated."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if pressed:
        handler(signal.SIGINT, None)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Processes started in the block inherit its mask, so Ctrl-C cannot break their start-up."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing.resource_tracker import ensure_running

    from loky.backend.resource_tracker import ensure_running as ensure_loky_running

    # Starting either of these may clear the mask.
    ensure_running()
    ensure_loky_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """Ctrl-C is for the parent to handle, and standard output is for its results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
