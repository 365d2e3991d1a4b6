"""Which moves are legal, and what a move's arguments stand for."""

from collections.abc import Iterator

from rulekit.interpreter import card_vars
from rulekit.interpreter.expressions import Evaluator
from rulekit.program.machine import Action, Parameter, Phase, Question
from rulekit.program.types import NONE, Kind


def decision(evaluator: Evaluator) -> Phase | Question:
    return evaluator.program.decision(evaluator.state.phase, evaluator.state.cells)


def action_of(evaluator: Evaluator, move_id: int) -> Action:
    return next(a for a in decision(evaluator).actions if 0 <= move_id - a.first_id < a.id_count)


def legal_moves(evaluator: Evaluator) -> list[int]:
    """The ids, ascending. Raises RuleError, also if there are none."""
    phase = decision(evaluator)
    evaluator.work = 0
    found, last_resorts = [], []
    for action in phase.actions:
        if evaluator.value(action.last_resort):
            last_resorts.append(action)
        else:
            found += _moves_of(evaluator, action)
    if not found:
        found = [move for action in last_resorts for move in _moves_of(evaluator, action)]
    if not found:
        raise phase.stuck.error()
    return found


def _moves_of(evaluator: Evaluator, action: Action) -> list[int]:
    if not evaluator.value(action.when.condition):
        return []
    if len(action.parameters) == 1 and not action.require:
        # The same as below, but quick enough for thousands of amounts.
        zero = action.first_id - action.parameters[0].low
        return [zero + argument for argument in sorted(offered(evaluator, action.parameters[0]))]
    return [
        action.move_id(arguments)
        for arguments in _combinations(evaluator, action.parameters)
        if all(evaluator.value(check.condition) for check in action.require)
    ]


def _combinations(evaluator: Evaluator, parameters: tuple[Parameter, ...]) -> Iterator[list[int]]:
    """Each list of arguments in ascending order, with the parameters' slots bound to it."""
    if not parameters:
        yield []
        return
    for argument, item in sorted(offered(evaluator, parameters[0]).items()):
        evaluator.slots[parameters[0].slot] = item
        for later in _combinations(evaluator, parameters[1:]):
            yield [argument, *later]


def offered(evaluator: Evaluator, parameter: Parameter) -> dict[int, int]:
    """The item that each argument binds."""
    items = evaluator.value(parameter.options)
    if parameter.mode == "position":
        return dict(enumerate(items))
    if parameter.kind is Kind.TWIN:
        return card_vars.offered(evaluator.program, evaluator.state, parameter, items)
    faces, by_face = evaluator.program.deck.cards, parameter.mode == "face"
    return {faces[item] if by_face else item: item for item in items[::-1] if item != NONE}


def bind(evaluator: Evaluator, action: Action, move_id: int) -> None:
    """Binds the parameters for a legal move. Listing it has already paid for their options."""
    with evaluator.uncounted():
        for parameter, argument in zip(action.parameters, action.arguments(move_id), strict=True):
            item = (
                argument if parameter.mode == "value" else offered(evaluator, parameter)[argument]
            )
            evaluator.slots[parameter.slot] = item
