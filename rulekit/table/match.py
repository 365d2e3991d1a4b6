"""One game at a table, and every message that tells a seat about it.

Messages are made from the seat's view and its masked events only, until the game is over. A
choice that leaves its question open changes nothing in any other seat's messages.
"""

import json
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from rulekit.bots import seat_bots
from rulekit.errors import IllegalMove, Refusal, SavedGameError, UsageError
from rulekit.game import Event, Events, Game, State, View, ZoneView
from rulekit.hints import Hints
from rulekit.live import DECLINE, LiveBot, about_action, is_unseen, news_for, written_actions
from rulekit.narrate import Line, narrate
from rulekit.saves import SavedGame
from rulekit.saves.move_log import apply_entry, can_only_decline, is_pick, log_entry, read_entry
from rulekit.table.gestures import gestures, standing_buttons
from rulekit.table.journal import Journal, JournalHeader, Seat
from rulekit.table.layout import Json, describe_board, describe_labels
from rulekit.table.refusals import nothing_fits
from rulekit.table.settings import STAND_IN, ServerSettings
from rulekit.table.sheets import ScoreSheet, since_last_turn
from rulekit.table.shown_cards import shown_fields
from rulekit.table.take_back import LastMoves

_REMEMBERED_MOVES = 150
_CHECKPOINT_EVERY = 100
_ANIMATED = ("action", "move", "show", "flip", "shuffle", "deal")
_IN_PIECES = Refusal("whole_set", "A set is sent whole, as one move.", None, "text")


def table_bots(seats: Sequence[Seat], game: Game, seed: int) -> list[LiveBot]:
    """Each seat's bot, or the one that would stand in for its person. Raises BotError."""
    return [LiveBot(bot) for bot in seat_bots([s.bot or STAND_IN for s in seats], game, seed)]


