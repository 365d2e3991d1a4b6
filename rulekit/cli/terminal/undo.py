"""Taking moves back: how far, and who has a say."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulekit.cli.terminal.keyboard import Keyboard
from rulekit.game import State


class Interrupted(Exception):
    """The question that was being asked has to be begun again, from the state as it now is."""


@dataclass(frozen=True, slots=True)
class Decision:
    """Where a person was asked for a move, after so many `moves` and entries of the `history`."""

    seat: int
    state: State
    moves: int
    history: int


def all_agree(keyboard: Keyboard, names: Sequence[str]) -> bool:
    """Whoever takes a move back keeps what it showed them, so any other person may refuse."""
    answers = (keyboard.ask(f"{name}, do you agree? [y/N] ") for name in names)
    return all(answer.casefold() in ("y", "yes") for answer in answers)
