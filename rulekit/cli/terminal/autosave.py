"""Saves a game that people are playing, so that it is never lost."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rulekit.cli.common import report_error
from rulekit.cli.saving import check_save_path, command_for, keep, unused_path
from rulekit.cli.terminal.keyboard import Keyboard, Leaving
from rulekit.cli.terminal.screen import Screen
from rulekit.errors import SavedGameError, UsageError
from rulekit.saves import SavedGame


class Autosave:
    """Holds the moves so far. `path` is the game's own file, once it has one."""

    def __init__(
        self, start: SavedGame, seating: Sequence[str], save: Path | None, resumed: Path | None
    ) -> None:
        self.start = start
        self.seating = list(seating)
        self.moves = list(start.moves)
        self.path = save or resumed
        self.automatic = save is not None
        self.moves_saved = list(self.moves) if resumed and not save else None

    @property
    def unsaved(self) -> bool:
        return self.moves_saved != self.moves

    def keep(self) -> None:
        """Save to the game's own file, or else wherever possible. Raises SavedGameError."""
        if self.unsaved:
            self.path = keep(self.saved_game(), self.path)
            self.moves_saved = list(self.moves)

    def keep_if_asked(self) -> None:
        if self.automatic:
            self.keep()

    def save_as(self, typed: str) -> bool:
        """Save to a file that a person named, or say why not. No name means the usual file."""
        name = os.path.expanduser(typed.strip("'\""))
        path = Path(name) if name else self._usual_path()
        try:
            check_save_path(path, self.path)
            self.saved_game().write(path)
        except (UsageError, SavedGameError) as error:
            report_error(error)
            return False
        self.path, self.moves_saved = path, list(self.moves)
        return True

    def offer(self, keyboard: Keyboard) -> None:
        """Ask whether to save. Anything but a plain no keeps the game."""
        try:
            while self.unsaved:
                answer = keyboard.ask(f"Save the game as {self._usual_path()}? [Y/n/other file] ")
                if answer.casefold() in ("n", "no"):
                    return
                self.save_as("" if answer.casefold() in ("y", "yes") else answer)
        except KeyboardInterrupt:
            print()
            self.keep()
        except Leaving:
            self.keep()

    def tell(self, screen: Screen, *, over: bool) -> None:
        if self.path is not None and not self.unsaved:
            what, verb = ("see it again", "replay") if over else ("resume it", "play")
            screen.say(f"The game is saved. To {what}: {command_for(verb, self.path)}")

    def _usual_path(self) -> Path:
        return self.path or unused_path(self.start.game.name)

    def saved_game(self) -> SavedGame:
        return replace(self.start, moves=list(self.moves), seats=self.seating)
