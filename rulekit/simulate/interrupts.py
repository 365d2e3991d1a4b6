"""Lets Ctrl-C and SIGTERM stop a run only where nothing is lost by it."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C and a handled SIGTERM, so that the block leaves nothing half updated."""
    stops = (signal.SIGINT, signal.SIGTERM) if _in_main_thread() else ()
    handlers = {int(stop): found for stop in stops if callable(found := signal.getsignal(stop))}
    caught: list[int] = []
    for stop in handlers:
        signal.signal(stop, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
    if caught:
        handlers[caught[0]](caught[0], None)


@contextmanager
def sigterm_as_interrupt() -> Iterator[None]:
    """`timeout` and job queues end a run with SIGTERM, which would lose its games."""
    if not _in_main_thread() or signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        yield
        return
    # `timeout` sends it twice, and the second must not break off the clearing up.
    first = iter([True])

    def interrupt(*_: object) -> None:
        if next(first, False):
            raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def interrupts_blocked() -> Iterator[None]:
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
