"""The course of a game: its start, one move, phases, turns and the end.

It follows docs/semantics.md, and the numbers in the comments are those of "One move" there.
"""

from rulekit import limits
from rulekit.engine.layout import NOTES
from rulekit.interpreter.legal_moves import action_of, bind
from rulekit.interpreter.steps import Executor
from rulekit.program.machine import Action, Phase, SeatExpr
from rulekit.program.pauses import Stage
from rulekit.program.snapshot import Status

_AT_REST = (0,) * NOTES


class Referee(Executor):
    """One serves for the start or for one move, and stops where someone must decide."""

    @property
    def phase(self) -> Phase:
        return self.program.phases[self.state.phase]

    def start(self) -> None:
        self.deal()
        self.enter(0)

    def enter(self, phase: int) -> None:
        self.state.given, self.state.goto = self.state.player, phase
        self._go_on(self._follow_notes())

    def play(self, move_id: int) -> None:
        state, evaluator = self.state, self.evaluator
        action = action_of(evaluator, move_id)
        bind(evaluator, action, move_id)
        if action.silent:
            self._go_on(self._note_in_silence(action, move_id))
            return
        # 1
        evaluator.fired.append(action.rule)
        items = [[evaluator.slots[each.slot]] for each in action.parameters]
        audiences = [each.audience for each in action.parameters]
        by_face = [each.mode == "face" for each in action.parameters]
        self.recorder.acted(move_id, items, audiences, by_face)
        self.run(action.body)
        state.moves_made += 1
        self._go_on(Stage.MOVE)

    def _note_in_silence(self, action: Action, move_id: int) -> Stage:
        """An answer, a decline or a pick. Gives the stage that is under way, if any."""
        assert self.program.pauses
        control, cells = self.program.pauses.control, self.state.cells
        self.recorder.chose(move_id)
        cells[control.move] = move_id
        self.run(action.body)
        cells[control.move] = 0
        return Stage(cells[control.stage])

    def _go_on(self, stage: Stage) -> None:
        """The steps of `stage` have begun. Plays on, from stage to stage, to the next decision."""
        while stage and not self._waits():
            if stage is Stage.MOVE:
                stage = self._end_move()
            else:
                stage = self._arrive() if stage is Stage.ENTER else self._follow_notes()

    def _waits(self) -> bool:
        """Runs the steps that may pause. Whether they leave a question open, or end the game."""
        if not self.program.pauses:
            return False
        control, cells = self.program.pauses.control, self.state.cells
        if cells[control.segment]:
            self.run(self.program.pauses.continuation)
        if cells[control.question]:
            return True
        abandoned, cells[control.stage] = cells[control.stage] == Stage.ABANDONED, Stage.NONE
        if abandoned:
            self.conclude(Status.UNFINISHED)
        return abandoned

    def _end_move(self) -> Stage:
        state = self.state
        # 2
        state.kept = (
            state.kept and state.given is None and not self.evaluator.sits_out(state.player)
        )
        if not state.kept:
            state.turns += 1
        # 3 and 4
        self._try_ending_and_exits()
        # 5
        if state.ended or state.goto is not None or state.kept:
            return self._follow_notes()
        return self._begin_turn()

    def _try_ending_and_exits(self) -> None:
        state = self.state
        state.ended = state.ended or bool(self.evaluator.value(self.program.ending.when))
        for way_out in self.phase.exits:
            if not state.ended and state.goto is None and self.evaluator.value(way_out.when):
                self.evaluator.fired.append(way_out.rule)
                state.goto = way_out.phase

    def _follow_notes(self) -> Stage:
        """Ends the game or enters a phase, if that is due. Otherwise the move is over."""
        state = self.state
        if state.ended:
            self.conclude(Status.FINISHED)
        elif state.goto is not None:
            if state.entries == limits.PHASE_ENTRIES_PER_MOVE:
                raise self.program.phases[state.goto].runaway.error()
            state.phase, state.turns, state.skips, state.goto = state.goto, 0, 0, None
            state.entries += 1
            self.recorder.entered()
            self.run(self.phase.enter)
            return Stage.ENTER
        # 6
        elif state.moves_made >= self.program.ending.max_moves:
            self.conclude(Status.UNFINISHED)
        state.notes = _AT_REST
        return Stage.NONE

    def _arrive(self) -> Stage:
        """What follows a phase's `enter`."""
        state = self.state
        if not self.phase.actions:
            self._try_ending_and_exits()
            if not state.ended and state.goto is None:
                raise self.phase.stuck.error()
        if state.ended or state.goto is not None:
            return self._follow_notes()
        if self.phase.first:
            state.given = self.evaluator.value(self.phase.first)
        elif state.kept and state.given is None:
            state.given = state.player
        return self._begin_turn()

    def _begin_turn(self) -> Stage:
        state, players = self.state, self.program.players
        out = [seat for seat in range(players) if self.evaluator.sits_out(seat)]
        if len(out) == players:
            raise self.phase.deserted.error()
        seat, skips = state.given, 0
        if seat is None:
            seat, skips = (state.player + state.direction) % players, state.skips
        playing = players - len(out)
        if skips > playing:
            # One full lap is enough to tell, however many there are.
            skips = playing + skips % playing
        while seat in out or skips:
            if seat not in out:
                skips -= 1
                self.recorder.skipped(seat)
            seat = (seat + state.direction) % players
        state.player, state.kept, state.given, state.skips = seat, False, None, 0
        self.recorder.turn_began()
        self.run(self.phase.turn_start)
        return Stage.TURN_START

    def reopen(self) -> None:
        """For a state made from outside: settles who can answer its question, if one is open."""
        if (pauses := self.program.pauses) and self.state.cells[pauses.control.question]:
            self.run(pauses.reopen)
            self.evaluator.fired.clear()

    def scores(self) -> list[int]:
        return self._for_each_seat(self.program.ending.score)

    def _for_each_seat(self, question: SeatExpr) -> list[int]:
        return [self.evaluator.about(question, seat) for seat in range(self.program.players)]

    def conclude(self, status: Status) -> None:
        state, ending = self.state, self.program.ending
        state.scores = self.scores()
        state.winners, state.payoffs = [], [0] * self.program.players
        if status is Status.FINISHED:
            if isinstance(ending.winner, SeatExpr):
                wins = self._for_each_seat(ending.winner)
            else:
                best = min(state.scores) if ending.winner == "lowest" else max(state.scores)
                wins = [score == best for score in state.scores]
            state.winners = [seat for seat, won in enumerate(wins) if won]
        if ending.payoff and status is Status.FINISHED:
            state.payoffs = self._for_each_seat(ending.payoff.amount)
        elif ending.payoff:
            nearest_zero = min(max(0, ending.payoff.low), ending.payoff.high)
            state.payoffs = [nearest_zero] * self.program.players
        state.status, state.notes = status, _AT_REST
        self.recorder.ended()
