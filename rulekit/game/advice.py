"""The advice for a state's moves, which is worked out only for those with usual amounts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulekit.engine.moves import Move

if TYPE_CHECKING:
    from rulekit.game.game import Game


def advice(game: Game, block: bytes, legal: list[Move], usual_only: bool) -> list[int]:
    """An int for each legal move, or each usual one. The others get 1 less than the worst of those.

    So the cost does not grow with a range, and the best advice is for what `advised` plays.
    """
    if not game.program.has_usual:
        return game.engine().advice(block, legal)
    usual = game.engine().usual(block, legal)
    given = game.engine().advice(block, usual)
    if usual_only:
        return given
    by_move, unusual = dict(zip(usual, given, strict=True)), min(given) - 1
    return [by_move.get(move, unusual) for move in legal]
