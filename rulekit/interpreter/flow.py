"""The course of a game: its start, one move, phases, turns and the end.

It follows docs/semantics.md, and the numbers in `play` are those of "One move" there.
"""

from rulekit import limits
from rulekit.interpreter.legal_moves import bind
from rulekit.interpreter.steps import Executor
from rulekit.program.machine import Action, Phase, SeatExpr
from rulekit.program.snapshot import Status


class Referee(Executor):
    """One serves for the start or for one move, and stops where someone must decide."""

    @property
    def phase(self) -> Phase:
        return self.program.phases[self.state.phase]

    def start(self) -> None:
        self.deal()
        self.given = self.goto = 0
        self._follow_notes()

    def play(self, action: Action, move_id: int) -> None:
        state = self.state
        # 1
        bind(self.evaluator, action, move_id)
        self.evaluator.fired.append(action.rule)
        self.recorder.acted(action, move_id)
        self.run(action.body)
        state.moves_made += 1
        # 2
        self.kept = self.kept and self.given is None and not self.evaluator.sits_out(state.player)
        if not self.kept:
            state.turns += 1
        # 3 and 4
        self._try_ending_and_exits()
        # 5
        if not (self.ended or self.goto is not None or self.kept):
            self._begin_turn()
        # 4 and 6
        self._follow_notes()

    def _try_ending_and_exits(self) -> None:
        self.ended = self.ended or bool(self.evaluator.value(self.program.ending.when))
        for way_out in self.phase.exits:
            if not self.ended and self.goto is None and self.evaluator.value(way_out.when):
                self.evaluator.fired.append(way_out.rule)
                self.goto = way_out.phase

    def _follow_notes(self) -> None:
        """Enters each phase that is due, and ends the game if it is over."""
        entries = 0
        while self.goto is not None and not self.ended:
            if entries == limits.PHASE_ENTRIES_PER_MOVE:
                raise self.program.phases[self.goto].runaway.error()
            entries += 1
            self._enter(self.goto)
        if self.ended:
            self.conclude(Status.FINISHED)
        elif self.state.moves_made >= self.program.ending.max_moves:
            self.conclude(Status.UNFINISHED)

    def _enter(self, number: int) -> None:
        self.state.phase, self.state.turns, self.skips, self.goto = number, 0, 0, None
        self.recorder.entered()
        self.run(self.phase.enter)
        if not self.phase.actions:
            self._try_ending_and_exits()
            if not self.ended and self.goto is None:
                raise self.phase.stuck.error()
        elif not self.ended and self.goto is None:
            if self.phase.first:
                self.given = self.evaluator.value(self.phase.first)
            elif self.kept and self.given is None:
                self.given = self.state.player
            self._begin_turn()

    def _begin_turn(self) -> None:
        state, players = self.state, self.program.players
        out = [seat for seat in range(players) if self.evaluator.sits_out(seat)]
        if len(out) == players:
            raise self.phase.deserted.error()
        seat, skips = self.given, 0
        if seat is None:
            seat, skips = (state.player + state.direction) % players, self.skips
        playing = players - len(out)
        if skips > playing:
            # One full lap is enough to tell, however many there are.
            skips = playing + skips % playing
        while seat in out or skips:
            if seat not in out:
                skips -= 1
                self.recorder.skipped(seat)
            seat = (seat + state.direction) % players
        state.player, self.kept, self.given, self.skips = seat, False, None, 0
        self.recorder.turn_began()
        self.run(self.phase.turn_start)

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
        state.status = status
        self.recorder.ended()
