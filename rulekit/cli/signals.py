"""Lets a command finish its files when it is told to end, or when its terminal is closed."""

import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from typing import Any


@contextmanager
def ending_as_on_ctrl_c() -> Iterator[None]:
    """SIGTERM and SIGHUP raise KeyboardInterrupt, unless they are ignored, as under `nohup`."""
    # `timeout` and shells send theirs twice, and the second must not break off the clearing up.
    first = iter([True])

    def interrupt(*_: object) -> None:
        if next(first, False):
            raise KeyboardInterrupt

    with ExitStack() as stack:
        if os.name == "posix" and threading.current_thread() is threading.main_thread():
            for number in signal.SIGTERM, signal.SIGHUP:
                if signal.getsignal(number) is signal.SIG_DFL:
                    stack.callback(signal.signal, number, signal.signal(number, interrupt))
            if sys.stderr is sys.__stderr__:
                stack.enter_context(redirect_stderr(_expendable_stderr()))
        yield


def _expendable_stderr() -> io.TextIOWrapper:
    """A closed terminal fails every write, and a progress bar must not take the results with it."""

    class Expendable(io.FileIO):
        def write(self, data: Any, /) -> int:
            try:
                return super().write(data)
            except OSError:
                return len(data)

    raw = io.BufferedWriter(Expendable(2, "w", closefd=False))
    return io.TextIOWrapper(raw, sys.stderr.encoding, sys.stderr.errors, line_buffering=True)
