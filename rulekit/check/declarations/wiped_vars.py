"""Warns where a card's var is set just before a move wipes it, or read just after."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulekit.check.card_sources import SourceFinder, zone_numbers
from rulekit.check.context import Context
from rulekit.check.values import item_of, quoted
from rulekit.diagnostics import Span
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.traverse import Node, children, descendants
from rulekit.program.types import Kind


@dataclass
class _Facts:
    """What holds at one step, by the slot of a card or a list of cards.

    `homes` has every zone where it may lie, `wiped` the vars that are at their start, and `unread`
    the steps that set a var which nothing has read since.
    """

    homes: dict[int, set[int]] = field(default_factory=dict)
    wiped: set[tuple[int, str]] = field(default_factory=set)
    unread: list[tuple[int, s.SetCardVar]] = field(default_factory=list)

    def forget(self, name: str) -> None:
        self.wiped = {each for each in self.wiped if each[1] != name}


def warn_of_wiped_vars(ctx: Context, program: Program) -> None:
    """A place in the file is blamed only if it is in vain wherever it is inlined."""
    if all(family.keep for family in program.card_vars.families):
        return
    survey = _Survey(ctx, program)
    for action in program.actions:
        survey.facts = _Facts()
        for parameter in action.parameters:
            survey.name(parameter.slot, parameter.options)
        survey.block(action.body)
    blocks = [block for phase in program.phases for block in (phase.enter, phase.turn_start)]
    for block in (*blocks, *(each.body for each in program.deferred)):
        survey.facts = _Facts()
        survey.block(block)
    for span, nodes in ctx.card_var_uses.items():
        if all(id(node) in survey.in_vain for node in nodes):
            _warn(ctx, span, nodes[0], survey.family(nodes[0]))


def _warn(ctx: Context, span: Span, node: e.CardVar | s.SetCardVar, family: CardVarFamily) -> None:
    keep = f"or give `{family.name}` `keep: true`"
    if isinstance(node, s.SetCardVar):
        message = f"{quoted(span)} is wiped when the card then changes zone"
        hint = f"move the card first, {keep}"
    else:
        start = ctx.label(family.type.kind, family.start)
        message = f"{quoted(span)} is always {start} here, since the card has just changed zone"
        hint = f"read it before the card moves, {keep}"
    ctx.diagnostics.warning("wiped-var", message, span, hint)


class _Survey:
    def __init__(self, ctx: Context, program: Program) -> None:
        self._ctx, self._program, self.facts = ctx, program, _Facts()
        self._wiped = [each.name for each in program.card_vars.families if not each.keep]
        # The list that a slot has one card of.
        self._lists: dict[int, int] = {}
        self.in_vain: set[int] = set()

    def family(self, node: e.CardVar | s.SetCardVar) -> CardVarFamily:
        return self._program.card_vars.columns[item_of(node.column.type).low].family

    def _slot(self, cards: e.Expr) -> int | None:
        while isinstance(cards, e.Ensure | e.Cast):
            cards = cards.operand
        return cards.slot if isinstance(cards, e.Local) else None

    def name(self, slot: int, cards: e.Expr) -> None:
        if item_of(cards.type).kind is not Kind.CARD:
            return
        if (whole := self._slot(cards)) is not None:
            self._lists[slot] = whole
        sources = SourceFinder(self._ctx).of(cards)
        if whole in self.facts.homes:
            self.facts.homes[slot] = self.facts.homes[whole]
        elif sources.complete:
            self.facts.homes[slot] = sources.numbers

    def block(self, steps: Iterable[s.Step]) -> None:
        for step in steps:
            if isinstance(step, s.While):
                self._may_run(step.body)
            self._read(child for child in children(step) if not isinstance(child, s.Step))
            self._step(step)

    def _read(self, nodes: Iterable[Node]) -> None:
        facts = self.facts
        for node in descendants(*nodes):
            if isinstance(node, e.CardVar):
                family = self.family(node)
                facts.unread = [each for each in facts.unread if self.family(each[1]) is not family]
                if (self._slot(node.card), family.name) in facts.wiped:
                    self.in_vain.add(id(node))

    def _step(self, step: s.Step) -> None:
        facts = self.facts
        if isinstance(step, s.Bind):
            self.name(step.slot, step.value)
        elif isinstance(step, s.Pick):
            self.name(step.slot, step.items)
        elif isinstance(step, s.SetCardVar):
            family, slot = self.family(step), self._slot(step.card)
            facts.forget(family.name)
            resets = isinstance(step.value, e.Const) and step.value.value == family.start
            if slot is not None and not (family.keep or resets):
                facts.unread.append((slot, step))
        elif isinstance(step, s.MoveCards):
            self._move(self._slot(step.cards), zone_numbers(step.zone))
        elif isinstance(step, s.When):
            self._either(step.then, step.otherwise)
        elif isinstance(step, s.Loop | s.While):
            self._loop(step)
        else:
            self._may_run([step])
            self._either(step.otherwise if isinstance(step, s.Ask) else (), ())

    def _move(self, slot: int | None, targets: set[int]) -> None:
        facts = self.facts
        leaves = slot in facts.homes and facts.homes[slot].isdisjoint(targets)
        facts.homes = {each: homes | targets for each, homes in facts.homes.items()}
        if slot is None:
            return
        facts.homes[slot] = targets
        if leaves:
            facts.wiped |= {(slot, name) for name in self._wiped}
            lost = (step for card, step in facts.unread if slot in (card, self._lists.get(card)))
            self.in_vain.update(map(id, lost))

    def _may_run(self, steps: Iterable[s.Step]) -> None:
        """Gives up what these steps could make untrue."""
        for node in descendants(*steps):
            if isinstance(node, s.Ask | s.Redeal):
                self.facts = _Facts()
            elif isinstance(node, s.SetCardVar):
                self.facts.forget(self.family(node).name)
            elif isinstance(node, s.MoveCards):
                self._move(None, zone_numbers(node.zone))
            elif isinstance(node, s.Draw):
                self._move(None, zone_numbers(node.source) | zone_numbers(node.target))

    def _vars_read(self, steps: Iterable[s.Step]) -> set[str]:
        """Adding to a var is no use of it."""
        nodes = list(descendants(*steps))
        own = {
            id(part)
            for node in nodes
            if isinstance(node, s.SetCardVar)
            for part in descendants(node.value)
            if isinstance(part, e.CardVar) and (part.card, part.column) == (node.card, node.column)
        }
        return {self.family(x).name for x in nodes if isinstance(x, e.CardVar) and id(x) not in own}

    def _either(self, *ways: s.Block) -> None:
        """A move that may not happen wipes nothing that was set before it for certain."""
        before = self.facts
        within = list[tuple[int, s.SetCardVar]]()
        for way in ways:
            self.facts = _Facts(dict(before.homes), set(before.wiped))
            self.block(way)
            within += self.facts.unread
        self.facts = before
        steps = [step for way in ways for step in way]
        self._may_run(steps)
        read = self._vars_read(steps)
        kept = [each for each in self.facts.unread if self.family(each[1]).name not in read]
        self.facts.unread = kept + within

    def _loop(self, loop: s.Loop | s.While) -> None:
        self._may_run(loop.body)
        nodes = list(descendants(*loop.body))
        for clause in loop.clauses if isinstance(loop, s.Loop) else ():
            if not isinstance(clause, e.Each):
                continue
            self.name(clause.slot, clause.items)
            if clause.slot in self._ctx.arriving:
                # An earlier card's effects may set the vars of this one.
                sets = (node for node in nodes if isinstance(node, s.SetCardVar))
                others = {self.family(x).name for x in sets if self._slot(x.card) != clause.slot}
                self.facts.wiped |= {(clause.slot, n) for n in self._wiped if n not in others}
        self._either(loop.body)
        # The next round may read what this one has set.
        read = self._vars_read([loop])
        self.facts.unread = [x for x in self.facts.unread if self.family(x[1]).name not in read]
