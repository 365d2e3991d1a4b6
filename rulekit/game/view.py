"""The one door through which hidden information leaves: what one seat sees and remembers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rulekit.engine.events import Event
from rulekit.engine.labels import JsonScalar
from rulekit.engine.layout import members
from rulekit.engine.moves import Move
from rulekit.engine.observations import Observation
from rulekit.engine.questions import OpenQuestion, open_question
from rulekit.engine.view_layout import FACE_STEP, TURNED_DOWN, TURNED_UP, Header
from rulekit.errors import Refusal
from rulekit.game.advice import advice
from rulekit.game.history import Ticket, issue, log_of_one_seat, redeem
from rulekit.game.older_pauses import in_present_order
from rulekit.game.view_decoding import ZoneView
from rulekit.interpreter.card_vars import picked_twins
from rulekit.interpreter.refusals import GAME_OVER, NOT_YOUR_TURN, judge
from rulekit.program import Program
from rulekit.program.machine import Phase, Question
from rulekit.program.snapshot import Snapshot, Status
from rulekit.program.types import Kind

if TYPE_CHECKING:
    from rulekit.game.game import Game
    from rulekit.game.state import State

VIEW_VERSION = 1
_FIELDS = (
    "seat", "player", "phase", "direction", "turns", "moves_made",
    "over", "finished", "scores", "winners", "payoffs", "vars", "zones",
)  # fmt: skip
_WAYS = {TURNED_UP: True, TURNED_DOWN: False}
_TURNED = ("face_up", "face_down")


def payoffs(program: Program, winners: Sequence[int], amounts: Sequence[int]) -> list[float]:
    """The file's payoffs or, if it has none, each seat's share of the win."""
    if program.ending.payoff:
        return [float(amount) for amount in amounts]
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(program.players)]


class View:
    """It holds no state and no seed, and stays as it is when play goes on.

    `player` is None once the game is over, and `scores` is None while they are secret. It is a
    block of bytes, from which each field is decoded when it is first read.
    """

    __slots__ = (
        "_block", "_game", "_header", "_logged", "_moves", "_seat", "_ticket", "_vars", "_zones",
    )  # fmt: skip

    def __init__(
        self,
        game: Game,
        seat: int,
        block: bytes,
        moves: list[Move],
        ticket: Ticket | None = None,
        logged: int = 1,
    ) -> None:
        # Python builds a tuple to assign more than three at once.
        self._game, self._seat, self._block = game, seat, block
        self._moves, self._ticket, self._logged = moves, ticket, logged
        self._header: Header | None = None
        self._vars: dict[str, JsonScalar] | None = None
        self._zones: dict[str, ZoneView] | None = None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def block(self) -> bytes:
        """Internal: what samples and tensors are made from."""
        return self._block

    def _head(self) -> Header:
        if self._header is None:
            self._header = Header(*self._game.tables.view_layout.header.read(self._block))
        return self._header

    @property
    def player(self) -> int | None:
        if self._moves or not (question := self.question):
            return None if self.over else self._head().player
        return next((seat for seat in question.players if seat != self._seat), question.mover)

    def _cells(self) -> list[int]:
        return self._game.tables.view_layout.cells.read(self._block)

    @property
    def question(self) -> OpenQuestion | None:
        program = self._game.program
        return open_question(program, self._cells()) if program.pauses else None

    @property
    def decision(self) -> Phase | Question:
        """Internal: whose actions are on offer."""
        return self._game.program.decision(self._head().phase, self._cells())

    @property
    def actors(self) -> list[int]:
        """Everyone whom an open question names, or else the seat to move."""
        if question := self.question:
            return list(question.players)
        return [] if self.over else [self._head().player]

    @property
    def picked(self) -> tuple[str, ...]:
        """The cards of the set that this seat has begun to pick, as its moves name them."""
        pauses, tables = self._game.program.pauses, self._game.tables
        if not (pauses and pauses.picked):
            return ()
        cells = self._cells()
        if pauses.picked_twins:
            arguments = picked_twins(tables.program, cells, self._seat)
            return tuple(tables.labels.text(Kind.TWIN, each) for each in arguments)
        length, *codes = (cells[cell] for cell in pauses.picked[self._seat])
        return tuple(tables.labels.faces.names[code // FACE_STEP - 1] for code in codes[:length])

    @property
    def phase(self) -> str:
        return self._game.tables.labels.phases.names[self._head().phase]

    @property
    def direction(self) -> int:
        return self._head().direction

    @property
    def turns(self) -> int:
        return self._head().turns

    @property
    def moves_made(self) -> int:
        return self._head().moves_made

    @property
    def over(self) -> bool:
        return self._head().status != Status.LIVE

    @property
    def finished(self) -> bool:
        return self._head().status == Status.FINISHED

    @property
    def scores(self) -> list[int] | None:
        known = self._head().has_scores
        return self._game.tables.view_layout.scores.read(self._block) if known else None

    @property
    def winners(self) -> list[int]:
        return members(self._head().winners)

    @property
    def payoffs(self) -> list[float]:
        amounts = self._game.tables.view_layout.payoffs.read(self._block)
        return payoffs(self._game.program, self.winners, amounts)

    @property
    def vars(self) -> dict[str, JsonScalar]:
        if self._vars is None:
            self._vars = self._game.view_decoder.vars(self._block, self._seat)
        return self._vars

    @property
    def zones(self) -> dict[str, ZoneView]:
        if self._zones is None:
            self._zones = self._game.view_decoder.zones(self._block)
        return self._zones

    @property
    def observed(self) -> Observation | None:
        """Internal: the `history`, move by move."""
        return redeem(self._game, self._ticket, self._logged) if self._ticket else None

    @property
    def history(self) -> list[Event]:
        """The events that this seat has seen since the deal, or since the position it began from.

        A move's events are worked out by the interpreter when any view's history first has them.
        """
        links = observed.links() if (observed := self.observed) else []
        return [event for link in links for event in link.events]

    def with_moves(self, moves: list[Move]) -> View:
        """Internal: the same view, offering only these of its moves."""
        return View(self._game, self._seat, self._block, moves, self._ticket, self._logged)

    @property
    def face_up(self) -> dict[str, tuple[int, ...]]:
        """By zone, the places in its `cards` that steps have turned up for all to see."""
        return self._game.view_decoder.turned(self._block, TURNED_UP)

    @property
    def face_down(self) -> dict[str, tuple[int, ...]]:
        """Likewise those turned down. `cards` still has a face that this seat remembers."""
        return self._game.view_decoder.turned(self._block, TURNED_DOWN)

    def showing(self) -> dict[str, list[str | None]]:
        """Internal: each zone's `cards`, with None also for those that are only remembered."""
        tables, found = self._game.tables, {}
        marks = iter(tables.view_layout.turned.read(self._block))
        for number, (name, zone) in enumerate(self.zones.items()):
            ways = [_WAYS.get(next(marks, 0)) for _ in zone.cards]
            tops = (place == zone.size - 1 for place in range(zone.size))
            seen = map(partial(tables.visibility.of_card, number), tops, ways)
            pairs = zip(zone.cards, seen, strict=True)
            found[name] = [card if by >> self._seat & 1 else None for card, by in pairs]
        return found

    def moves(self) -> list[Move]:
        """The legal moves, if this seat may move now."""
        return [*self._moves]

    def usual_moves(self) -> list[Move]:
        """The `moves()` that bots try: of amounts, only the `usual` ones. Raises RuleError."""
        if self._moves and self._game.program.has_usual:
            return self._game.engine().usual(self._any_block(), self._moves)
        return [*self._moves]

    def advice(self, *, usual: bool = False) -> list[int]:
        """How much a sensible player likes each of `moves()`, or of `usual_moves()`.

        Raises RuleError.
        """
        return advice(self._game, self._any_block(), self._moves, usual) if self._moves else []

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if this seat may make the move now, or else the rule that refuses it."""
        if self.over:
            return GAME_OVER
        if not self._moves:
            return NOT_YOUR_TURN
        verdict = judge(self._game.tables, self.decision, self._moves, move, self.any_snapshot)
        return verdict if isinstance(verdict, Refusal) else None

    def _any_block(self) -> bytes:
        """Any sample will do for legality and advice, which read only what the mover sees."""
        return self._game.from_views.sample(self._block, 0)

    def any_snapshot(self) -> Snapshot:
        """Internal: a state with this view, for the interpreter to read what the seat sees."""
        return self._game.tables.layout.unpack(self._any_block())

    def sample(self, seed: int | None = None) -> State:
        """A whole state that gives this view, and in which its `history` could have happened.

        In it the other seats know only what they can see. It takes up to a few milliseconds, and a
        game's first compiles the rules. Raises RuleError if, whatever is dealt, the rules leave
        another seat on turn without a move.
        """
        return self._game.sample(self, seed)

    def stand_in(self, seed: int = 0) -> State:
        """Any state that gives this view, in microseconds. It takes no notice of the history."""
        return self._game.stand_in(self._block, seed)

    def _fields(self) -> dict[str, Any]:
        turned = _TURNED if self._game.program.turns_cards else ()
        return {name: getattr(self, name) for name in (*_FIELDS, *turned)}

    def to_json(self) -> dict[str, Any]:
        fields = self._fields()
        for key in fields.keys() & _TURNED:
            fields[key] = {zone: list(places) for zone, places in fields[key].items()}
        return {"version": VIEW_VERSION, **fields} | {
            "vars": dict(self.vars),
            "zones": {name: zone.to_json() for name, zone in self.zones.items()},
            "moves": [str(move) for move in self._moves],
            **({"question": self.question.to_json()} if self.question else {}),
            **({"picked": list(self.picked)} if self.picked else {}),
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        if self._game.program is other._game.program:
            return (self._block, self._moves) == (other._block, other._moves)
        return self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self._seat, self.moves_made, *self._moves))

    def __getstate__(self) -> dict[str, Any]:
        fields = {"game": self._game, **self._fields(), "_moves": tuple(self._moves)}
        if self._game.program.pauses:
            hidden = self._cells()[len(self._game.program.cells) :]
            notes = self._game.tables.view_layout.notes.read(self._block)
            fields["_pause"] = hidden, notes, self._head().player
        if observed := self.observed:
            fields["_history"] = plain_links(self._game, self._seat, observed)
        return fields

    def __setstate__(self, fields: dict[str, Any]) -> None:
        game, seat = fields["game"], fields["seat"]
        ticket = issue(log_of_one_seat(b"", seat, linked(fields.get("_history", ()))), seat)
        if pause := fields.get("_pause"):
            fields["_pause"] = in_present_order(game, pause[0]), *pause[1:]
        block = game.view_decoder.encode(fields)
        View.__init__(self, game, seat, block, [*fields["_moves"]], ticket)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._fields().items())
        return f"View(game={self._game!r}, {fields})"


def plain_links(game: Game, seat: int, observed: Observation | None) -> list[tuple[Any, ...]]:
    """Observations as they are pickled: flat, and with views, which pickle as plain values."""
    return [
        (
            k.events,
            k.view and View(game, seat, k.view, []),
            k.news,
            k.under_way,
            k.own,
            k.waiting,
            k.opening,
            k.asks,
        )
        for k in (observed.links() if observed else ())
    ]


def linked(plain: Sequence[tuple[Any, ...]]) -> Observation | None:
    link = None
    for events, view, *rest in plain:
        link = Observation(link, events, view and view.block, *rest)
    return link
