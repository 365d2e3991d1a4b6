"""Why a move is not legal. It asks the very expressions that the listing of legal moves does."""

from collections.abc import Sequence
from typing import Any

from rulekit.engine.codegen.support import subsets
from rulekit.engine.flow import Moves
from rulekit.engine.layout import OUTCOME, PHASE, Data
from rulekit.engine.machine import Machine
from rulekit.engine.moves import Move, id_of
from rulekit.engine.notation import listing, ranges, read_action, sentence
from rulekit.errors import Refusal, RuleError, UsageError
from rulekit.program import expr as e
from rulekit.program.machine import Action, Check, Parameter
from rulekit.program.types import NONE, Kind

GAME_OVER = Refusal("game_over", "The game is over.", None, "turn")


def judge(machine: Machine, data: Data, legal: Moves, move: Move | str) -> Move | Refusal:
    """The legal move that is meant, or why there is none. A move counts by its text."""
    if not isinstance(move, Move | str):
        raise UsageError(f"a move is a Move or its text, not {type(move).__name__}")
    if data[OUTCOME]:
        return GAME_OVER
    for candidate in legal:
        if candidate is move:
            return candidate
    found = read_action(machine, str(move), machine.program.phases[data[PHASE]])
    if isinstance(found, Refusal):
        return found
    action, arguments = found
    pairs = zip(action.parameters, arguments, strict=True)
    if all(0 <= value - parameter.low < parameter.size for parameter, value in pairs):
        meant = machine.moves[id_of(action, arguments)]
        if meant in legal:
            return meant
    try:
        refusal = _Inquiry(machine, data).refusal(action, arguments)
    except RuleError:
        # The listing did not fail, so it never asked: the action is a last resort.
        refusal = None
    return refusal or _last_resort(machine, action, legal)


def _last_resort(machine: Machine, action: Action, legal: Moves) -> Refusal:
    others = listing([f"`{name}`" for name in dict.fromkeys(move.action for move in legal)])
    text = f"`{action.name}` is allowed only when nothing else is, and you can {others}."
    return Refusal("last_resort", text, machine.program.rules[action.rule].span, "last_resort")


class _Inquiry:
    def __init__(self, machine: Machine, data: Data) -> None:
        self._machine, self._data = machine, data
        self._slots: dict[int, Any] = {}

    def _value(self, node: e.Expr) -> Any:
        return self._machine.evaluate(node, self._data, self._slots)

    def refusal(self, action: Action, arguments: list[int]) -> Refusal | None:
        when = action.when
        if not self._value(when.condition):
            text = f"`{action.name}` is allowed only when `{when.text}`."
            return Refusal("when", when.text if when.described else text, when.span, "when")
        for parameter, argument in zip(action.parameters, arguments, strict=True):
            offered = self._offered(parameter)
            if argument not in offered:
                return self._not_offered(parameter, argument, sorted(offered))
            self._slots[parameter.slot] = offered[argument]
        for check in action.require:
            if not self._value(check.condition):
                return self._failed(check)
        return None

    def _offered(self, parameter: Parameter) -> dict[int, int]:
        """The item that each argument binds."""
        items = self._value(parameter.options)
        if parameter.mode == "position":
            return dict(enumerate(items))
        faces, by_face = self._machine.program.deck.cards, parameter.mode == "face"
        return {faces[item] if by_face else item: item for item in items[::-1] if item != NONE}

    def _not_offered(self, parameter: Parameter, argument: int, offered: list[int]) -> Refusal:
        def label(value: int) -> str:
            return self._machine.labels.text(parameter.kind, value)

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
            rule = self._machine.program.rules[row]
            return Refusal(rule.name, rule.text or rule.name, rule.span)
        text = check.text if check.described else f"The move needs `{check.text}`."
        return Refusal(check.name, text, check.span)

    def _deciding_row(self, node: e.Expr, answer: bool) -> int | None:
        """The row of a bool table because of which `node` gave `answer`, if there is one."""
        while True:
            match node:
                case e.Table(rows=rows):
                    return next(row.rule for row in reversed(rows) if self._value(row.when))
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
                    if not self._bind_round(node.clauses, node.element, answer):
                        return None
                    node = node.element
                case _:
                    return None

    def _bind_round(self, clauses: Sequence[e.Clause], element: e.Expr, answer: bool) -> bool:
        """Binds the slots of the first round in which `element` gives `answer`."""
        if not clauses:
            return bool(self._value(element)) == answer
        clause, rest = clauses[0], clauses[1:]
        if isinstance(clause, e.Only):
            return self._value(clause.condition) and self._bind_round(rest, element, answer)
        items = self._value(clause.items)
        if isinstance(clause, e.EachSubset):
            items = subsets(items, self._value(clause.sizes))
        for item in items:
            self._slots[clause.slot] = item
            if self._bind_round(rest, element, answer):
                return True
        return False
