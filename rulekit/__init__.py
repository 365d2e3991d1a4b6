"""Describe a card game in one YAML file; check it, play it, test it and simulate it.

docs/python.md describes everything that is listed here.
"""

from typing import TYPE_CHECKING

from rulekit.diagnostics import Diagnostic
from rulekit.errors import (
    BotError,
    IllegalMove,
    MissingExtra,
    PositionError,
    Quote,
    Refusal,
    RuleError,
    RuleFileError,
    RulekitError,
    SavedGameError,
    SettingError,
    UsageError,
)

if TYPE_CHECKING:
    from rulekit.game import Event, Events, Game, Move, State, View, ZoneView, load, validate

__all__ = [
    "BotError",
    "Diagnostic",
    "Event",
    "Events",
    "Game",
    "IllegalMove",
    "MissingExtra",
    "Move",
    "PositionError",
    "Quote",
    "Refusal",
    "RuleError",
    "RuleFileError",
    "RulekitError",
    "SavedGameError",
    "SettingError",
    "State",
    "UsageError",
    "View",
    "ZoneView",
    "load",
    "validate",
]

if not TYPE_CHECKING:
    # The compiler and the engine load on first use, so that importing any module stays cheap.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'rulekit' has no attribute {name!r}")
        import importlib

        value = globals()[name] = getattr(importlib.import_module("rulekit.game"), name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})
