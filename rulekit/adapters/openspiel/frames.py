"""The information state tensor: a row for each point in the game so far, the newest first."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rulekit.adapters.encoding import Encoder, Tensor
from rulekit.engine.events import Acted, Moved, Shown
from rulekit.errors import UsageError
from rulekit.game import Event, Game, View

# A game has the tensor unasked if all of its `max_moves` fit in this many numbers.
_MODEST_SIZE = 1 << 16
_LARGEST_SIZE = 1 << 24


class Frames:
    """Writes the rows of one game. It reads only views and masked events, so it cannot leak.

    A row is a seat's view, the move that led to it and the cards seen on the way. There are `count`
    of them, for the deal and `history` moves; none, if the game is too long and `history` is 0.
    """

    def __init__(self, game: Game, encoder: Encoder, history: int) -> None:
        self._game, self._encoder = game, encoder
        faces = game.program.deck.faces
        self._moves = encoder.size
        self._cards = self._moves + game.move_count
        self._faces = {face.text: self._cards + index for index, face in enumerate(faces)}
        self.width = self._cards + len(faces)
        most = _LARGEST_SIZE // self.width - 1
        if not 0 <= history <= most:
            raise UsageError(f"this game's history is from 0 to {most:,} moves, not {history}")
        whole = game.program.ending.max_moves + 1
        unasked = whole if whole * self.width <= _MODEST_SIZE else 0
        self.count = history + 1 if history else unasked
        self._candidates: dict[tuple[str, str, tuple[str | None, ...]], list[int]] = {}

    def row(self, view: View, events: Sequence[Event], phase: str) -> Tensor:
        """`events` led to `view`, from a move made in `phase`."""
        row = np.zeros(self.width, np.float32)
        row[: self._moves] = self._encoder.encode(view)
        for event in events:
            if isinstance(event, Acted):
                row[self._moves :][self._moves_like(phase, event)] = 1
            elif isinstance(event, Moved | Shown):
                row[[self._faces[card] for card in event.cards if card is not None]] = 1
        return row

    def split(self, rows: Tensor) -> dict[str, Tensor]:
        return {
            "views": rows[:, : self._moves],
            "moves": rows[:, self._moves : self._cards],
            "cards": rows[:, self._cards :],
        }

    @cached_property
    def _ids(self) -> dict[tuple[str, str], range]:
        return {
            (phase.name, action.name): range(action.first_id, action.first_id + action.id_count)
            for phase in self._game.program.phases
            for action in phase.actions
        }

    def _moves_like(self, phase: str, seen: Acted) -> list[int]:
        """The ids of the moves that look like this, with whatever is hidden left open."""
        key = phase, seen.action, seen.arguments
        if key not in self._candidates:
            self._candidates[key] = [
                move.id
                for move in map(self._game.move, self._ids[phase, seen.action])
                if all(a in (None, b) for a, b in zip(seen.arguments, move.arguments, strict=True))
            ]
        return self._candidates[key]
