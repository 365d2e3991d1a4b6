"""Expressions, exactly as the program has them.

A method may write statements, and gives code for the result. That code is an atom or is bracketed,
and it cannot fail or change anything: whatever can is a statement, so the order is the program's.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from rulekit import limits
from rulekit.engine.codegen import folds, lists
from rulekit.engine.codegen.facts import Facts
from rulekit.engine.codegen.writer import Writer, number
from rulekit.engine.layout import DIRECTION, RECORDER, TURNS, WORK, ZONES, first_cell
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program.machine import Phase
from rulekit.program.types import NONE, Scalar

NO = number(NONE)
Write = Callable[[], str]

# Longer code goes into a local, which also keeps brackets within what CPython can parse.
_LONGEST = 160
_NESTED_ROWS = 6
_MOST_TERMS = 4


class Expressions:
    """With `traced`, rows report to the recorder when they fire."""

    def __init__(self, program: Program, out: Writer, traced: bool) -> None:
        self.program, self.out, self.traced = program, out, traced
        self.facts = Facts(program)
        self.slots: dict[int, str] = {}
        self.phase: Phase | None = None
        self._counted = True
        self._forms: dict[type, Callable[[Any], str]] = {
            e.Const: lambda node: number(node.value),
            e.Local: self.local,
            e.Let: lambda node: self.let(node, self.value),
            e.Register: self._register,
            e.NextSeat: self._next_seat,
            e.Cell: lambda node: f"s[{self.cell(node.index)}]",
            e.Lookup: self._lookup,
            e.Arithmetic: self._arithmetic,
            e.Compare: self.compare,
            e.Not: lambda node: f"(not {self.test(node.operand)})",
            e.Logical: lambda node: self._logical(node, self.value),
            e.If: lambda node: self.conditional(node, self.value),
            e.Ensure: self._ensure,
            e.Cast: lambda node: self.value(node.operand),
            e.Table: lambda node: self.table(node, self.value),
            e.Charge: self._charge,
            e.Fold: partial(folds.fold, self),
            **{kind: partial(form, self) for kind, form in lists.FORMS.items()},
        }

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """Meanwhile no row fires and no work is charged: for what another engine need not do."""
        self._counted = False
        yield
        self._counted = True

    def value(self, node: e.Expr) -> str:
        """An int, a bool for 0 or 1, or a tuple."""
        return self.bounded(self.form, node)

    def test(self, node: e.Expr) -> str:
        """For a bool, code that is merely true or false, which may be cheaper than its value."""
        return self.bounded(self.test_form, node)

    def atom(self, node: e.Expr) -> str:
        return self.out.atom(self.value(node))

    def bounded(self, form: Callable[[Any], str], node: e.Expr) -> str:
        """`form(node)`, kept within CPython's limits on nesting."""
        if self.out.too_deep:
            return self.out.store(self.out.outline(lambda: self.out.line(f"return {form(node)}")))
        code = form(node)
        return self.out.store(code) if len(code) > _LONGEST else code

    def form(self, node: e.Expr) -> str:
        return self._forms[type(node)](node)

    def test_form(self, node: e.Expr) -> str:
        match node:
            case e.Logical():
                return self._logical(node, self.test)
            case e.Let():
                return self.let(node, self.test)
            case e.If():
                return self.conditional(node, self.test)
            case e.Table():
                return self.table(node, self.test)
            case e.Compare(operator=">" | "!=", left=e.Size(items=items), right=e.Const(value=0)):
                return self.filled(items)
            case e.Compare(operator="==", left=e.Size(items=items), right=e.Const(value=0)):
                return f"(not {self.filled(items)})"
        return self.form(node)

    def filled(self, items: e.Expr) -> str:
        """Code that is true if the list is not empty."""
        return f"s[{self.zone(items.zone)}]" if isinstance(items, e.Cards) else self.value(items)

    def each(self, items: e.Expr) -> str:
        """Code to loop over once."""
        return lists.span(self, items) if isinstance(items, e.Range) else self.value(items)

    def before_loop(self, loop: e.Fold) -> None:
        """A chance to work out what every round needs."""

    def state_changes(self) -> None:
        """Called before any code that may see a state other than the code so far did."""

    def bind(self, slot: int, value: e.Expr) -> None:
        self.slots[slot] = self.atom(value)

    def variable(self, slot: int, items: e.Expr | None = None) -> str:
        """A new local for the slot, which the caller sets, perhaps to one of `items`."""
        self.slots[slot] = self.out.fresh()
        return self.slots[slot]

    def local(self, node: e.Local) -> str:
        return self.slots[node.slot]

    def let(self, node: e.Let, form: Callable[[e.Expr], str]) -> str:
        self.bind(node.slot, node.value)
        return form(node.body)

    def zone(self, node: e.Expr) -> str:
        """A zone's index in the data."""
        return self.plus(node, ZONES)

    def cell(self, node: e.Expr) -> str:
        return self.plus(node, first_cell(self.program))

    def plus(self, node: e.Expr, offset: int) -> str:
        """The value plus `offset`, with all the constant terms added up."""
        varying, pending = [], [node]
        while pending:
            match term := pending.pop():
                case e.Cast(operand=operand):
                    pending.append(operand)
                case e.Arithmetic(operator="+", fault=None) if len(pending) < _MOST_TERMS:
                    pending += [term.right, term.left]
                case _ if (code := self.value(term)).isdigit():
                    offset += int(code)
                case _:
                    varying.append(code)
        if offset or not varying:
            varying.append(number(offset))
        return varying[0] if len(varying) == 1 else f"({' + '.join(varying)})"

    def zones_of(self, node: e.Expr) -> set[int]:
        """The zones that an expression may give."""
        match node:
            case e.Const(value=value):
                return {value}
            case e.If():
                return self.zones_of(node.then) | self.zones_of(node.otherwise)
            case e.Let():
                return self.zones_of(node.body)
        assert isinstance(node.type, Scalar)
        return set(range(max(node.type.low, 0), min(node.type.high + 1, len(self.program.zones))))

    def is_sorted(self, zone: e.Expr) -> bool | None:
        """None if that is known only during play."""
        kinds = {self.program.zones[index].family.sorted for index in self.zones_of(zone)}
        return kinds.pop() if len(kinds) == 1 else None

    def fail_if(self, condition: str, fault: e.Fault) -> None:
        self.out.line(f"if {condition}: raise {self.out.constant(fault)}.error()")

    def fire(self, rule: int) -> None:
        if self.traced and self._counted:
            self.out.line(f"s[{RECORDER}].fired.append({rule})")

    def branch(self, test: str, then: Write, otherwise: Write) -> str:
        out = self.out
        with out.aside() as then_lines:
            then_code = then()
        with out.aside() as other_lines:
            other_code = otherwise()
        if not then_lines and not other_lines:
            return f"({then_code} if {test} else {other_code})"
        result = out.fresh()
        with out.block(f"if {test}"):
            out.paste(then_lines)
            out.line(f"{result} = {then_code}")
        with out.block("else"):
            out.paste(other_lines)
            out.line(f"{result} = {other_code}")
        return result

    def conditional(self, node: e.If, form: Callable[[e.Expr], str]) -> str:
        test = self.test(node.condition)
        return self.branch(test, partial(form, node.then), partial(form, node.otherwise))

    def table(self, node: e.Table, form: Callable[[e.Expr], str]) -> str:
        def decide(row: e.Row) -> str:
            self.fire(row.rule)
            return form(row.value)

        def nest(rows: Sequence[e.Row]) -> str:
            if len(rows) == 1:
                return decide(rows[0])
            test = self.test(rows[-1].when)
            return self.branch(test, partial(decide, rows[-1]), partial(nest, rows[:-1]))

        if len(node.rows) <= _NESTED_ROWS:
            return nest(node.rows)
        result = self.out.fresh()
        with self.out.block("while True"):
            for row in node.rows[:0:-1]:
                with self.out.block(f"if {self.test(row.when)}"):
                    self.out.line(f"{result} = {decide(row)}; break")
            self.out.line(f"{result} = {decide(node.rows[0])}; break")
        return result

    def _logical(self, node: e.Logical, form: Callable[[e.Expr], str]) -> str:
        out, joint = self.out, f" {node.operator} "
        pending, result = [form(node.operands[0])], out.fresh()
        for operand in node.operands[1:]:
            with out.aside() as lines:
                code = form(operand)
            if not lines:
                pending.append(code)
                continue
            if pending != [result]:
                out.line(f"{result} = {joint.join(pending)}")
            with out.block(f"if {result}" if node.operator == "and" else f"if not {result}"):
                out.paste(lines)
                out.line(f"{result} = {code}")
            pending = [result]
        return pending[0] if len(pending) == 1 else f"({joint.join(pending)})"

    def compare(self, node: e.Compare) -> str:
        match node:
            case e.Compare(left=e.Find() as find, right=e.Const(value=value)) if value == NONE:
                operator = "in" if node.operator == "!=" else "not in"
                return f"({self.value(find.value)} {operator} {self.each(find.items)})"
        return f"({self.value(node.left)} {node.operator} {self.value(node.right)})"

    def _register(self, node: e.Register) -> str:
        return {"player": "me", "turns": f"s[{TURNS}]", "direction": f"s[{DIRECTION}]"}[node.name]

    def _next_seat(self, node: e.NextSeat) -> str:
        seat = self.value(node.seat)
        if any(phase.sits_out for phase in ([self.phase] if self.phase else self.program.phases)):
            return self.out.store(f"next_seat(s, {seat})")
        return f"(({seat} + s[{DIRECTION}]) % {self.program.players})"

    def _lookup(self, node: e.Lookup) -> str:
        index = self.value(node.index)
        if node.table == tuple(range(len(node.table))):
            return index
        table = self.out.constant(node.table)
        if isinstance(node.index.type, Scalar) and not node.index.type.optional:
            return f"{table}[{index}]"
        index = self.out.atom(index)
        return f"({table}[{index}] if {index} >= 0 else {NO})"

    def _arithmetic(self, node: e.Arithmetic) -> str:
        left, right = self.value(node.left), self.value(node.right)
        if node.operator in ("min", "max"):
            left, right = self.out.atom(left), self.out.atom(right)
            return (
                f"({left} if {left} {'<' if node.operator == 'min' else '>'} {right} else {right})"
            )
        if node.fault and node.operator in ("//", "%"):
            right = self.out.atom(right)
            self.fail_if(f"not {right}", node.fault)
        elif node.fault:
            result = self.out.store(f"{left} {node.operator} {right}")
            self.fail_if(f"not {limits.MIN_INT} <= {result} <= {limits.MAX_INT}", node.fault)
            return result
        return f"({left} {node.operator} {right})"

    def _ensure(self, node: e.Ensure) -> str:
        value, wanted, given = self.atom(node.operand), node.type, node.operand.type
        assert isinstance(given, Scalar)
        outside = f"not {wanted.low} <= {value} <= {wanted.high}"
        if wanted.optional:
            outside += f" and {value} != {NO}"
        elif given.high <= wanted.high:
            outside = f"{value} < {wanted.low}"
        self.fail_if(outside, node.fault)
        return value

    def _charge(self, node: e.Charge) -> str:
        if self._counted:
            self.out.line(f"s[{WORK}] += {node.amount}")
            self.fail_if(f"s[{WORK}] > {limits.WORK_PER_MOVE}", node.fault)
        return "True"
