"""Moves, and their fixed ids."""

from threading import Lock
from typing import Any, NoReturn, final
from weakref import WeakValueDictionary

from rulekit.engine.labels import Labels
from rulekit.program import Program
from rulekit.program.machine import Action


@final
class Move:
    """An action with its arguments, as texts. `str(move)` is how it is typed: `play 9 2`.

    Equal moves are one object, also after pickling, so comparing and hashing cost next to nothing.
    """

    __slots__ = ("__weakref__", "action", "arguments", "id")
    id: int
    action: str
    arguments: tuple[str, ...]

    def __new__(cls, id: int, action: str, arguments: tuple[str, ...]) -> "Move":
        with _INTERNING:
            move = _INTERNED.get((id, action, arguments))
            if move is None:
                move = _INTERNED[id, action, arguments] = object.__new__(cls)
                for name, value in (("id", id), ("action", action), ("arguments", arguments)):
                    object.__setattr__(move, name, value)
        return move

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.id, self.action, self.arguments)

    def __str__(self) -> str:
        return " ".join((self.action, *self.arguments))

    def __repr__(self) -> str:
        return f"<Move {self.id}: {self}>"


_INTERNED: WeakValueDictionary[tuple[int, str, tuple[str, ...]], Move] = WeakValueDictionary()
_INTERNING = Lock()


class MoveTable(dict[int, Move]):
    """A program's moves by id, each made when it is first needed."""

    def __init__(self, program: Program, labels: Labels) -> None:
        self._labels = labels
        # Copies of an answer share their ids. This has one of them, which serves for texts.
        self.actions: list[Action] = []
        for _, action in sorted({each.first_id: each for each in program.actions}.items()):
            self.actions += [action] * action.id_count

    def __missing__(self, move_id: int) -> Move:
        action = self.actions[move_id]
        pairs = zip(action.parameters, action.arguments(move_id), strict=True)
        texts = tuple(self._labels.text(parameter.kind, value) for parameter, value in pairs)
        move = self[move_id] = Move(
            move_id, action.name, (*texts, action.suffix) if action.suffix else texts
        )
        return move
