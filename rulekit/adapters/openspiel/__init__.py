"""Any game as an OpenSpiel game. Importing this registers the name `rulekit` with OpenSpiel."""

from rulekit.errors import MissingExtra

try:
    import pyspiel
except ImportError as error:
    raise MissingExtra("The OpenSpiel game", "openspiel") from error

from rulekit.adapters.openspiel.spiel_game import REGISTERED_TYPE, SpielGame, to_openspiel

__all__ = ["to_openspiel"]

pyspiel.register_game(REGISTERED_TYPE, SpielGame)
