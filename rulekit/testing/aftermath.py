"""Where a failing move leads, when all that fails is the listing of the moves after it.

No state gets there, since a rule error undoes its move, but it is what the author needs to see.
"""

from dataclasses import dataclass
from typing import Any

from rulekit.diagnostics import Note
from rulekit.engine.events import Event
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.layout import PHASE, Data, unpack
from rulekit.engine.positions import write_position
from rulekit.engine.refusals import judge
from rulekit.errors import Refusal, RuleError
from rulekit.game import Game, Move, State

_MOST_NOTES = 6
_MOVES_ASKED = 2_000
_STAGES = ("when", "choose", "require")


@dataclass(frozen=True, slots=True)
class Aftermath:
    game: Game
    data: Data
    events: list[Event]

    @classmethod
    def of_move(cls, state: State, move: Move) -> "Aftermath | None":
        return cls._trace(state.game, unpack(state.game.program, state.snapshot()), move)

    @classmethod
    def of_deal(cls, game: Game, seed: int) -> "Aftermath | None":
        return cls._trace(game, game.machine.undealt(seed), None)

    @classmethod
    def _trace(cls, game: Game, before: Data, move: Move | None) -> "Aftermath | None":
        try:
            data, recorder = game.machine.trace(before, move, None, None)
        except RuleError:
            return None
        referee = game.machine.sight.referee
        return cls(game, data, [event for note in recorder.notes for event in note.tell(referee)])

    def position(self) -> dict[str, Any]:
        machine = self.game.machine
        return write_position(machine, self.data, Knowledge(machine.sight))

    def refusals(self) -> tuple[Note, ...]:
        """At a dead end, the rule that stops each action's most nearly legal move."""
        nearest = []
        for action in self.game.program.phases[self.data[PHASE]].actions:
            ids = range(action.first_id, action.first_id + min(action.id_count, _MOVES_ASKED))
            verdicts = [
                (_STAGES.index(verdict.stage), move, verdict.text, verdict.place)
                for move in map(self.game.move, ids)
                if isinstance(verdict := judge(self.game.machine, self.data, (), move), Refusal)
                and verdict.stage in _STAGES
                and verdict.place
            ]
            nearest += sorted(verdicts, key=lambda verdict: -verdict[0])[:1]
        nearest.sort(key=lambda verdict: -verdict[0])
        return tuple(
            Note(f"`{move if _STAGES[stage] == 'require' else move.action}` is refused: {text}", at)
            for stage, move, text, at in nearest[:_MOST_NOTES]
        )
