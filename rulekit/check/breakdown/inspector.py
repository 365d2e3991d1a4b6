"""Walks an expression as it was written, and has each part checked and interpreted on its own.

A program keeps no names, since everything in it is inlined and folded. Going back to the source
only when someone asks costs ordinary checking and play nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from rulekit.check.breakdown.tree import Breakdown
from rulekit.check.context import Context, Function, is_constant
from rulekit.check.cost.insert_charges import counting_work
from rulekit.check.expressions import calls, generators, names, typecheck
from rulekit.check.expressions.convert import as_condition
from rulekit.check.values import Binding, Reported, Scope, TypedExpr
from rulekit.diagnostics import Diagnostics
from rulekit.engine.labels import Labels, with_values
from rulekit.errors import RuleError
from rulekit.interpreter.expressions import Evaluator
from rulekit.program import expr as e
from rulekit.program.types import NONE, Kind, Type
from rulekit.syntax import model
from rulekit.syntax.expr import ast

# As a depth: only the value, without parts.
BRIEFLY = -1

_SHOWN_ITEMS = 6
_LISTED_VALUES = 14
_TEXT_WIDTH = 80
# After so many parts in one question, no more definitions are opened.
_MOST_PARTS = 500
_EVERY = ("players", "teams", "ranks", "suits")


class Inspector:
    """For one state. `depth` is how many definitions within one another are opened.

    Parts that the engines would not evaluate are left out. Of a rule only the deciding row is
    shown, unless `all_rows`. A part is evaluated once for each part that encloses it.
    """

    def __init__(self, ctx: Context, evaluator: Evaluator, all_rows: bool = False) -> None:
        # A part may make no sense alone, as `subsets(...)` does, which is nobody's mistake.
        self.ctx = replace(ctx, diagnostics=Diagnostics(), mentions={}, used=set(), frames=[])
        self.ctx.reading = "advice"
        self.evaluator, self.all_rows = evaluator, all_rows
        self._count = 0
        # Loop variables, while the line of their item stands above.
        self._named_by_items: list[e.Expr] = []

    def bind(self, like: TypedExpr, value: Any, type_: Type | None = None) -> Binding:
        """A name for a value that has been worked out."""
        local = self.ctx.new_local(type_ or like.type)
        self.evaluator.slots[local.slot] = value
        return Binding(like.with_expr(local), None)

    def value(self, expr: e.Expr) -> Any:
        """Raises RuleError."""
        self.evaluator.work = 0
        return self.evaluator.value(counting_work(self.ctx, expr))

    def checked(self, node: ast.Expr, scope: Scope) -> TypedExpr:
        self.ctx.nodes = 0
        return typecheck.check(self.ctx, node, scope)

    def holds(self, node: ast.Expr | None, scope: Scope) -> bool | None:
        """None if it fails, or is no condition."""
        with suppress(Reported, RuleError):
            return not node or bool(self.value(as_condition(self.ctx, self.checked(node, scope))))
        return None

    def explain(self, node: ast.Expr, scope: Scope, depth: int) -> Breakdown:
        """The whole of an expression, even if it is a literal."""
        self._count = 0
        return self._needed(node, scope, depth)

    def operands(
        self, nodes: Iterable[ast.Expr], scope: Scope, depth: int
    ) -> tuple[Breakdown, ...]:
        """Those of the expressions that are not obvious."""
        self._count = 0
        return tuple(self._each(nodes, scope, depth))

    def _needed(self, node: ast.Expr, scope: Scope, depth: int) -> Breakdown:
        found = self._whole(node, scope, depth)
        return replace(found or Breakdown("value", _text(node), "is not known here"), needed=True)

    def _whole(self, node: ast.Expr, scope: Scope, depth: int) -> Breakdown | None:
        """None for what has no value of its own."""
        self._count += 1
        typed = self.checked(node, scope)
        if typed.broken:
            return None
        try:
            value = self.value(typed.expr)
        except RuleError as error:
            message = error.diagnostic.message
            found = Breakdown("value", _text(node), f"fails: {message}", error=message)
            if error.diagnostic.code == "too-much-work":
                return found
        else:
            verdict = f"is {self.words(typed, value)}"
            found = Breakdown("value", _text(node), verdict, self.data(typed, value))
        if depth == BRIEFLY:
            return found
        if function := self._function(node, scope):
            return self._call(found, function, node, scope, depth)
        return replace(found, parts=tuple(self._inside(node, scope, depth)))

    def _each(self, nodes: Iterable[ast.Expr], scope: Scope, depth: int) -> Iterator[Breakdown]:
        """Operands, up to the first that fails."""
        for node in [node for node in nodes if not self._is_obvious(node, scope)]:
            found = self._whole(node, scope, depth)
            parts = [found] if found else [*self._inside(node, scope, depth)]
            yield from parts
            if any(part.error for part in parts):
                return

    def _inside(self, node: ast.Expr, scope: Scope, depth: int) -> Iterable[Breakdown]:
        match node:
            case ast.Logical():
                return self._logical(node, scope, depth)
            case ast.Conditional():
                holds = self.holds(node.condition, scope)
                chosen = [] if holds is None else [node.then if holds else node.otherwise]
                return self._each([node.condition, *chosen], scope, depth)
            case ast.Generator():
                return self._generator(node, "list", scope, depth)
            case ast.Call(arguments=[ast.Generator() as inner]) if node.name.text != "best_groups":
                return self._generator(inner, node.name.text, scope, depth)
        return self._each(_operands(node), scope, depth)

    def _logical(self, node: ast.Logical, scope: Scope, depth: int) -> Iterator[Breakdown]:
        """If one operand settles it, those before it are told briefly."""
        passing = node.operator == "and"
        settles = next((x for x in node.operands if self.holds(x, scope) is not passing), None)
        for operand in node.operands:
            if not self._is_obvious(operand, scope):
                in_full = settles is None or operand is settles
                yield self._needed(operand, scope, depth if in_full else BRIEFLY)
            if operand is settles:
                return

    def _is_obvious(self, node: ast.Expr, scope: Scope) -> bool:
        """Whether the reader knows its value without being told."""
        match node:
            case ast.Number() | ast.Quoted() | ast.Constant():
                return True
            case ast.Name() if node.text in scope:
                return scope[node.text].value.expr in self._named_by_items
            case ast.Name() if names.is_label(self.ctx, node):
                # It may also be a declared name. The check of what encloses it has settled which.
                mention = self.ctx.mentions.get(node.span)
                return not (mention and mention.declared)
            case ast.Name():
                return node.text in _EVERY and node.text not in self.ctx.names
            case ast.ListDisplay() | ast.Unary() | ast.Index() | ast.Binary(operator=".."):
                return all(self._is_obvious(each, scope) for each in _operands(node))
        return False

    # Definitions and rules

    def _function(self, node: ast.Expr, scope: Scope) -> Function | None:
        if isinstance(node, ast.Call):
            return self.ctx.functions.get(node.name.text)
        if isinstance(node, ast.Name) and node.text not in scope:
            named = self.ctx.names.get(node.text)
            return named if isinstance(named, model.Definition | model.RuleTable) else None
        return None

    def _call(
        self, found: Breakdown, function: Function, node: ast.Expr, scope: Scope, depth: int
    ) -> Breakdown:
        given = node.arguments if isinstance(node, ast.Call) else ()
        parts = tuple(self._each(given, scope, depth))
        if depth == 0 or self._count > _MOST_PARTS or any(part.error for part in parts):
            return replace(found, parts=parts)
        inner = {}
        for parameter, argument in zip(function.parameters, given, strict=True):
            typed = calls.argument(self.ctx, parameter, argument, scope)
            inner[parameter.text] = (
                Binding(typed, None)
                if is_constant(typed.expr)
                else self.bind(typed, self.value(typed.expr))
            )
        if isinstance(function, model.RuleTable):
            return replace(found, parts=(*parts, *self._rows(function, inner, depth - 1)))
        body = function.value
        whole = self._needed(body, inner, depth - 1)
        origin = "" if self._is_obvious(body, inner) or found.error else f", from {_text(body)}"
        parts += (whole,) if self._function(body, inner) or found.error else whole.parts
        return replace(found, verdict=found.verdict + origin, place=body.span, parts=parts)

    def _rows(self, table: model.RuleTable, scope: Scope, depth: int) -> Iterator[Breakdown]:
        applies = [self.holds(row.when, scope) for row in table.rows]
        decider = max(n for n, holds in enumerate(applies) if holds is not False)
        for number, (row, holds) in enumerate(zip(table.rows, applies, strict=True)):
            if number != decider and not self.all_rows:
                continue
            parts = []
            if number == decider:
                verdict = "decides" if holds else "fails"
                parts += [self._needed(row.when, scope, depth)] if row.when else []
                if holds and self._is_obvious(row.value, scope):
                    verdict += f": {_text(row.value)}"
                elif holds:
                    parts.append(self._needed(row.value, scope, depth))
            elif holds is None:
                verdict = "is not reached"
            else:
                verdict = "applies, but a later row overrules it" if holds else "does not apply"
                if row.when:
                    when = self._needed(row.when, scope, 0 if holds is False else BRIEFLY)
                    verdict += f": {when.subject} {when.verdict}"
                    parts += when.parts
            value = {"applies": holds, "decides": number == decider}
            subject = f"row {row.name.text}"
            yield Breakdown("row", subject, verdict, value, row.name.span, tuple(parts))

    # Generators

    def _generator(
        self, node: ast.Generator, reducer: str, scope: Scope, depth: int
    ) -> Iterator[Breakdown]:
        sources = [*self._each([node.clauses[0].source], scope, depth)]
        yield from sources
        loops = generators.loops(self.ctx, node.clauses, scope)
        if loops.broken or any(source.error for source in sources):
            return
        try:
            yield from self._items(node, reducer, loops, depth)
        except RuleError:
            # The slots are still those of the round that failed.
            clauses = (x for c in node.clauses for x in (c.source, c.condition) if x)
            for part in (*islice(clauses, 1, None), node.element, *filter(None, [node.key])):
                if (found := self._whole(part, loops.scope, depth)) and found.error:
                    yield found
                    return

    def _items(
        self, node: ast.Generator, reducer: str, loops: generators.Loops, depth: int
    ) -> list[Breakdown]:
        """The item that decides an `any` or `all`, or else the first few. Raises RuleError."""
        scope, shown, count = loops.scope, list[Breakdown](), 0
        element = self.checked(node.element, scope)
        test = as_condition(self.ctx, element) if reducer in ("any", "all") else None
        work = [element.expr, *([self.checked(node.key, scope).expr] if node.key else [])]
        self.evaluator.work = 0
        for _ in islice(self.evaluator.rounds(loops.clauses), 1 if reducer == "first" else None):
            count += 1
            if test and bool(self.evaluator.value(test)) == (reducer == "any"):
                self._named_by_items += [scope[each.name.text].value.expr for each in node.clauses]
                deciding = self._needed(node.element, scope, depth)
                return [replace(self._item(node, scope, []), verdict="decides", parts=(deciding,))]
            for each in () if test else work:
                self.evaluator.value(each)
            if count <= _SHOWN_ITEMS and reducer != "list":
                shown.append(self._item(node, scope, [node.element, *filter(None, [node.key])]))
        if reducer != "list" and not 0 < count <= _SHOWN_ITEMS:
            more = f"and {count - _SHOWN_ITEMS:,} more" if count else "there are no items"
            shown.append(Breakdown("item", more, ""))
        return shown

    def _item(self, node: ast.Generator, scope: Scope, told: Sequence[ast.Expr]) -> Breakdown:
        bound = {clause.name.text: scope[clause.name.text].value for clause in node.clauses}
        values = {name: (each, self.evaluator.value(each.expr)) for name, each in bound.items()}
        where = ", ".join(f"{name} = {self.words(*pair)}" for name, pair in values.items())
        news = [x for x in told if _text(x) not in bound and not self._is_obvious(x, scope)]
        parts = [self._needed(each, scope, BRIEFLY) for each in news]
        verdict = "; ".join(f"{part.subject} {part.verdict}" for part in parts)
        data = {name: self.data(*pair) for name, pair in values.items()}
        return Breakdown("item", f"for {where}{':' * bool(parts)}", verdict, data)

    # Values

    def words(self, typed: TypedExpr, value: Any) -> str:
        if isinstance(value, tuple):
            return self._listed(typed.kind, value)
        if typed.kind is not Kind.ZONE or value == NONE:
            return self._with_values(typed.kind, value)
        name, cards = self._word(Kind.ZONE, value), self.evaluator.state.zones[value]
        return f"{name} " * (name != typed.span.text) + self._listed(Kind.CARD, cards)

    def _listed(self, kind: Kind, items: Sequence[int]) -> str:
        """A zone's top card is its last, so a long list keeps its end."""
        more = [f"({len(items) - _LISTED_VALUES} more)"] * (len(items) > _LISTED_VALUES)
        words = [self._with_values(kind, item) for item in items[-_LISTED_VALUES:]]
        return f"[{', '.join([*more, *words])}]"

    def _word(self, kind: Kind, value: int) -> str:
        if kind is Kind.ZONE and value != NONE:
            return self.evaluator.program.zones[value].name
        noun = "" if value == NONE else {Kind.PLAYER: "seat ", Kind.TEAM: "team "}.get(kind, "")
        return noun + self.ctx.label(kind, value)

    def _with_values(self, kind: Kind, value: int) -> str:
        word = self._word(kind, value)
        if kind is not Kind.CARD or value == NONE or not self.evaluator.program.card_vars:
            return word
        program, state = self.evaluator.program, self.evaluator.state
        row = program.card_vars.row(state.card_vars, value)
        return with_values(word, Labels(program).card_values(row))

    def data(self, typed: TypedExpr, value: Any) -> object:
        """As positions write values. A zone is its name and its cards."""
        if isinstance(value, tuple):
            return [self._datum(typed.kind, item) for item in value]
        if typed.kind is not Kind.ZONE or value == NONE:
            return self._datum(typed.kind, value)
        cards = [self._datum(Kind.CARD, card) for card in self.evaluator.state.zones[value]]
        return {"zone": self._word(Kind.ZONE, value), "cards": cards}

    def _datum(self, kind: Kind, value: int) -> object:
        if value == NONE:
            return None
        if kind in (Kind.INT, Kind.PLAYER, Kind.TEAM):
            return value
        return bool(value) if kind is Kind.BOOL else self._word(kind, value)


def _operands(node: ast.Expr) -> Sequence[ast.Expr]:
    match node:
        case ast.ListDisplay():
            return node.items
        case ast.Unary():
            return [node.operand]
        case ast.Binary(operator="+" | "-", left=ast.Binary(operator="+" | "-")):
            # The terms of a sum say more than its running totals.
            return [*_operands(node.left), node.right]
        case ast.Binary():
            return [node.left, node.right]
        case ast.Attribute():
            return [node.subject]
        case ast.Index():
            return [node.subject, node.index]
        case ast.Call():
            return node.arguments
    return ()


def _text(node: ast.Expr) -> str:
    text = " ".join(node.span.text.split())
    return text if len(text) <= _TEXT_WIDTH else f"{text[: _TEXT_WIDTH - 3]}..."
