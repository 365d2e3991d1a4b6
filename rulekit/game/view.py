"""The one door through which hidden information leaves: what one seat sees and remembers."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rulekit.engine.flow import Moves
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.labels import JsonScalar
from rulekit.engine.layout import (
    DIRECTION,
    MOVES_MADE,
    OUTCOME,
    PHASE,
    PLAYER,
    TURNS,
    Data,
)
from rulekit.engine.machine import Machine
from rulekit.engine.moves import Move
from rulekit.engine.refusals import GAME_OVER, judge
from rulekit.errors import Refusal, RuleError
from rulekit.game.lens import ZoneView

if TYPE_CHECKING:
    from rulekit.game.game import Game
    from rulekit.game.sampling import Sampler
    from rulekit.game.state import State

VIEW_VERSION = 1


@dataclass(frozen=True)
class View:
    """It holds no state and no seed, and stays as it is when play goes on.

    `player` is None once the game is over, and `scores` is None while they are secret.
    """

    game: Game = field(compare=False)
    seat: int
    player: int | None
    phase: str
    direction: int
    turns: int
    moves_made: int
    over: bool
    finished: bool
    scores: list[int] | None = field(hash=False)
    winners: list[int] = field(hash=False)
    payoffs: list[float] = field(hash=False)
    vars: dict[str, JsonScalar] = field(hash=False)
    zones: dict[str, ZoneView] = field(hash=False)
    _moves: tuple[Move, ...] = field(repr=False)

    @classmethod
    def of(cls, game: Game, seat: int, data: Data, known: Knowledge, moves: Moves) -> View:
        machine, outcome = game.machine, data[OUTCOME]
        view = object.__new__(cls)
        # A frozen dataclass sets each field with a call, which would be a tenth of a view's cost.
        view.__dict__.update(
            game=game,
            seat=seat,
            player=None if outcome else data[PLAYER],
            phase=machine.labels.phases.names[data[PHASE]],
            direction=data[DIRECTION],
            turns=data[TURNS],
            moves_made=data[MOVES_MADE],
            over=outcome is not None,
            finished=outcome is not None and outcome.finished,
            scores=list(outcome.scores) if outcome else _running_scores(machine, data),
            winners=list(outcome.winners) if outcome else [],
            payoffs=list(outcome.payoffs) if outcome else [0.0] * game.players,
            vars=game.lens.vars(data, seat),
            zones=game.lens.zones(data, known, seat),
            _moves=tuple(moves),
        )
        return view

    def moves(self) -> list[Move]:
        """The legal moves, if it is this seat's turn."""
        return list(self._moves)

    def advice(self) -> list[int]:
        """How much a sensible player likes each of `moves()`. Raises RuleError."""
        return self.game.machine.advice(self.stand_in, self._moves) if self._moves else []

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if this seat may make the move now, or else the rule that refuses it."""
        if self.over:
            return GAME_OVER
        if not self._moves:
            return Refusal("not_your_turn", "It is not your turn.", None, "turn")
        verdict = judge(self.game.machine, self.stand_in, self._moves, move)
        return verdict if isinstance(verdict, Refusal) else None

    def sample(self, seed: int | None = None) -> State:
        """A whole state that this seat cannot tell from the real one, made from the view alone.

        In it the other seats know only what they can see. Raises RuleError if, whatever is dealt,
        the rules leave another seat on turn without a move.
        """
        return self._sampler.state(seed)

    @cached_property
    def _sampler(self) -> Sampler:
        from rulekit.game.sampling import Sampler

        return Sampler(self)

    @cached_property
    def stand_in(self) -> Data:
        """Internal: one sample. Any will do for legality and advice, which read only the seen."""
        return self._sampler.deal(self.game.machine.undealt(0))

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VIEW_VERSION,
            "seat": self.seat,
            "player": self.player,
            "phase": self.phase,
            "direction": self.direction,
            "turns": self.turns,
            "moves_made": self.moves_made,
            "over": self.over,
            "finished": self.finished,
            "scores": None if self.scores is None else list(self.scores),
            "winners": list(self.winners),
            "payoffs": list(self.payoffs),
            "vars": dict(self.vars),
            "zones": {name: zone.to_json() for name, zone in self.zones.items()},
            "moves": [str(move) for move in self._moves],
        }

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


def _running_scores(machine: Machine, data: Data) -> list[int] | None:
    if not machine.program.ending.public_score:
        return None
    try:
        return list(machine.scores(data))
    except RuleError:
        # A score may make sense only at the end.
        return None
