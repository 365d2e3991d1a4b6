"""Entering phases, passing the turn and ending the game, as docs/semantics.md says.

Generated code runs the usual end of a move itself, and calls these for the rest. Whatever ends a
move returns the legal moves that follow it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulekit import limits
from rulekit.engine.layout import (
    AT_REST,
    DIRECTION,
    ENDED,
    GIVEN,
    GOTO,
    KEPT,
    MOVES_MADE,
    OUTCOME,
    PHASE,
    PLAYER,
    RECORDER,
    SKIPS,
    TURNS,
    UNSET,
    Data,
    Outcome,
)
from rulekit.engine.moves import Move
from rulekit.program import Program

Moves = Sequence[Move]
AboutSeat = Callable[[Data, int], int]


@dataclass(frozen=True, slots=True)
class PhaseCode:
    """`exit` gives the phase of the first exit that holds, or UNSET."""

    enter: Callable[[Data], None]
    first: Callable[[Data], int] | None
    turn_start: Callable[[Data], None]
    sits_out: AboutSeat | None
    exit: Callable[[Data], int]
    legal: Callable[[Data], Moves]


@dataclass(frozen=True, slots=True)
class EndingCode:
    when: Callable[[Data], int]
    score: AboutSeat
    wins: AboutSeat | None
    payoff: AboutSeat | None


class Flow:
    """The generated functions are attached once they exist, since they call back into this."""

    deal: Callable[[Data], None]
    phases: list[PhaseCode]
    ending: EndingCode

    def __init__(self, program: Program) -> None:
        self._program = program
        self._seats = range(program.players)

    def start(self, data: Data) -> Moves:
        self.deal(data)
        data[GIVEN] = 0
        return self.enter(data, 0)

    def enter(self, data: Data, number: int) -> Moves:
        """Enters a phase, and any that it leads to, until someone must move or the game ends."""
        for _ in range(limits.PHASE_ENTRIES_PER_MOVE):
            phase, code = self._program.phases[number], self.phases[number]
            data[PHASE], data[TURNS], data[SKIPS], data[GOTO] = number, 0, 0, UNSET
            if data[RECORDER]:
                data[RECORDER].entered(number)
            code.enter(data)
            if not phase.actions:
                if data[ENDED] or self.ending.when(data):
                    return self.finish(data, True)
                number = data[GOTO] if data[GOTO] != UNSET else code.exit(data)
                if number == UNSET:
                    raise phase.stuck.error()
                continue
            if not data[ENDED] and data[GOTO] == UNSET:
                if code.first:
                    data[GIVEN] = code.first(data)
                elif data[KEPT] and data[GIVEN] == UNSET:
                    data[GIVEN] = data[PLAYER]
                self.pass_turn(data)
                code.turn_start(data)
            if data[ENDED]:
                return self.finish(data, True)
            if data[GOTO] == UNSET:
                capped = data[MOVES_MADE] >= self._program.ending.max_moves
                return self.finish(data, False) if capped else code.legal(data)
            number = data[GOTO]
        raise self._program.phases[number].runaway.error()

    def pass_turn(self, data: Data) -> None:
        sits_out, players = self.phases[data[PHASE]].sits_out, len(self._seats)
        out = [seat for seat in self._seats if sits_out(data, seat)] if sits_out else ()
        if len(out) == players:
            raise self._program.phases[data[PHASE]].deserted.error()
        step, seat, skips = data[DIRECTION], data[GIVEN], 0
        if seat == UNSET:
            seat, skips = (data[PLAYER] + step) % players, data[SKIPS]
        playing = players - len(out)
        if skips > playing:
            # One full lap is enough to tell, however many there are.
            skips = playing + skips % playing
        while seat in out or skips:
            if seat not in out:
                skips -= 1
                if data[RECORDER]:
                    data[RECORDER].skipped(seat)
            seat = (seat + step) % players
        data[PLAYER], data[KEPT], data[GIVEN], data[SKIPS] = seat, False, UNSET, 0
        if data[RECORDER]:
            data[RECORDER].turn_passed(seat)

    def next_seat(self, data: Data, seat: int) -> int:
        sits_out = self.phases[data[PHASE]].sits_out
        for _ in self._seats:
            seat = (seat + data[DIRECTION]) % len(self._seats)
            if not (sits_out and sits_out(data, seat)):
                break
        return seat

    def scores(self, data: Data) -> tuple[int, ...]:
        score = self.ending.score
        return tuple([int(score(data, seat)) for seat in self._seats])

    def finish(self, data: Data, finished: bool) -> Moves:
        scores = self.scores(data)
        winners = self._winners(data, scores) if finished else ()
        data[OUTCOME] = Outcome(finished, scores, winners, self._payoffs(data, finished, winners))
        data[GOTO : SKIPS + 1] = AT_REST
        if data[RECORDER]:
            data[RECORDER].ended(data[OUTCOME])
        return ()

    def _winners(self, data: Data, scores: tuple[int, ...]) -> tuple[int, ...]:
        if wins := self.ending.wins:
            return tuple([seat for seat in self._seats if wins(data, seat)])
        best = min(scores) if self._program.ending.winner == "lowest" else max(scores)
        return tuple([seat for seat in self._seats if scores[seat] == best])

    def _payoffs(self, data: Data, finished: bool, winners: tuple[int, ...]) -> tuple[float, ...]:
        bounds, amount = self._program.ending.payoff, self.ending.payoff
        if bounds is None or amount is None:
            return tuple([1 / len(winners) if seat in winners else 0.0 for seat in self._seats])
        if not finished:
            return (float(min(max(0, bounds.low), bounds.high)),) * len(self._seats)
        return tuple([float(amount(data, seat)) for seat in self._seats])
