"""A whole game as a commentary, for `run` and `replay`."""

import time
from collections import Counter
from itertools import pairwise

from rulekit.cli.terminal.board import draw_board
from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.game import Event, Events, Game, State
from rulekit.narrate import Line, narrate
from rulekit.narrate.english import counted
from rulekit.narrate.outcome import tell_outcome
from rulekit.narrate.wording import Wording

_TIMES_AN_EFFECT_IS_EXPLAINED = 3


def title_of(game: Game) -> str:
    """The game's name, its player count and the options that were changed."""
    changed = [
        f"{name}={str(value).lower() if isinstance(value, bool) else value}"
        for name, value in game.changed_options.items()
    ]
    return ", ".join([game.name, counted(game.players, "player"), *changed])


class Commentator:
    """Tells everything, or with a `seat` only what that seat sees."""

    def __init__(
        self, game: Game, seat: int | None, *, quiet: bool, table: bool, delay: float
    ) -> None:
        self.screen = Screen(game.program)
        self.seat = seat
        self.quiet = quiet
        self.table = table
        self.delay = delay
        self.explained: Counter[Line] = Counter()
        # What has happened since the table was last due.
        self.unshown: list[Event] = []

    def begin(self, state: State) -> None:
        game = state.game
        self.screen.say(f"{title_of(game)}, seed {state.seed}", "bold")
        if self.quiet:
            return
        if game.about:
            self.screen.say(game.about.strip(), "dim")
        self.screen.commentary(self._lines(self._seen(state.opening)))
        self._draw(state)

    def move(self, state: State, events: Events) -> None:
        """`state` is the one after the move."""
        if self.quiet:
            return
        seen = self._seen(events)
        # Answers that were given together are all made now, each as a move with its own number.
        starts = [index for index, event in enumerate(seen) if event.kind == "action"][1:]
        for number, (start, end) in enumerate(pairwise([0, *starts, None]), -len(starts)):
            self.screen.commentary(self._lines(seen[start:end]), state.moves_made + number)
        self.unshown += seen
        # A table or a delay for each decline would tell who could have answered.
        inviting = state.question and state.question.manner == "invite"
        if inviting or all(event.kind == "choose" for event in self.unshown):
            return
        if not state.over and (self.table or any(event.kind == "deal" for event in self.unshown)):
            self._draw(state)
        self.unshown.clear()
        time.sleep(self.delay)

    def end(self, state: State) -> None:
        screen = self.screen
        moves = counted(state.moves_made, "move")
        if not self.quiet:
            screen.blank()
            screen.heading(text(f"After {moves}", "bold"))
            screen.print(*draw_board(self._scene(state), screen))
            screen.blank()
        if not state.over:
            screen.say(f"The game is not over after {moves}.", "bold")
            return
        wording = Wording(screen.program, screen.names)
        screen.commentary(tell_outcome(state.finished, state.scores, state.winners, wording))

    def _seen(self, events: Events) -> list[Event]:
        return list(events) if self.seat is None else events.seen_by(self.seat)

    def _lines(self, seen: list[Event]) -> list[Line]:
        lines = narrate(seen, self.screen.program, self.screen.names)
        self.explained.update(line for line in lines if line.role == "effect")
        return [
            line
            for line in lines
            if line.role != "result" and self.explained[line] <= _TIMES_AN_EFFECT_IS_EXPLAINED
        ]

    def _scene(self, state: State) -> Scene:
        return Scene.of_all(state) if self.seat is None else Scene.of(state.view(self.seat))

    def _draw(self, state: State) -> None:
        self.screen.blank()
        self.screen.print(*draw_board(self._scene(state), self.screen))
        self.screen.blank()
