"""Saved games, and the way in which they and examples write moves."""

from rulekit.saves.saved_game import SavedGame

__all__ = ["SavedGame"]
