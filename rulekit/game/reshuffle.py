"""One of the many ways in which the cards of a position might lie."""

from collections.abc import Mapping
from typing import Any

from rulekit.engine.labels import quoted, read_int
from rulekit.errors import UsageError
from rulekit.game.game import Game
from rulekit.game.state import State
from rulekit.program.chance import RESHUFFLE_STREAM, stream_start

UNLISTED = "unlisted"


def reshuffling_seat(reshuffle: object, players: int) -> int | None:
    """The seat whose unseen cards are to be dealt again, or None for just the unlisted ones."""
    seat = read_int(reshuffle)
    if reshuffle != UNLISTED and seat not in range(players):
        raise UsageError(
            f"reshuffle takes `{UNLISTED}` or a seat from 0 to {players - 1}, "
            f"not {quoted(reshuffle)}"
        )
    return seat


def reshuffled(game: Game, position: Mapping[str, Any], seat: int | None, seed: int) -> State:
    """The position with its unlisted cards shuffled, and then all that `seat` has not seen.

    It draws on a stream of its own, so that a game may go on from it with the same seed.
    """
    own_seed = stream_start(seed, RESHUFFLE_STREAM)
    state = game.new(own_seed, position)
    return state if seat is None else state.view(seat).sample(own_seed + 1)
