"""One game at a table, and every message that tells a seat about it.

Messages are made from the seat's view and its masked events only, until the game is over.
"""

import json
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rulekit.bots import seat_bots
from rulekit.errors import SavedGameError, UsageError
from rulekit.game import Events, Move, State, View, ZoneView
from rulekit.narrate import narrate
from rulekit.saves import SavedGame
from rulekit.table.gestures import gestures
from rulekit.table.journal import Journal, JournalHeader
from rulekit.table.layout import Json, describe_board

_REMEMBERED_MOVES = 150
_CHECKPOINT_EVERY = 100
_ANIMATED = ("action", "move", "show", "shuffle", "deal")


class Match:
    """`state` is replaced by each move and never changed, so other threads may read it."""

    def __init__(self, header: JournalHeader, start: SavedGame, journal: Journal) -> None:
        """Deals. Raises RuleError, or BotError for a bot that cannot be found."""
        self.header = header
        self.game = start.game
        self.game.paced = True
        self.journal = journal
        self.state = start.start()
        self.moves: list[str] = []
        self.bots = seat_bots(
            [seat.bot or "random" for seat in header.seats], self.game, start.seed
        )
        self._start = start
        self._names = [seat.name for seat in header.seats]
        self._recent: deque[Events] = deque([self.state.opening], _REMEMBERED_MOVES)
        self._checkpoints = [self.state.copy()]

    @classmethod
    def resume(cls, header: JournalHeader, moves: Sequence[str], journal: Journal) -> "Match":
        """Plays a journal's moves again. Raises RulekitError if they are not a game."""
        match = cls(header, _start_of(header), journal)
        for move in moves:
            match._record(move, match.state, match.state.apply(move))
        return match

    @property
    def bot_to_move(self) -> bool:
        player = self.state.player
        return player is not None and self.header.seats[player].bot is not None

    def play(self, move: Move | str) -> Events:
        """Make a move and store it. After IllegalMove, RuleError or OSError nothing has changed."""
        state = self.state.copy()
        events = state.apply(move)
        text = str(self.game.parse_move(str(move), self.state.phase))
        self.journal.append(text, replace(self.header, over=True) if state.over else None)
        self._record(text, state, events)
        return events

    def _record(self, move: str, state: State, events: Events) -> None:
        self.state = state
        self.moves.append(move)
        self._recent.append(events)
        if len(self.moves) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state.copy())

    def welcome(self, seat: int) -> Json:
        """All that stays the same during the game, and the log so far."""
        people = [(n, s.token) for n, s in enumerate(self.header.seats) if s.token]
        host = seat == self.header.host
        told = [self._told(events, seat) for events in self._recent]
        return {
            "type": "table",
            "number": self.header.number,
            "seat": seat,
            "host": host,
            "seats": [{"name": s.name, "bot": s.bot} for s in self.header.seats],
            "invitations": [{"seat": n, "token": token} for n, token in people[1:] if host],
            "last": self.header.last and self.header.last["result"],
            "log": [line for move in told for line in move["log"]],
            "log_is_whole": len(told) > len(self.moves),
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
            "at": view.moves_made,
            "view": _picture(view),
            "gestures": gestures(view, seat),
            **self._told(events, seat),
        }

    def _told(self, events: Events | None, seat: int, *, masked: bool = True) -> Json:
        seen = [] if events is None else events.seen_by(seat) if masked else list(events)
        return {
            "events": [event.to_json() for event in seen if event.kind in _ANIMATED],
            "log": [line.to_json() for line in narrate(seen, self.game.program, self._names, seat)],
        }

    def hint(self, view: View) -> str:
        """The search bot's move. Its random stream is independent of the game's seed."""
        assert view.player is not None
        bot = seat_bots("search", self.game, view.moves_made)[view.player]
        return str(bot.choose(view.sample(0)))

    def saved(self) -> Json:
        """Raises UsageError while the game is on, since the seed tells every card."""
        self._require_over()
        seats = [seat.bot or "human" for seat in self.header.seats]
        return replace(self._start, moves=self.moves, seats=seats).to_json()

    def last_finished(self) -> Json | None:
        """What the table's next game keeps as its header's `last`."""
        if not self.state.over:
            return self.header.last
        picture = _picture(self.state.view(self.header.host))
        result = {key: picture[key] for key in ("finished", "winners", "scores")}
        return {"result": result, "saved": self.saved()}

    def replay(self, seat: int, at: int) -> Json:
        """The table after `at` moves, all cards face up. Raises UsageError as `saved` does."""
        self._require_over()
        if not 0 <= at <= len(self.moves):
            raise UsageError(f"This game has {len(self.moves)} moves.")
        start = max(0, at - 1) // _CHECKPOINT_EVERY
        state, events = self._checkpoints[start].copy(), None
        for move in self.moves[start * _CHECKPOINT_EVERY : at]:
            events = state.apply(move)
        everything = state.position()["zones"].items()
        zones = {name: ZoneView(len(cards), cards).to_json() for name, cards in everything}
        view = {**_picture(state.view(seat)), "zones": zones}
        return {"view": view, **self._told(events, seat, masked=False)}

    def _require_over(self) -> None:
        if not self.state.over:
            raise UsageError("The game is not over yet.")


def begin(header: JournalHeader, start: SavedGame, journal: Journal) -> Match:
    """Deal a game and store it in `journal`. Raises RulekitError, with the journal as it was."""
    match = Match(header, start, journal)
    match.header = replace(header, start=start.to_json(), over=match.state.over)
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


def _picture(view: View) -> Json:
    return {
        "phase": view.phase,
        "player": view.player,
        "direction": view.direction,
        "turns": view.turns,
        "over": view.over,
        "finished": view.finished,
        "winners": view.winners,
        "scores": view.scores,
        "vars": view.vars,
        "zones": {name: zone.to_json() for name, zone in view.zones.items()},
    }
