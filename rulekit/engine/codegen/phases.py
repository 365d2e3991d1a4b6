"""The functions of one phase: its actions, the end of a move, and the listing of legal moves."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

from rulekit.engine.codegen.choices import Choices
from rulekit.engine.codegen.expressions import Expressions
from rulekit.engine.codegen.steps import Steps
from rulekit.engine.layout import (
    DIRECTION,
    ENDED,
    GIVEN,
    GOTO,
    KEPT,
    MOVES_MADE,
    PLAYER,
    RECORDER,
    SKIPS,
    TURNS,
    UNSET,
    WORK,
)
from rulekit.program import expr as e
from rulekit.program import steps as st
from rulekit.program.machine import Action, Phase, SeatExpr
from rulekit.program.walk import descendants


def expression_function(x: Expressions, node: e.Expr, slots: Sequence[int] = ()) -> str:
    """Defines a function of the data and of the slots' values."""
    parameters = ", ".join([x.variable(slot) for slot in slots])
    return x.out.function(parameters, lambda: x.out.line(f"return {x.value(node)}"))


def seat_function(x: Expressions, about: SeatExpr) -> str:
    return expression_function(x, about.value, [about.slot])


def _step_kinds(steps: Sequence[st.Step]) -> set[type]:
    return {type(node) for node in descendants(*steps)}


class PhaseFunctions:
    """Writes them all, and holds their names. `counts_work` is whether anything is charged."""

    def __init__(self, phase: Phase, steps: Steps, choices: Choices, counts_work: bool) -> None:
        x, out = steps.x, steps.out
        self._phase, self._x, self._out, self._steps, self._choices = phase, x, out, steps, choices
        self._counts_work = counts_work
        x.phase = phase
        self.enter = out.function("", partial(steps.block, phase.enter))
        self.first = expression_function(x, phase.first) if phase.first else None
        self.turn_start = out.function("", partial(steps.block, phase.turn_start))
        self.sits_out = seat_function(x, phase.sits_out) if phase.sits_out else None
        self.exit = out.function("", self._exit)
        self.legal = out.function("", self._legal)
        self._noted = _step_kinds([step for action in phase.actions for step in action.body])
        # A phase's only action ends its move itself, which saves a call.
        self._settle = out.function("", self._end_move) if len(phase.actions) > 1 else None
        self.plays = [self._of_move(self._play, action) for action in phase.actions]
        self.advice = [self._of_move(self._advise, action) for action in phase.actions]
        x.phase = None

    def _of_move(self, write: Callable[[Action, str], None], action: Action) -> str:
        move_id = self._out.fresh()
        return self._out.function(move_id, partial(write, action, move_id))

    def _restart_work(self) -> None:
        if self._counts_work:
            self._out.line(f"s[{WORK}] = 0")

    def _legal(self) -> None:
        if self._x.traced:
            self._out.line(f"if not s[{RECORDER}].lists_moves: return ()")
        self._restart_work()
        found = self._choices.list_moves(self._phase.actions)
        self._x.fail_if(f"not {found}", self._phase.stuck)
        self._out.line(f"return {found}")

    def _play(self, action: Action, move_id: str) -> None:
        self._restart_work()
        bound = self._choices.bind(action, move_id)
        self._restart_work()
        if self._x.traced:
            # Binding repeats part of the listing, which has been counted.
            self._out.line(f"s[{RECORDER}].fired.clear()")
            self._x.fire(action.rule)
            acted = f"s[{RECORDER}].acted(s, {move_id}, [{', '.join(bound)}])"
            self._out.line(f"if s[{RECORDER}].tells: {acted}")
        self._steps.block(action.body)
        if self._settle:
            self._out.line(f"return {self._settle}(s)")
        else:
            self._end_move()

    def _advise(self, action: Action, move_id: str) -> None:
        if self._x.facts(action.advice).slots:
            self._choices.bind(action, move_id)
        self._out.line(f"return {self._x.value(action.advice)}")

    def _exits(self, leave: Callable[[int], str]) -> None:
        for exit in self._phase.exits:
            with self._out.when(self._x.test(exit.when)):
                self._x.fire(exit.rule)
                self._out.line(f"return {leave(exit.phase)}")

    def _exit(self) -> None:
        self._exits(str)
        self._out.line(f"return {UNSET}")

    def _end_move(self) -> None:
        """Steps 2 to 6 of a move. Notes that no action of the phase can take are not looked at."""
        x, out, ending = self._x, self._out, self._x.program.ending
        keeps = st.KeepTurn in self._noted
        made = out.store(f"s[{MOVES_MADE}] = s[{MOVES_MADE}] + 1")
        if keeps:
            lost = [f"s[{GIVEN}] >= 0"] * (st.GiveTurn in self._noted)
            lost += [f"{self.sits_out}(s, me)"] * bool(self.sits_out)
            if lost:
                out.line(f"if s[{KEPT}] and ({' or '.join(lost)}): s[{KEPT}] = False")
        out.line(f"if not s[{KEPT}]: " * keeps + f"s[{TURNS}] += 1")
        x.state_changes()
        self._end_if_noted(self._noted)
        out.line(f"if {x.test(ending.when)}: return finish(s, True)")
        self._go_if_noted(self._noted)
        self._exits(lambda phase: f"enter(s, {phase})")
        if keeps:
            out.line(f"if s[{KEPT}]: s[{KEPT}] = False; s[{SKIPS}] = 0")
        with out.block("else") if keeps else nullcontext():
            self._pass_turn()
            x.state_changes()
            self._steps.block(self._phase.turn_start)
            noted = _step_kinds(self._phase.turn_start)
            self._end_if_noted(noted)
            self._go_if_noted(noted)
        out.line(f"if {made} >= {ending.max_moves}: return finish(s, False)")
        if x.traced:
            out.line(f"return {self.legal}(s)")
        else:
            self._legal()

    def _end_if_noted(self, noted: set[type]) -> None:
        if st.EndGame in noted:
            self._out.line(f"if s[{ENDED}]: return finish(s, True)")

    def _go_if_noted(self, noted: set[type]) -> None:
        if st.Goto in noted:
            self._out.line(f"if s[{GOTO}] >= 0: return enter(s, s[{GOTO}])")

    def _pass_turn(self) -> None:
        x, out, sits_out = self._x, self._out, self._phase.sits_out
        in_full = f"pass_turn(s); me = s[{PLAYER}]"
        if x.traced or (sits_out and x.facts(sits_out.value).fails):
            out.line(in_full)
            return
        step = f"s[{DIRECTION}]"
        unusual = []
        if st.Skip in self._noted:
            unusual.append(f"s[{SKIPS}]")
        seat = out.store(f"(me + {step}) % {x.program.players}")
        if st.GiveTurn in self._noted:
            out.line(f"if s[{GIVEN}] >= 0: {seat} = s[{GIVEN}]")
        if sits_out:
            x.slots[sits_out.slot] = seat
            unusual.append(x.test(sits_out.value))
        if unusual:
            out.line(f"if {' or '.join(unusual)}: {in_full}")
        placed = f"me = s[{PLAYER}] = {seat}" + f"; s[{GIVEN}] = {UNSET}" * (
            st.GiveTurn in self._noted
        )
        out.line("else: " * bool(unusual) + placed)
