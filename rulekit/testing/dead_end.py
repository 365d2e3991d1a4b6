"""Reconstructs the state after a move that fails only when the next legal moves are listed.

No state gets there, since a rule error undoes its move, but it is what the author needs to see.
"""

from dataclasses import dataclass
from typing import Any

from rulekit.diagnostics import Note
from rulekit.engine.events import Event
from rulekit.errors import Refusal, RuleError
from rulekit.game import Game, State
from rulekit.game.positions import write_position
from rulekit.interpreter.event_masking import events_for
from rulekit.interpreter.refusals import judge
from rulekit.program.snapshot import Snapshot

_MOST_NOTES = 6
_MOVES_ASKED = 2_000
_STAGES = ("when", "choose", "require")


@dataclass(frozen=True, slots=True)
class DeadEnd:
    game: Game
    state: Snapshot
    events: list[Event]

    @classmethod
    def of_move(cls, state: State, text: str) -> "DeadEnd | None":
        """`text` is a legal move of `state.player` that fails. Of a set, the pick that fails."""
        game, state, before = state.game, state.copy(), state.snapshot()
        decision = game.program.decision(before.phase, before.cells)
        picks = judge(game.tables, decision, state.moves(), text, state.snapshot)
        assert not isinstance(picks, Refusal)
        for move in picks:
            try:
                state.apply(move)
            except RuleError:
                return cls._run(game, game.tables.layout.pack(state.snapshot()), move.id)
        return None

    @classmethod
    def of_deal(cls, game: Game, seed: int) -> "DeadEnd | None":
        return cls._run(game, seed, None)

    @classmethod
    def _run(cls, game: Game, before: bytes | int, move_id: int | None) -> "DeadEnd | None":
        try:
            referee = game.interpreter.run(before, move_id)
        except RuleError:
            return None
        events = events_for(referee.recorder.record, game.tables.visibility.referee)
        return cls(game, referee.state, events)

    def position(self) -> dict[str, Any]:
        return write_position(self.game.tables, self.state) | {"known": {}}

    def refusals(self) -> tuple[Note, ...]:
        """At a dead end, the rule that stops each action's most nearly legal move."""
        nearest, tables, phase = (
            [],
            self.game.tables,
            self.game.program.decision(self.state.phase, self.state.cells),
        )
        for action in (each for each in phase.actions if each.suffix != "done"):
            ids = range(action.first_id, action.first_id + min(action.id_count, _MOVES_ASKED))
            verdicts = [
                (_STAGES.index(verdict.stage), move, verdict.text, verdict.place)
                for move in map(self.game.move, ids)
                if isinstance(
                    verdict := judge(tables, phase, (), move, lambda: self.state), Refusal
                )
                and verdict.stage in _STAGES
                and verdict.place
            ]
            nearest += sorted(verdicts, key=lambda verdict: -verdict[0])[:1]
        nearest.sort(key=lambda verdict: -verdict[0])
        return tuple(
            Note(f"`{move if _STAGES[stage] == 'require' else move.action}` is refused: {text}", at)
            for stage, move, text, at in nearest[:_MOST_NOTES]
        )
