"""Why a move is not legal. It asks the very expressions that the listing of legal moves does."""

from collections.abc import Callable, Sequence
from typing import Any

from rulekit.engine.moves import Move
from rulekit.engine.notation import listing, ranges, read_action, sentence
from rulekit.engine.tables import Tables
from rulekit.errors import Refusal, RuleError, UsageError
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.legal_moves import offered
from rulekit.program import expr as e
from rulekit.program.machine import Action, Check, Parameter
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Snapshot
from rulekit.program.types import Kind

GAME_OVER = Refusal("game_over", "The game is over.", None, "turn")


def judge(
    tables: Tables,
    phase: int,
    legal: Sequence[Move],
    move: Move | str,
    state: Callable[[], Snapshot],
) -> Move | Refusal:
    """The legal move that is meant in a live game, or why there is none.

    A move counts by its text. `state` is called only if a refusal has to be explained.
    """
    for candidate in legal:
        if candidate is move:
            return candidate
    found = read_action(tables, text_of(move), tables.program.phases[phase])
    if isinstance(found, Refusal):
        return found
    action, arguments = found
    pairs = zip(action.parameters, arguments, strict=True)
    if all(0 <= value - parameter.low < parameter.size for parameter, value in pairs):
        meant = tables.moves[action.move_id(arguments)]
        if meant in legal:
            return meant
    try:
        with room_to_recurse():
            refusal = _Inquiry(tables, state()).refusal(action, arguments)
    except RuleError:
        # The listing did not fail, so it never asked: the action is a last resort.
        refusal = None
    return refusal or _last_resort(tables, action, legal)


def text_of(move: object) -> str:
    if not isinstance(move, Move | str):
        raise UsageError(f"a move is a Move or its text, not {type(move).__name__}")
    return str(move)


def _last_resort(tables: Tables, action: Action, legal: Sequence[Move]) -> Refusal:
    others = listing([f"`{name}`" for name in dict.fromkeys(move.action for move in legal)])
    text = f"`{action.name}` is allowed only when nothing else is, and you can {others}."
    return Refusal("last_resort", text, tables.program.rules[action.rule].span, "last_resort")


class _Inquiry:
    def __init__(self, tables: Tables, state: Snapshot) -> None:
        self._tables, self._evaluator = tables, Evaluator.of(tables.program, state)
        self._slots = self._evaluator.slots

    def _value(self, node: e.Expr) -> Any:
        self._evaluator.work = 0
        return self._evaluator.value(node)

    def refusal(self, action: Action, arguments: list[int]) -> Refusal | None:
        when = action.when
        if not self._value(when.condition):
            text = f"`{action.name}` is allowed only when `{when.text}`."
            return Refusal("when", when.text if when.described else text, when.span, "when")
        for parameter, argument in zip(action.parameters, arguments, strict=True):
            items = offered(self._evaluator, parameter)
            if argument not in items:
                return self._not_offered(parameter, argument, sorted(items))
            self._slots[parameter.slot] = items[argument]
        for check in action.require:
            if not self._value(check.condition):
                return self._failed(check)
        return None

    def _not_offered(self, parameter: Parameter, argument: int, offered: list[int]) -> Refusal:
        def label(value: int) -> str:
            return self._tables.labels.text(parameter.kind, value)

        if not offered:
            text = f"There is nothing to choose for `{parameter.name}`."
        else:
            numbers = parameter.kind is Kind.INT
            choice = listing(ranges(offered) if numbers else [label(value) for value in offered])
            by_place = "the place " * (parameter.mode == "position")
            text = f"`{parameter.name}` must be {by_place}{choice}, not {label(argument)}."
        text = f"{sentence(parameter.about)} {text}" if parameter.about else text
        return Refusal(parameter.name, text, parameter.span, "choose")

    def _failed(self, check: Check) -> Refusal:
        row = self._deciding_row(check.condition, False)
        if row is not None:
            rule = self._tables.program.rules[row]
            return Refusal(rule.name, rule.text or rule.name, rule.span)
        text = check.text if check.described else f"The move needs `{check.text}`."
        return Refusal(check.name, text, check.span)

    def _deciding_row(self, node: e.Expr, answer: bool) -> int | None:
        """The row of a bool table because of which `node` gave `answer`, if there is one."""
        while True:
            match node:
                case e.Table():
                    return self._evaluator.deciding_row(node).rule
                case e.Let():
                    self._slots[node.slot] = self._value(node.value)
                    node = node.body
                case e.Cast():
                    node = node.operand
                case e.Not():
                    node, answer = node.operand, not answer
                case e.If():
                    node = node.then if self._value(node.condition) else node.otherwise
                case e.Logical() if answer == (node.operator == "or"):
                    node = next(o for o in node.operands if bool(self._value(o)) == answer)
                case e.Logical():
                    rows_found = (self._deciding_row(o, answer) for o in node.operands)
                    return next((row for row in rows_found if row is not None), None)
                case e.Fold(reducer="any" | "all"):
                    # This stops at the first round that gives the answer, with its slots bound.
                    rounds, node = self._evaluator.rounds(node.clauses), node.element
                    if not any(bool(self._value(node)) == answer for _ in rounds):
                        return None
                case _:
                    return None
