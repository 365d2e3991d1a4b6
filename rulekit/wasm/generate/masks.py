"""Evaluates a condition for every member of a bit set at once.

`card.suit == led` is a table of 5 masks, one for each value of `led`, worked out at compile time.
`and`, `or`, `not` and `if` combine masks. Only what is left over is asked member by member.

Nothing here may charge work or count rules. What may fail must be inside `Code.attempt`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import prod

from rulekit.engine.layout import bit_set
from rulekit.optimise.const_eval import evaluate, inputs_of
from rulekit.optimise.rewrite import substitute
from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.facts import scalar_type, value_count, values_of
from rulekit.program.traverse import descendants
from rulekit.program.types import Scalar
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.assembly.bits import words_for
from rulekit.wasm.generate import scalars
from rulekit.wasm.generate.context import Code

# Steps of compile-time evaluation for one table: where masks could be combined instead, and
# where the only other way is a loop.
_SMALL_TABLE = 12_000
_LARGE_TABLE = 150_000
_INPUT_VALUES = 256
_COPIED_NODES = 400
_UNROLLED_NODES = 64
_LARGEST_CONDITION = 2_000


@dataclass(frozen=True, slots=True)
class Domain:
    """Bit b of a set stands for `values[b]` in `slot`."""

    slot: int
    values: range

    @staticmethod
    def of_cards(c: Code, slot: int) -> Domain:
        return Domain(slot, range(len(c.program.deck.cards)))

    @property
    def width(self) -> int:
        return words_for(len(self.values))

    def is_slot(self, node: Expr) -> bool:
        return isinstance(node, expr.Local) and node.slot == self.slot


def passing(c: Code, conditions: Sequence[Expr], domain: Domain, members: Bits) -> Bits:
    """The members for which all the conditions hold."""
    members = members.kept(c.f)
    for condition in conditions:
        members = _matching(c, condition, domain, members).kept(c.f)
    return members


def needs_no_loop(c: Code, conditions: Sequence[Expr], domain: Domain) -> bool:
    """Whether `passing` would do without asking members one by one."""
    for node in conditions:
        if domain.slot not in c.facts(node).reads or _inputs(c, node, domain, _LARGE_TABLE):
            continue
        parts = _parts(c, node, domain)
        if parts is None or not needs_no_loop(c, parts, domain):
            return False
    return True


def _parts(c: Code, node: Expr, domain: Domain) -> Sequence[Expr] | None:
    if c.facts(node).size > _LARGEST_CONDITION:
        return None
    match _opened(c, node, domain):
        case expr.Not(operand=only):
            return [only]
        case expr.Logical(operands=operands):
            return operands
        case expr.If(condition=condition, then=then, otherwise=otherwise):
            return [condition, then, otherwise]
        case expr.Let(value=value, body=body) if domain.slot not in c.facts(value).reads:
            return [body]
    return None


def _opened(c: Code, node: Expr, domain: Domain) -> Expr:
    """The same condition with a `let` of the slot put in place, or an `if` brought to the top."""
    while isinstance(node, expr.Let) and domain.slot in (value := c.facts(node.value)).reads:
        if not value.pure or value.binds or value.size * c.facts(node).size > 10 * _COPIED_NODES:
            return node
        node = substitute(c.facts, node.body, {node.slot: node.value})
    if not (isinstance(node, expr.Compare) and c.facts(node).pure):
        return node
    for side in (node.left, node.right) if c.facts(node).size < _COPIED_NODES // 8 else ():
        if isinstance(side, expr.If) and domain.slot in c.facts(side).reads:
            then, other = (
                replace(node, left=it) if side is node.left else replace(node, right=it)
                for it in (side.then, side.otherwise)
            )
            return expr.If(node.type, side.condition, then, other)
    return node


def _matching(c: Code, node: Expr, domain: Domain, asked: Bits) -> Bits:
    """Those of `asked` for which a condition holds. It is evaluated for no others."""
    f = c.f
    if domain.slot not in c.facts(node).reads:
        return _all_or_none(c, node, asked)
    if _parts(c, node, domain) is None:
        inputs = _inputs(c, node, domain, _LARGE_TABLE)
        if inputs is None:
            return _one_by_one(c, node, domain, asked)
    else:
        inputs = _inputs(c, node, domain, _SMALL_TABLE)
        if inputs and any(c.facts(part).loops for part in inputs):
            inputs = None
    if inputs:
        return _if_any(c, asked, lambda: _from_table(c, node, inputs, domain, asked))
    match opened := _opened(c, node, domain):
        case expr.Not():
            return asked - _matching(c, opened.operand, domain, asked)
        case expr.Logical(operator="and"):
            return passing(c, opened.operands, domain, asked)
        case expr.Logical():
            left = asked
            for operand in opened.operands:
                left = (left - _matching(c, operand, domain, left)).kept(f)
            return asked - left
        case expr.If():
            yes = _matching(c, opened.condition, domain, asked).kept(f)
            then = _matching(c, opened.then, domain, yes)
            return then | _matching(c, opened.otherwise, domain, (asked - yes).kept(f))
    assert isinstance(opened, expr.Let)

    def bound() -> Bits:
        scalars.bind(c, opened.slot, opened.value)
        return _matching(c, opened.body, domain, asked)

    return _if_any(c, asked, bound)


def _all_or_none(c: Code, node: Expr, asked: Bits) -> Bits:
    """For a condition that is the same for all that are asked."""
    return _if_any(c, asked, lambda: asked.if_else(scalars.kept(c, node)))


def _if_any(c: Code, asked: Bits, write: Callable[[], Bits]) -> Bits:
    """Skips code that is costly or may fail when the set is empty."""
    f = c.f
    with f.aside() as start:
        result = Bits.of(0, asked.width).variable(f)
    with c.scope(), f.aside() as code:
        answer = write()
        harmless = code.harmless and code.size <= scalars.CHEAP * asked.width
        result.assign(f, answer)
    if harmless:
        code.harmless = True
        f.paste(code)
    else:
        f.paste(start)
        with f.when(asked.any()):
            f.paste(code)
    return result


def _is_input(c: Code, domain: Domain, part: Expr) -> bool:
    facts = c.facts(part)
    if domain.slot in facts.reads:
        return domain.is_slot(part)
    small = isinstance(part.type, Scalar) and 0 < value_count(part.type) <= _INPUT_VALUES
    return small and facts.movable


def _inputs(c: Code, node: Expr, domain: Domain, budget: int) -> list[Expr] | None:
    """What a table for a condition is indexed by, with the slot last; None if it is too big."""
    is_input = partial(_is_input, c, domain)
    if c.facts(node).size > _COPIED_NODES or (found := inputs_of(node, is_input)) is None:
        return None
    others = [part for part in found if not domain.is_slot(part)]
    if len(found) != len(others) + 1 or _cost(c, node, others, domain) > min(
        budget, c.unit.table_budget
    ):
        return None
    return [*others, *filter(domain.is_slot, found)]


def _cost(c: Code, node: Expr, others: Sequence[Expr], domain: Domain) -> int:
    size = c.facts(node).size - sum(c.facts(part).size - 1 for part in others)
    return size * len(domain.values) * prod(value_count(scalar_type(part)) for part in others)


def _from_table(c: Code, node: Expr, inputs: list[Expr], domain: Domain, asked: Bits) -> Bits:
    others, size = inputs[:-1], len(domain.values)
    c.unit.table_budget -= _cost(c, node, others, domain)
    column = evaluate(node, inputs, [*(values_of(scalar_type(p)) for p in others), domain.values])
    rows = [column[start : start + size] for start in range(0, len(column), size)]
    row = I32.of(0)
    for part in others:
        kind = scalar_type(part)
        row = row * value_count(kind) + scalars.ordinal(c, scalars.value(c, part), kind)
    row = c.f.keep(row)

    def where(wanted: int | None) -> Bits:
        table = [bit_set(bit for bit, it in enumerate(answers) if it == wanted) for answers in rows]
        return asked & Bits.from_table(c.unit.memory, table or [0], row, asked.width)

    if c.facts(node).fails and None in column:
        assert c.retreat
        c.f.jump(c.retreat, where(None).any())
    return where(1)


def _one_by_one(c: Code, node: Expr, domain: Domain, asked: Bits) -> Bits:
    """Evaluates the condition once for each class of members that it cannot tell apart."""
    f = c.f
    result = Bits.of(0, asked.width).variable(f)
    if len(domain.values) * c.facts(node).size <= _UNROLLED_NODES and not c.facts(node).loops:
        for place, value in enumerate(domain.values):
            c.scalars[domain.slot] = I32.of(value)
            result.assign(
                f, result | _all_or_none(c, node, asked & Bits.of(1 << place, asked.width))
            )
        return result
    kinds = _kinds(node, domain)
    with c.scope():
        rest = asked.variable(f)
        with f.repeat_while(rest.any()):
            bit = f.keep(rest.lowest())
            if kinds:
                alike = (rest & Bits.from_table(c.unit.memory, kinds, bit, asked.width)).kept(f)
            else:
                alike = Bits.single(bit, asked.width).kept(f)
            c.scalars[domain.slot] = f.keep(bit + domain.values.start)
            result.assign(f, result | alike.if_else(scalars.kept(c, node)))
            rest.assign(f, rest - alike)
    return result


def _kinds(node: Expr, domain: Domain) -> list[int] | None:
    """For each member, the mask of all members that the condition's lookups treat alike."""
    parts = list(descendants(node))
    tables = [p.table for p in parts if isinstance(p, expr.Lookup) and domain.is_slot(p.index)]
    reads = sum(isinstance(part, expr.Local) and domain.is_slot(part) for part in parts)
    if len(tables) < reads or domain.values.start < 0:
        return None
    looks = [tuple(table[value : value + 1] for table in set(tables)) for value in domain.values]
    alike = dict.fromkeys(looks, 0)
    for bit, look in enumerate(looks):
        alike[look] |= 1 << bit
    return [alike[look] for look in looks] if len(alike) < len(looks) else None
