"""Loading a game, playing it, and what each seat sees of it."""

from rulekit.engine.events import Event, Value
from rulekit.engine.moves import Move
from rulekit.game.events import Events
from rulekit.game.game import Game
from rulekit.game.loading import from_bundle, load, validate
from rulekit.game.state import State
from rulekit.game.view import View
from rulekit.game.view_decoding import ZoneView

__all__ = [
    "Event",
    "Events",
    "Game",
    "Move",
    "State",
    "Value",
    "View",
    "ZoneView",
    "from_bundle",
    "load",
    "validate",
]