class Match:
    """`state` is replaced by each move and never changed, so other threads may read it.

    `chosen` has what each seat has chosen for the open question, which only that seat is told.
    """

    def __init__(self, header: JournalHeader, start: SavedGame, journal: Journal) -> None:
        """Deals. Raises RuleError, or BotError for a bot that cannot be found."""
        self.header = header
        self.game = start.game
        self.game.paced = True
        self.journal = journal
        self.state = start.start()
        self.moves: list[str] = []
        self.chosen: dict[int, str] = {}
        self.bots = table_bots(header.seats, self.game, start.seed)
        self.sheet = ScoreSheet(self.state)
        self.hints = Hints()
        self.last_moves = LastMoves()
        self._start = start
        self._names = [seat.name for seat in header.seats]
        self._recent: deque[Events] = deque([self.state.opening], _REMEMBERED_MOVES)
        self._checkpoints = [self.state.copy()]
        # How many `moves` there were at each step that every seat saw.
        self._steps = [0]

    @classmethod
    def resume(cls, header: JournalHeader, moves: Sequence[str], journal: Journal) -> "Match":
        """Plays a journal's moves again. Raises RulekitError if they are not a game."""
        match = cls(header, _start_of(header), journal)
        for entry in moves:
            state = match.state.copy()
            match._record(entry, state, apply_entry(state, entry))
        match.sheet.forget_old_news()
        return match

    @property
    def at(self) -> int:
        """How many steps every seat has seen. Unlike a count of the moves, it is no secret."""
        return len(self._steps) - 1

    def may_move(self, seat: int) -> bool:
        """Whether the seat has a choice to make."""
        if seat not in self.state.actors or seat in self.chosen:
            return False
        return not (self.state.question and can_only_decline(self.state.view(seat)))

    def play(self, seat: int, move: str) -> Events | None:
        """Make an actor's move and store it. It gives the events if every seat is to be told.

        After IllegalMove, RuleError or OSError nothing has changed.
        """
        state = self.state.copy()
        events = state.apply(move, seat=seat)
        made = self.game.parse_move(move, self.state.phase)
        if is_pick(state, made):
            raise IllegalMove(move, _IN_PIECES)
        entry, at = log_entry(self.state, made, seat), self.at
        self.journal.append(entry, replace(self.header, over=True) if state.over else None)
        self._record(entry, state, events)
        return events if self.at > at else None

    def hold_decline(self, seat: int) -> None:
        """Take away a seat's choice, but leave the invitation waiting for it."""
        self.chosen[seat] = DECLINE

    def why_it_stands(self, seat: int) -> str | None:
        """None if the seat may take back its last move."""
        alone = len(self.header.tokens) == 1
        return self.last_moves.refusal(seat, alone=alone, settled=self.header.settled)

    def take_back(self, seat: int) -> "Match":
        """The game without the seat's last move, stored in place of this one. It is played again.

        After UsageError or OSError nothing has changed.
        """
        if reason := self.why_it_stands(seat):
            raise UsageError(reason)
        header, moves = self.header, self.last_moves.without(seat, self.moves)
        if not self.last_moves.is_secret(seat):
            settled = min(len(moves), self.last_moves.others_last(seat))
            header = replace(header, taken_back=header.taken_back + 1, settled=settled)
        match = Match.resume(header, moves, self.journal)
        # A result that has been read is not shown again.
        match.sheet.unread &= self.sheet.unread
        match.sheet.awaited &= self.sheet.awaited
        self.journal.begin(header, moves)
        return match

    def amend(self, **changes: Any) -> None:
        """Stores changes to the header. Raises OSError, and then nothing has changed."""
        header = replace(self.header, **changes, over=self.state.over)
        self.journal.amend(header)
        self.header, self._names = header, [seat.name for seat in header.seats]

    def _record(self, entry: str, state: State, events: Events) -> None:
        seat, move = read_entry(self.state, entry)
        assert seat is not None
        before, self.state = self.state, state
        self.last_moves.record(len(self.moves), seat, move, before, state, events)
        self.moves.append(entry)
        self.hints.note(seat, move)
        if len(self.moves) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state.copy())
        if not is_unseen(before, state, events):
            self.chosen = {}
            self._recent.append(events)
            self._steps.append(len(self.moves))
            self.sheet.record(before, seat, events, state)
        elif not can_only_decline(before.view(seat)):
            self.chosen[seat] = move

    def welcome(self, seat: int) -> Json:
        """All that stays the same during the game, and the log so far."""
        links = [(n, s.token) for n, s in enumerate(self.header.seats) if s.token and not s.private]
        host = seat == self.header.host
        told = [self._told(news_for(events, seat), seat) for events in self._recent]
        return {
            "type": "table",
            "number": self.header.number,
            "seat": seat,
            "host": host,
            "seats": [{"name": s.name, "bot": s.bot} for s in self.header.seats],
            "invitations": [{"seat": n, "token": key} for n, key in links if host and n != seat],
            "log": [line for move in told for line in move["log"]],
            "log_is_whole": len(told) > self.at,
            "since": since_last_turn(told, seat),
            "sheet": self._sheet(seat),
            "wait": self.header.wait,
            "taken_back": self.header.taken_back,
            "recent": [
                event for move in told[-2 * self.game.players :] for event in move["events"]
            ],
            **describe_board(self.game.program, seat),
        }

    def frame(self, seat: int, events: Events | None = None) -> Json:
        """The table now, with the seat's moves and the `events` that led here."""
        view = self.state.view(seat)
        return {
            "type": "frame",
            "at": self.at,
            "view": self._labelled(view) | shown_fields(view),
            "gestures": gestures(view, seat) if self.may_move(seat) else [],
            "buttons": standing_buttons(view, self.may_move(seat)),
            "nothing_fits": nothing_fits(view),
            "take_back": self.why_it_stands(seat) is None,
            "chosen": self.chosen.get(seat),
            **({"sheet": self._sheet(seat)} if self.sheet.ends_with(events) else {}),
            **self._told([] if events is None else news_for(events, seat), seat),
        }

    def _told(self, seen: Sequence[Event], seat: int | None) -> Json:
        return {
            "events": [event.to_json() for event in seen if event.kind in _ANIMATED],
            "log": [line.to_json() for line in self._narrate(seat, seen)],
        }

    def _narrate(self, seat: int | None, seen: Sequence[Event]) -> list[Line]:
        return narrate(seen, self.game.program, self._names, seat, first=1)

    def _sheet(self, seat: int) -> Json:
        return self.sheet.told(seat, partial(self._narrate, seat), self._labelled)

    def _labelled(self, view: View) -> Json:
        return _picture(view) | {"labels": describe_labels(view, self._names)}

    def saved(self) -> Json:
        """Raises UsageError while the game is on, since the seed tells every card."""
        self.require_over()
        seats = [seat.bot or "human" for seat in self.header.seats]
        return replace(self._start, moves=self.moves, seats=seats, names=self._names).to_json()

    def result(self) -> Json:
        picture = _picture(self.state.view(0))
        return {key: picture[key] for key in ("finished", "winners", "scores")}

    def replay(self, seat: int | None, at: int) -> Json:
        """The table after `at` steps, all cards face up. Raises UsageError as `saved` does.

        `seat` is None for somebody who did not play in it.
        """
        self.require_over()
        if not 0 <= at <= self.at:
            raise UsageError(f"This game has {self.at} moves.")
        end = self._steps[at]
        start = max(0, end - 1) // _CHECKPOINT_EVERY
        state, events = self._checkpoints[start].copy(), None
        for entry in self.moves[start * _CHECKPOINT_EVERY : end]:
            events = apply_entry(state, entry)
        everything = state.position()["zones"].items()
        zones = {name: ZoneView(len(cards), cards).to_json() for name, cards in everything}
        view = {**self._labelled(state.view(seat or 0)), "zones": zones}
        return {"view": view, **self._told(list(events or ()), seat)}

    def require_over(self) -> None:
        if not self.state.over:
            raise UsageError("The game is not over yet.")


