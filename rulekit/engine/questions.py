"""What a paused move asks, read from the cells of a state or of a view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulekit.program import Program
from rulekit.program.pauses import Manner


@dataclass(frozen=True, slots=True)
class OpenQuestion:
    """`players` are all who are asked, in order, whether or not they can answer or already have.

    `manner` is `ask`, `together` or `invite`, and `mover` has the turn.
    """

    manner: Manner
    mover: int
    players: tuple[int, ...]
    answers: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        lists = {"players": list(self.players), "answers": list(self.answers)}
        return {"manner": self.manner, "mover": self.mover, **lists}


def answer_names(program: Program, question: int) -> tuple[str, ...]:
    """In the order that the author wrote them."""
    assert program.pauses
    return tuple(dict.fromkeys(program.pauses.questions[question].name.split(" or ")))


def open_question(program: Program, cells: Sequence[int]) -> OpenQuestion | None:
    if not program.pauses or not (number := cells[program.pauses.control.question]):
        return None
    control, question = program.pauses.control, program.pauses.questions[number - 1]
    players = tuple(cells[cell] - 1 for cell in control.asked if cells[cell])
    answers = answer_names(program, number - 1)
    return OpenQuestion(question.manner, cells[control.mover], players, answers)
