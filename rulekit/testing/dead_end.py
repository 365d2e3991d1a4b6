"""Reconstructs the state after a move that fails only when the next legal moves are listed.

No state gets there, since a rule error undoes its move, but it is what the author needs to see.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulekit.check.breakdown import Breakdown, without_repeats
from rulekit.diagnostics import Note
from rulekit.engine.events import Event
from rulekit.errors import Refusal, RuleError
from rulekit.explain import Explainer
from rulekit.game import Game, State
from rulekit.game.positions import read_position, write_position
from rulekit.interpreter.event_masking import events_for
from rulekit.interpreter.refusals import judge
from rulekit.program.snapshot import Snapshot

_MOST_NOTES = 6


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
    def of_start(
        cls, game: Game, seed: int, position: Mapping[str, object] | None
    ) -> "DeadEnd | None":
        """For a deal or a position with which `Game.new` fails."""
        if position is None:
            return cls._run(game, seed, None)
        try:
            state = read_position(game.tables, game.interpreter.undealt(seed), position, None)
        except RuleError:
            return None
        return cls(game, state, [])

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

    def reasons(self) -> tuple[tuple[Note, ...], tuple[Breakdown, ...]]:
        """The rule that stops each action's most nearly legal move, and the values behind it."""
        explainer = Explainer(self.game, self.state)
        nearest = [
            (verdict, verdict.refusal)
            for verdict in explainer.not_on_offer()
            if verdict.refusal and verdict.refusal.stage != "last_resort"
        ][:_MOST_NOTES]
        notes = tuple(
            Note(f"`{verdict.label}` is refused: {refusal.text}", refusal.place)
            for verdict, refusal in nearest
            if refusal.place
        )
        parts = (
            Breakdown("move", verdict.label, "is refused", False, parts=deciding)
            for verdict, _ in nearest
            if (deciding := explainer.move(verdict.move).parts)
        )
        return notes, without_repeats(parts)