def begin(header: JournalHeader, start: SavedGame, journal: Journal) -> Match:
    """Deal a game and store it in `journal`. Raises RulekitError, with the journal as it was."""
    start = start.made_patient()
    match = Match(header, start, journal)
    wait = (header.wait or ServerSettings().wait) if start.game.program.pauses else None
    match.header = replace(header, start=start.to_json(), over=match.state.over, wait=wait)
    try:
        journal.begin(match.header)
    except OSError as error:
        raise SavedGameError(f"The table cannot be stored: {error.strerror}.") from None
    return match


def is_over(header: JournalHeader, moves: Sequence[str]) -> bool:
    """Replays a stored game, and keeps nothing of it. Raises RulekitError if it is no game."""
    return replace(_start_of(header), moves=moves).state().over


def _start_of(header: JournalHeader) -> SavedGame:
    seed = header.start.get("seed")
    if type(seed) is not int:
        raise SavedGameError("its seed is not a whole number")
    start = replace(_compiled(json.dumps(header.start | {"seed": 0})), seed=seed)
    if start.game.players != len(header.seats):
        raise SavedGameError("its seats do not fit its game")
    return start


@lru_cache(maxsize=64)
def _compiled(start: str) -> SavedGame:
    """Compiling is most of the cost of resuming, and many tables have the same rules."""
    return SavedGame.from_json(json.loads(start))


def _question(view: View) -> Json | None:
    if not (question := view.question):
        return None
    actions = written_actions(view)
    abouts = [about_action(view, actions[name]) for name in question.answers]
    return question.to_json() | {"about": " ".join(text.strip() for text in abouts if text)}


def _picture(view: View) -> Json:
    turned = {"face_up": view.face_up, "face_down": view.face_down}
    return {
        "phase": view.phase,
        "player": view.question.mover if view.question else view.player,
        "question": _question(view),
        "direction": view.direction,
        "turns": view.turns,
        "over": view.over,
        "finished": view.finished,
        "winners": view.winners,
        "scores": view.scores,
        "vars": view.vars,
        "zones": {name: zone.to_json() for name, zone in view.zones.items()},
    } | (turned if view.game.program.turns_cards else {})
