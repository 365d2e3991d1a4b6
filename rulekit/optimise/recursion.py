"""Room on Python's stack for code that takes several frames for each level of an expression."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_EXTRA_FRAMES = 10_000
_LOCK = RLock()


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """The limit belongs to the whole process, so it lets in one thread at a time."""
    with _LOCK:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _EXTRA_FRAMES)
        try:
            yield
        finally:
            sys.setrecursionlimit(limit)
