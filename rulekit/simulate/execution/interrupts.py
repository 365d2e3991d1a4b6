"""Defers Ctrl-C and other signals to the points where stopping a run loses nothing."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A terminal sends these to the workers too.
FROM_TERMINAL = (signal.SIGINT,) if sys.platform == "win32" else (signal.SIGINT, signal.SIGHUP)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Defers stop signals until the block ends, so that it leaves nothing half updated."""
    stops = (*FROM_TERMINAL, signal.SIGTERM) if _in_main_thread() else ()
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

    before = signal.pthread_sigmask(signal.SIG_BLOCK, FROM_TERMINAL)
    try:
        # These outlive a hang-up only by inheriting the mask. Starting either may unblock SIGINT.
        ensure_running()
        ensure_loky_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, FROM_TERMINAL)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
