"""A game in the terminal from start to finish: whose turn it is, and who may look."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import typer
from rich.text import Text

from rulekit.bots import SeatedBot
from rulekit.cli.saving import HUMAN, command_for
from rulekit.cli.terminal.autosave import Autosave
from rulekit.cli.terminal.board import draw_board
from rulekit.cli.terminal.commentator import title_of
from rulekit.cli.terminal.example import write_example
from rulekit.cli.terminal.keyboard import Gone, Keyboard, Leaving, noticing_hangups
from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.cli.terminal.turn import Command, StartOver, Turn
from rulekit.cli.terminal.undo import Decision, Interrupted, all_agree
from rulekit.errors import RulekitError
from rulekit.game import Events, Move, State
from rulekit.hints import Hints
from rulekit.live import DECLINE, LiveBot, is_secret_invitation, is_unseen, news_for, whole_move
from rulekit.narrate import narrate
from rulekit.narrate.lines import NEW_DEAL
from rulekit.narrate.outcome import tell_outcome
from rulekit.narrate.wording import Wording
from rulekit.saves import SavedGame
from rulekit.saves.move_log import can_only_decline, read_entry

_MOVES_IN_LOG = 20
_MOVES_RECALLED = 6
# After this many bots' moves in a row, they stop pausing.
_MOVES_PACED = 12
# The screen, and what has scrolled off it.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"


class Session:
    """`watcher` is the seat whose secrets may be on the screen; None while everyone is looking."""

    def __init__(
        self,
        start: SavedGame,
        seating: Sequence[str],
        bots: Sequence[SeatedBot],
        *,
        save: Path | None,
        resumed: Path | None,
        delay: float,
    ) -> None:
        start = start.made_patient()
        self.game = start.game
        self.bots = [LiveBot(bot) for bot in bots]
        self.delay = delay
        self.people = [seat for seat, name in enumerate(seating) if name == HUMAN]
        self.watcher = self.people[0] if len(self.people) == 1 else None
        self.screen = Screen(self.game.program)
        self.keyboard = Keyboard()
        self.autosave = Autosave(start, seating, save, resumed)
        self.state = start.start()
        # The moves that every seat saw.
        self.history: list[Events] = [self.state.opening]
        self.decisions: list[Decision] = []
        self.hints = Hints()
        for number, (state, _, events) in enumerate(start.replay()):
            seat = read_entry(self.state, start.moves[number])[0]
            if seat is not None and self._is_asked(seat):
                self.decisions.append(Decision(seat, self.state, number, len(self.history)))
            if not is_unseen(self.state, state, events):
                self.history.append(events)
            self.state = state
        # How much of the history each person has been told.
        self.told = dict.fromkeys(self.people, max(0, len(self.history) - _MOVES_RECALLED))

    def play(self) -> None:
        """Plays to the end, or until the players leave. However it stops, the game is not lost."""
        with noticing_hangups():
            try:
                self._play_or_fail()
            except Gone as gone:
                self.autosave.keep()
                with suppress(OSError):
                    self.autosave.tell(self.screen, over=self.state.over)
                raise typer.Exit(gone.status) from None
        self.autosave.tell(self.screen, over=self.state.over)

    def _play_or_fail(self) -> None:
        try:
            self._play_or_leave()
        except Exception as error:
            self.autosave.keep()
            if isinstance(error, RulekitError) and self.autosave.path:
                error.add_note(
                    f"The game so far is saved: {command_for('play', self.autosave.path)}"
                )
            raise

    def _play_or_leave(self) -> None:
        try:
            self._welcome()
            self._play_on()
            self.autosave.keep_if_asked()
            self._finish()
        except KeyboardInterrupt:
            self.screen.blank()
            self._leave(can_answer=self.keyboard.interactive)
        except Leaving as leaving:
            self._leave(can_answer=leaving.can_answer)

    def _welcome(self) -> None:
        screen = self.screen
        screen.say(title_of(self.game), "bold")
        if self.game.about:
            screen.say(self.game.about.strip())
        who = Wording(screen.program, screen.names).players(self.people)
        lead = "You are " if len(self.people) == 1 else "At this keyboard: "
        screen.say(Text.assemble(lead, screen.style.pieces(who), ". Type help at any prompt."))
        self._catch_up()

    def _play_on(self) -> None:
        unbroken = 0
        while (seat := self.state.player) is not None:
            if seat not in self.people:
                move = self._bots_move(seat, paced=unbroken < _MOVES_PACED)
                unbroken += move != DECLINE
            elif not self._is_asked(seat):
                move = DECLINE
            else:
                self.autosave.keep_if_asked()
                try:
                    move, unbroken = self._ask(seat), 0
                except Interrupted:
                    continue
                sizes = len(self.autosave.moves), len(self.history)
                self.decisions.append(Decision(seat, self.state.copy(), *sizes))
            before = self.state.copy()
            events = self.state.apply(move)
            self.autosave.moves.append(move)
            self.hints.note(seat, move)
            if not is_unseen(before, self.state, events):
                self.history.append(events)
            if len(self.people) == 1 or self.watcher == seat:
                self._catch_up()

    def _is_asked(self, seat: int) -> bool:
        """People who share the keyboard are all asked, or being passed over would tell."""
        if seat not in self.people:
            return False
        return len(self.people) > 1 or not can_only_decline(self.state.view(seat))

    def _bots_move(self, seat: int, *, paced: bool) -> str:
        """A decline takes no time, or always the same for a bot that thinks."""
        bot, began = self.bots[seat], time.monotonic()
        move = bot.move(self.state.copy(), self.delay)
        if bot.thinks and is_secret_invitation(self.state):
            time.sleep(max(0, began + self.delay - time.monotonic()))
        elif paced and move != DECLINE:
            time.sleep(self.delay)
        return move

    def _ask(self, seat: int) -> str:
        if self.watcher != seat:
            self._hand_over(seat)
        self._catch_up()
        commands: dict[str, Command] = {
            "log": self._log,
            "undo": lambda _: self._undo(seat),
            "example": self._example,
            "save": self._save,
            "quit": self._quit,
        }

        def choose(state: State) -> Move:
            return Turn(state.view(seat), self.screen, commands, self.hints).choose(self.keyboard)

        while True:
            with suppress(StartOver):
                return whole_move(self.state, seat, choose)

    def _hand_over(self, seat: int) -> None:
        """Wipe one person's cards away before the next looks, after showing what all have seen."""
        screen = self.screen
        previous, self.watcher = self.watcher, None
        if previous is not None:
            self._wipe()
            self._tell(self.history[max(0, self.told[previous] - 1) :][-_MOVES_IN_LOG:])
        screen.blank()
        name = screen.style.seat(seat, screen.names[seat])
        screen.heading(Text.assemble(("Pass the keyboard to ", "bold"), name))
        answer = self.keyboard.ask(f"{screen.names[seat]}, press Enter when only you can see> ")
        if answer.casefold() in ("quit", "exit"):
            self._quit("")
        if answer.casefold() == "undo":
            # Whoever moved last has yet to let go of the keyboard.
            self._undo(self.decisions[-1].seat if self.decisions else seat)
            raise Interrupted
        self._wipe()
        self.watcher = seat

    def _wipe(self) -> None:
        console = self.screen.console
        if console.is_terminal:
            console.file.write("\n" * console.height if console.is_dumb_terminal else _WIPE)

    def _catch_up(self) -> None:
        if self.watcher is not None:
            self._tell(self.history[self.told[self.watcher] :])
            self.told[self.watcher] = len(self.history)

    def _tell(self, history: Sequence[Events]) -> None:
        screen, seat = self.screen, self.watcher
        for events in history:
            lines = narrate(news_for(events, seat), screen.program, screen.names, seat)
            # The table that comes next has the phase in its own heading.
            table_follows = events is self.history[-1] and self.state.player == seat
            untold = ("result", "heading") if table_follows else ("result",)
            screen.commentary(line for line in lines if line.role not in untold or line == NEW_DEAL)

    def _finish(self) -> None:
        screen, state = self.screen, self.state
        if len(self.people) > 1:
            untold = min(self.told.values())
            self.watcher = None
            self._wipe()
            self._tell(self.history[untold:][-_MOVES_IN_LOG:])
        screen.blank()
        screen.heading(text(f"{self.game.name}: the end", "bold"))
        if self.watcher is not None:
            screen.print(*draw_board(Scene.of(state.view(self.watcher)), screen), Text())
        wording = Wording(screen.program, screen.names, self.watcher)
        screen.commentary(tell_outcome(state.finished, state.scores, state.winners, wording))
        # The seed gives away every hidden card, so it is told last.
        dealt = self.autosave.start.position is None
        again = "be dealt these cards again" if dealt else "have the same luck from this start"
        screen.say(f"To {again}: --seed {state.seed}", "dim")
        if self.autosave.path is not None:
            self.autosave.keep()

    def _leave(self, *, can_answer: bool) -> None:
        if can_answer and not self.autosave.automatic:
            self.autosave.offer(self.keyboard)
        else:
            self.autosave.keep()

    def _log(self, _: str) -> None:
        self._tell(self.history[-_MOVES_IN_LOG:])

    def _undo(self, seat: int) -> None:
        """Goes back to the seat's last decision, if the others agree. Raises Interrupted."""
        screen, own = self.screen, [each for each in self.decisions if each.seat == seat]
        if not own:
            screen.say("There is no move of yours to take back.", "bright_red")
            return
        back = own[-1]
        if others := [screen.names[other] for other in self.people if other != seat]:
            self.watcher = None
            self._wipe()
            screen.say(f"{screen.names[seat]} asks to take back their last move.", "bold")
            self._tell(self.history[back.history :][-_MOVES_IN_LOG:])
            screen.say("All of this would be undone, but what has been seen stays seen.", "dim")
            if not all_agree(self.keyboard, others):
                screen.say("Nothing is taken back.")
                raise Interrupted
        else:
            screen.say(
                f"`{self.autosave.moves[back.moves]}` is taken back, with all that followed."
            )
        self.state, self.hints = back.state.copy(), Hints()
        del self.autosave.moves[back.moves :], self.history[back.history :]
        self.decisions = [each for each in self.decisions if each.moves < back.moves]
        self.told = {person: min(told, back.history) for person, told in self.told.items()}
        raise Interrupted

    def _example(self, typed: str) -> None:
        write_example(self.autosave.saved_game(), typed, self.screen, alone=len(self.people) == 1)

    def _save(self, typed: str) -> None:
        if self.autosave.save_as(typed):
            self.autosave.tell(self.screen, over=False)

    def _quit(self, _: str) -> None:
        raise Leaving(can_answer=True)
