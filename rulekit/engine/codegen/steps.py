"""Steps, exactly as the program has them."""

from collections.abc import Sequence
from functools import partial

from rulekit import limits
from rulekit.engine.codegen.expressions import NO, Expressions
from rulekit.engine.codegen.folds import rounds
from rulekit.engine.layout import DIRECTION, ENDED, GIVEN, GOTO, KEPT, RECORDER, SKIPS, ZONES
from rulekit.program import expr as e
from rulekit.program import steps as st
from rulekit.program.types import ListOf
from rulekit.program.walk import descendants

_REPORT = f"s[{RECORDER}]"
_QUIET_STEPS = (st.Assign, st.Bind, st.Pick, st.When, st.Loop, st.While)


class Steps:
    def __init__(self, x: Expressions) -> None:
        self.x, self.out = x, x.out

    def block(self, steps: Sequence[st.Step]) -> None:
        self.out.nested(partial(self._block, steps))

    def _block(self, steps: Sequence[st.Step]) -> None:
        effects = 0
        for index, step in enumerate(steps):
            if not isinstance(step, st.Fire):
                self.step(step)
            elif self.x.traced:
                self.x.fire(step.rule)
                fire, quiet = self.out.constant(step), _quiet(steps[index + 1 :])
                self.out.line(f"{_REPORT}.effect_began(s, {fire}, {quiet})")
                effects += 1
        for _ in range(effects):
            self.out.line(f"{_REPORT}.effect_ended()")

    def step(self, step: st.Step) -> None:
        x, out = self.x, self.out
        match step:
            case st.Bind():
                x.bind(step.slot, step.value)
            case st.Pick():
                items = x.atom(step.items)
                picked = f"{items}[pick(s, len({items}))] if {items} else {NO}"
                out.line(f"{x.variable(step.slot, step.items)} = {picked}")
            case st.Assign():
                cell, value = x.cell(step.cell), x.value(step.value)
                out.line(
                    f"{_REPORT}.assign(s, {cell}, {value})" if x.traced else f"s[{cell}] = {value}"
                )
            case st.When():
                with out.block(f"if {x.test(step.condition)}"):
                    self.block(step.then)
                if step.otherwise:
                    with out.block("else"):
                        self.block(step.otherwise)
            case st.Loop():
                rounds(x, step.clauses, partial(self.block, step.body), "changes")
            case st.While():
                self._while(step)
            case st.Say() if x.traced:
                with out.block(f"if {_REPORT}.tells"):
                    self._say(step)
            case st.Show() if x.traced:
                with x.uncounted():
                    cards, players = self.cards(step.cards), self.cards(step.players)
                out.line(f"{_REPORT}.show(s, {cards}, {players})")
            case st.MoveCards():
                self.move(step)
            case st.Draw():
                self.draw(step)
            case st.Shuffle():
                out.line(f"shuffle(s, {x.zone(step.zone)})")
            case st.Gather():
                out.line(f"gather(s, {step.zone + ZONES})")
            case st.DealRounds():
                count = x.value(step.count) if step.count else "None"
                targets = out.constant(tuple(target + ZONES for target in step.targets))
                fault = out.constant(step.fault)
                out.line(f"deal_rounds(s, {count}, {step.source + ZONES}, {targets}, {fault})")
            case st.Redeal():
                out.line("deal(s)")
            case _:
                self._steer(step)

    def _while(self, step: st.While) -> None:
        x, out = self.x, self.out
        x.state_changes()
        done = out.store("0")
        with out.block("while True"):
            out.line(f"if not {x.test(step.condition)}: break")
            x.fail_if(f"{done} == {limits.WHILE_ROUNDS}", step.fault)
            out.line(f"{done} += 1")
            self.block(step.body)

    def _steer(self, step: st.Step) -> None:
        out = self.out
        match step:
            case st.Reverse():
                out.line(f"s[{DIRECTION}] = -s[{DIRECTION}]")
                if self.x.traced:
                    out.line(f"{_REPORT}.reversed(s[{DIRECTION}])")
            case st.Skip():
                out.line(f"s[{SKIPS}] += {self.x.value(step.count)}")
            case st.KeepTurn():
                out.line(f"s[{KEPT}] = True")
            case st.GiveTurn():
                out.line(f"s[{GIVEN}] = {self.x.value(step.player)}")
            case st.Goto():
                out.line(f"s[{GOTO}] = {step.phase}")
            case st.EndGame():
                out.line(f"s[{ENDED}] = True")

    def cards(self, node: e.Expr) -> str:
        """One value or a list, as a list without none."""
        is_list = isinstance(node.type, ListOf)
        code = self.x.value(node) if is_list else f"({self.x.value(node)},)"
        item = node.type.item if isinstance(node.type, ListOf) else node.type
        return f"present({code})" if item.optional else code

    def move(self, step: st.MoveCards) -> None:
        self.out.line(f"move(s, {self.cards(step.cards)}, {self.x.zone(step.zone)}, {step.under})")

    def draw(self, step: st.Draw) -> None:
        x = self.x
        self.out.line(
            f"draw(s, {x.value(step.count)}, {x.zone(step.source)}, {x.zone(step.target)})"
        )

    def _say(self, step: st.Say) -> None:
        values = ""
        with self.x.uncounted():
            for part in step.parts:
                if isinstance(part, st.Placeholder):
                    witness = self.cards(part.witness) if part.witness else "()"
                    values += f"({self.x.value(part.value)}, {witness}), "
        self.out.line(f"{_REPORT}.say(s, {self.out.constant(step)}, ({values}))")


def _quiet(steps: Sequence[st.Step]) -> bool:
    """Whether the steps do nothing but set vars, so that they may pass unnoticed."""
    inside = [node for node in descendants(*steps) if isinstance(node, st.Step)]
    return bool(inside) and all(isinstance(step, _QUIET_STEPS) for step in inside)
