"""Which of the legal moves have usual amounts: those that bots try and people are offered."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.legal_moves import bind, decision
from rulekit.program.machine import Action


def usual_moves(evaluator: Evaluator, legal: Sequence[int]) -> Sequence[int]:
    """Some of the `legal` ids, ascending, with at least one of each action. Raises RuleError."""
    for action in decision(evaluator).actions:
        for index, parameter in enumerate(action.parameters):
            if parameter.usual:
                own = _between(legal, action.first_id, action.id_count)
                kept = _narrowed(evaluator, action, index, legal[own])
                legal = [*legal[: own.start], *kept, *legal[own.stop :]]
    return legal


def _narrowed(
    evaluator: Evaluator, action: Action, index: int, ids: Sequence[int]
) -> Iterator[int]:
    """For each choice of the earlier parameters, the moves with a usual amount, or else all."""
    parameter, stride = action.parameters[index], action.stride(index)
    assert parameter.usual
    width = stride * parameter.size
    while ids:
        first = ids[0] - (ids[0] - action.first_id) % width
        end = _between(ids, first, width).stop
        alike, ids = ids[:end], ids[end:]
        bind(evaluator, action, alike[0])
        usual = [
            move
            for amount in sorted(set(evaluator.value(parameter.usual)))
            for move in alike[_between(alike, first + (amount - parameter.low) * stride, stride)]
        ]
        yield from usual or alike


def _between(ids: Sequence[int], first: int, count: int) -> slice:
    return slice(bisect_left(ids, first), bisect_left(ids, first + count))
