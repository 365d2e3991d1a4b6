"""The information state tensor: a row for each point in the game so far, the newest first."""

from collections.abc import Iterator, Sequence

import numpy as np

from rulekit.adapters.encoding import Encoder, Tensor
from rulekit.adapters.openspiel.game_length import longest_game
from rulekit.engine.events import Acted, Chose, Flipped, Moved, Shown
from rulekit.engine.labels import face_of
from rulekit.errors import UsageError
from rulekit.game import Event, Game, View
from rulekit.program.machine import Action

# A game has the tensor unasked if all of its longest game fits in this many numbers.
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
        whole = longest_game(game.program) + 1
        unasked = whole if whole * self.width <= _MODEST_SIZE else 0
        self.count = history + 1 if history else unasked
        self._candidates: dict[tuple[str, str, tuple[str | None, ...], bool], list[int]] = {}

    def row(self, view: View, events: Sequence[Event], phase: str) -> Tensor:
        """`events` led to `view`, from a move made in `phase`."""
        row = np.zeros(self.width, np.float32)
        row[: self._moves] = self._encoder.encode(view)
        moves = row[self._moves :]
        for event in events:
            if isinstance(event, Acted):
                for ids in self._moves_like(phase, event):
                    moves[ids] = np.maximum(moves[ids], 1)
            elif isinstance(event, Chose):
                # Others' answers may share the row, and the seat must recall which was its own.
                moves[self._ids_like(phase, event.action, event.arguments, any_twin=False)] = 2
            elif isinstance(event, Moved | Flipped | Shown):
                row[[self._faces[card] for card in event.cards if card is not None]] = 1
        return row

    def split(self, rows: Tensor) -> dict[str, Tensor]:
        return {
            "views": rows[:, : self._moves],
            "moves": rows[:, self._moves : self._cards],
            "cards": rows[:, self._cards :],
        }

    def _actions(self, phase: str, name: str) -> list[Action]:
        """The phase's action of that name, or else the answers. A set has picks and `done`."""
        program = self._game.program
        own = next(each.actions for each in program.phases if each.name == phase)
        questions = program.pauses.questions if program.pauses else ()
        answers = (action for question in questions for action in question.actions)
        return [a for a in own if a.name == name] or [a for a in answers if a.name == name]

    def _moves_like(self, phase: str, seen: Acted) -> Iterator[list[int]]:
        """The ids of the move or, for a set, of each of its picks and of `done`."""
        written = self._actions(phase, seen.action)[0].written
        if not (written and written.picks_a_set):
            yield self._ids_like(phase, seen.action, seen.arguments)
            return
        count = len(written.parameters) - 1
        for end in (*((card, "...") for card in seen.arguments[count:]), ("done",)):
            yield self._ids_like(phase, seen.action, (*seen.arguments[:count], *end))

    def _ids_like(
        self, phase: str, name: str, arguments: tuple[str | None, ...], any_twin: bool = True
    ) -> list[int]:
        """The ids of the moves that look like this, with whatever is hidden left open."""
        key = phase, name, arguments, any_twin
        if key not in self._candidates:
            ranges = {
                range(a.first_id, a.first_id + a.id_count) for a in self._actions(phase, name)
            }
            self._candidates[key] = [
                move.id
                for ids in ranges
                for move in map(self._game.move, ids)
                if len(move.arguments) == len(arguments)
                and all(
                    a in (None, b) or (any_twin and a == face_of(b))
                    for a, b in zip(arguments, move.arguments, strict=True)
                )
            ]
        return self._candidates[key]
