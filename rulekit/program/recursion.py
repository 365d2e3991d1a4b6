"""Room on Python's stack for code that takes several frames for each level of an expression."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_EXTRA_FRAMES = 10_000
_LOCK = RLock()
_users = _usual_limit = 0


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """The limit belongs to the whole process: the first thread in raises it, the last restores."""
    global _users, _usual_limit
    with _LOCK:
        if not _users:
            _usual_limit = sys.getrecursionlimit()
            sys.setrecursionlimit(_usual_limit + _EXTRA_FRAMES)
        _users += 1
    try:
        yield
    finally:
        with _LOCK:
            _users -= 1
            if not _users:
                sys.setrecursionlimit(_usual_limit)
