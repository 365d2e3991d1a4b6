"""The `search` bot: it determinizes the unseen cards, and compares moves by rollouts.

This package can itself be called, as `random` and `advised` can.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from rulekit.bots.search.bot import SearchBot, search_bot
from rulekit.bots.simple import Dice
from rulekit.game import Move, View

__all__ = ["SearchBot", "search_bot"]


class _Callable(ModuleType):
    def __call__(self, view: View, chance: Dice, budget: int | str | None = None) -> Move:
        """One move of a new bot, with a budget such as 500 or `10ms`. Raises BotError."""
        return search_bot(view.game, None if budget is None else str(budget))(view, chance)

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)


sys.modules[__name__].__class__ = _Callable
