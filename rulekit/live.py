"""What the table and the terminal share so that people can play moves that pause.

Live games are patient: a secret invitation waits for all whom it names, able to answer or not.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from rulekit.bots import SeatedBot, seat_bots
from rulekit.engine.events import Declined
from rulekit.errors import RuleError
from rulekit.game import Event, Events, Move, State, View
from rulekit.program.machine import Action, Question
from rulekit.saves.move_log import can_only_decline, whole_set

DECLINE = "decline"
# The share of its time that a bot may think for. The rest covers falling back on the advice.
_THINKING_SHARE = 0.8


def is_invited(at: State | View) -> bool:
    """Whether an invitation is open, to anyone."""
    return at.question is not None and at.question.manner == "invite"


def is_secret_invitation(state: State) -> bool:
    """Whether an invitation is open, and who can answer it is a secret."""
    if not is_invited(state):
        return False
    question = state.view(0).decision
    return isinstance(question, Question) and question.secret


def is_unseen(before: State, after: State, events: Events) -> bool:
    """Whether a move left its question open, so that no other seat may learn of it."""
    return bool(before.question and after.question) and not events.seen_by(None)


def news_for(events: Events, seat: int | None) -> list[Event]:
    """What a seat saw, but for its own decline, which may have been made for it."""
    return [event for event in events.seen_by(seat) if not isinstance(event, Declined)]


def written_actions(view: View) -> dict[str, Action]:
    """The actions or answers that are being chosen among, as their author wrote them."""
    return {action.name: action.written or action for action in view.decision.actions}


def about_action(view: View, action: Action) -> str | None:
    # `decline` has no rule of its own.
    return action.when.text if action.is_decline else view.game.program.rules[action.rule].text


def whole_move(state: State, seat: int, choose: Callable[[State], Move]) -> str:
    """An actor's move. For a set, `choose` is asked for each pick, and `state` sees none."""
    while True:
        state = state.for_actor(seat)
        move = choose(state)
        if (whole := whole_set(state, seat, move)) is None:
            return str(move)
        try:
            state.apply(move)
        except RuleError:
            return whole  # Making it will raise the error again, where it can be reported.
        if not state.view(seat).picked:
            return whole


class LiveBot:
    """A bot whose speed does not tell whether it could answer a secret invitation."""

    def __init__(self, bot: SeatedBot) -> None:
        self.thinks = bot.name not in ("random", "advised")
        self._bot = bot
        self._busy = threading.Lock()

    def move(self, state: State, seconds: float) -> str:
        """Its whole move. Raises BotError or RuleError.

        At a secret invitation it follows the advice rather than take more than `seconds`, unless
        that is 0. The caller waits out the rest of that time.
        """
        seat = self._bot.seat
        if state.question and can_only_decline(state.view(seat)):
            return DECLINE
        if not (seconds and self.thinks and is_secret_invitation(state)):
            return self._think(state)
        result: Future[str] = Future()

        def run() -> None:
            try:
                result.set_result(self._think(state))
            except Exception as error:
                result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        with suppress(TimeoutError):
            return result.result(seconds * _THINKING_SHARE)
        advised = seat_bots("advised", state.game, state.moves_made)[seat]
        return whole_move(state, seat, advised.choose)

    def _think(self, state: State) -> str:
        # It may still be thinking about an invitation that it was late for.
        with self._busy:
            return whole_move(state, self._bot.seat, self._bot.choose)
