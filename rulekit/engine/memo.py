"""A dict that fills itself, whose hits cost no call."""

from collections.abc import Callable
from typing import Any


class Memo(dict[Any, Any]):
    """A table whose entries are worked out when first needed. When it is full, it starts again."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[Any], object], most: int | None = None) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: object) -> object:
        if len(self) == self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
