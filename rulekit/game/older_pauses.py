"""The hidden cells of a pickle from a release that told some arguments which are now secret.

A secret value has one more cell, for who knows it, so every later cell has moved.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulekit.check.compiler import compile_program
from rulekit.errors import UsageError
from rulekit.lower import lower

if TYPE_CHECKING:
    from rulekit.game.game import Game


def in_present_order(game: Game, hidden: list[int]) -> list[int]:
    """A state's or a view's. It checks the rules again unless they fit. Raises UsageError."""
    cells = game.program.hidden_cells
    if len(hidden) == len(cells):
        return hidden
    then = compile_program(game.rules, game.players, game.changed_options, lower, as_released=True)
    values = dict(zip((cell.name for cell in then.hidden_cells), hidden, strict=False))
    changed = values.keys() ^ {cell.name for cell in cells}
    fits = len(hidden) == len(then.hidden_cells) and all(n.endswith(".known") for n in changed)
    if values["stage"] and not fits:
        raise UsageError(f"this pickle has a paused move that does not fit {game.name}")
    # What all were told stays known until the move ends.
    watchers = game.tables.visibility.everyone if values["stage"] else 0
    return [values.get(cell.name, watchers) for cell in cells]
