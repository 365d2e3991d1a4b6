"""Nested loops over clauses, and the folds that reduce them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Literal

from rulekit import limits
from rulekit.program import expr as e
from rulekit.program.types import NONE

if TYPE_CHECKING:
    from rulekit.engine.codegen.expressions import Expressions

# More clauses than this are handed on through generators, to stay within CPython's nesting.
_CLAUSES_AT_ONCE = 6


def rounds(
    x: Expressions,
    clauses: Sequence[e.Clause],
    body: Callable[[], object],
    kind: Literal["reads", "stops", "changes"],
) -> None:
    """Writes `body` inside the clauses.

    If it "stops", a `break` in it leaves all the loops. If it "changes" the state, each round
    sees what the earlier ones did.
    """
    source, slots = "", list[int]()
    while len(clauses) > _CLAUSES_AT_ONCE:
        head, clauses = clauses[:_CLAUSES_AT_ONCE], clauses[_CLAUSES_AT_ONCE:]
        more = slots + [clause.slot for clause in head if not isinstance(clause, e.Only)]
        hand_on = partial(_hand_on, x, more)
        source = x.out.outline(partial(_loops, x, source, slots, head, hand_on, "changes"))
        slots = more
    if kind == "stops" and not source and all(isinstance(clause, e.Only) for clause in clauses):
        source = "((),)"
    _loops(x, source, slots, clauses, body, kind)


def _hand_on(x: Expressions, slots: list[int]) -> None:
    x.out.line("yield (" + "".join(f"{x.slots[slot]}, " for slot in slots) + ")")


def _loops(
    x: Expressions,
    source: str,
    slots: list[int],
    clauses: Sequence[e.Clause],
    body: Callable[[], object],
    kind: str,
) -> None:
    out, looping = x.out, bool(source)
    with ExitStack() as blocks:
        if source:
            names = "".join(f"{x.variable(slot)}, " for slot in slots)
            blocks.enter_context(out.block(f"for ({names}) in {source}"))
            x.state_changes()
        for clause in clauses:
            if isinstance(clause, e.Only):
                blocks.enter_context(out.block(f"if {x.test(clause.condition)}"))
                continue
            if isinstance(clause, e.Each):
                items = x.each(clause.items)
            else:
                items = f"subsets({x.value(clause.items)}, {x.each(clause.sizes)})"
            if kind == "stops" and looping:
                blocks.callback(out.line, "break")
                blocks.callback(out.line, "else: continue")
            name = x.variable(clause.slot, clause.items)
            blocks.enter_context(out.block(f"for {name} in {items}"))
            looping = True
            if kind == "changes":
                x.state_changes()
        body()


def fold(x: Expressions, node: e.Fold) -> str:
    out, reducer = x.out, node.reducer
    x.before_loop(node)
    starts = {"list": "[]", "sorted": "[]", "sum": "0", "any": "False", "all": "True"}
    result = out.store(starts.get(reducer, str(NONE)))
    best = result
    if reducer in ("min", "max"):
        best = out.store(str(limits.MAX_INT + 1 if reducer == "min" else NONE))

    def reduce() -> None:
        if reducer == "any":
            out.line(f"if {x.test(node.element)}: {result} = True; break")
        elif reducer == "all":
            out.line(f"if not {x.test(node.element)}: {result} = False; break")
        elif reducer in ("first", "last"):
            out.line(f"{result} = {x.value(node.element)}" + "; break" * (reducer == "first"))
        elif reducer == "sum":
            out.line(f"{result} += {x.value(node.element)}")
            if node.fault:
                x.fail_if(f"not {limits.MIN_INT} <= {result} <= {limits.MAX_INT}", node.fault)
        elif reducer in ("min", "max"):
            element = x.value(node.element) if node.key else x.atom(node.element)
            key = x.atom(node.key) if node.key else element
            better = f"{key} {'<' if reducer == 'min' else '>'} {best}"
            out.line(f"if {better}: {best} = {key}; {result} = {element}")
        else:
            element = x.value(node.element)
            if node.key:
                element = f"({x.value(node.key)}, {element})"
            if node.fault:
                x.fail_if(f"len({result}) >= {limits.LIST_LENGTH}", node.fault)
            out.line(f"{result}.append({element})")

    rounds(x, node.clauses, reduce, "stops" if reducer in ("any", "all", "first") else "reads")
    if reducer == "sorted":
        return out.store(f"by_key({result})" if node.key else f"tuple(sorted({result}))")
    return f"tuple({result})" if reducer == "list" else result
