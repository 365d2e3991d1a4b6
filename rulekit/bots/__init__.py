"""Bots. A bot is a callable `(view, chance)` that returns a move, its text or its id."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rulekit.bots.seating import Bot, SeatedBot, play_out, seat_bots
from rulekit.bots.simple import Dice, advised, random

if TYPE_CHECKING:
    from rulekit.bots import search
    from rulekit.bots.playouts import Rollouts, rollouts

__all__ = [
    "Bot", "Dice", "Rollouts", "SeatedBot", "advised", "play_out", "random", "rollouts", "search",
    "seat_bots",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """These need the compiler and NumPy, which most commands never load."""
    if name == "search":
        return import_module("rulekit.bots.search")
    if name in ("Rollouts", "rollouts"):
        return getattr(import_module("rulekit.bots.playouts"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
