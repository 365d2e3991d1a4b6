"""Bots. A bot is a callable `(view, chance)` that returns a move, its text or its id."""

from rulekit.bots.seating import Bot, SeatedBot, play_out, seat_bots
from rulekit.bots.simple import Dice, advised, random

__all__ = ["Bot", "Dice", "SeatedBot", "advised", "play_out", "random", "seat_bots"]
