"""An action's parameters: listing its legal moves, and binding the arguments of one of them."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

from rulekit.engine.codegen.expressions import Expressions
from rulekit.engine.moves import strides
from rulekit.program import expr as e
from rulekit.program.machine import Action, Parameter
from rulekit.program.types import BOOL, NONE, ListOf


def all_of(conditions: Sequence[e.Expr]) -> e.Expr:
    if len(conditions) > 1:
        return e.Logical(BOOL, "and", tuple(conditions))
    return conditions[0] if conditions else e.Const(BOOL, 1)


class Choices:
    def __init__(self, x: Expressions) -> None:
        self.x, self.out = x, x.out
        cards = x.program.deck.cards
        self.cards_are_faces = cards == tuple(range(len(cards)))

    def list_moves(self, actions: Sequence[Action]) -> str:
        """Writes the listing of a phase, and gives the local that holds the moves."""
        out = self.out
        found = out.store("[]")
        deferred = []
        for action in actions:
            last_resort = self.x.test(action.last_resort)
            if last_resort == "0":
                self._offer(action, found)
                continue
            last_resort = out.atom(last_resort)
            deferred.append((action, last_resort))
            if last_resort != "1":
                with out.block(f"if not {last_resort}"):
                    self._offer(action, found)
        if deferred:
            with out.block(f"if not {found}"):
                for action, last_resort in deferred:
                    with out.block(f"if {last_resort}"):
                        self._offer(action, found)
        return found

    def _offer(self, action: Action, found: str) -> None:
        with self.out.when(self.x.test(action.when.condition)):
            conditions = [check.condition for check in action.require]
            self.combine(action, 0, conditions, "", found)

    def combine(
        self, action: Action, index: int, conditions: list[e.Expr], offset: str, found: str
    ) -> None:
        """Tries every argument of the parameters from `index` on.

        `offset` is code to add to the first id for the arguments so far, or is empty.
        """
        if index == len(action.parameters):
            with self.out.when(self.x.test(all_of(conditions))):
                self.out.line(f"{found}.append(moves[{self.move_id(action, offset)}])")
            return
        loop, argument = self.arguments(action.parameters[index])
        with loop:
            self.go_on(action, index, argument, conditions, offset, found)

    def go_on(
        self,
        action: Action,
        index: int,
        argument: str,
        conditions: list[e.Expr],
        offset: str,
        found: str,
    ) -> None:
        """Having an argument for the parameter at `index`, tries the later ones."""
        stride = strides(action)[index]
        term = argument if stride == 1 else f"{argument} * {stride}"
        offset = f"{offset} + {term}" if offset else term
        if index + 1 < len(action.parameters):
            offset = self.out.atom(offset)
        self.out.nested(partial(self.combine, action, index + 1, conditions, offset, found))

    def move_id(self, action: Action, offset: str) -> str:
        pairs = zip(action.parameters, strides(action), strict=True)
        base = action.first_id - sum(parameter.low * stride for parameter, stride in pairs)
        return f"{offset} + {base}" if offset and base else offset or str(base)

    def arguments(self, parameter: Parameter) -> tuple[AbstractContextManager[None], str]:
        """A loop that binds the slot for each argument, ascending, and code for the argument."""
        x, out, options = self.x, self.out, parameter.options
        assert isinstance(options.type, ListOf)
        constants = _constants(options)
        items = out.constant(constants) if constants is not None else x.each(options)
        name = x.variable(parameter.slot)
        if parameter.mode == "position":
            place = out.fresh()
            return out.block(f"for {place}, {name} in enumerate({items})"), place
        if options.type.item.optional:
            items = f"present({items})"
        if parameter.mode == "face" and not self.cards_are_faces:
            loop = out.block(f"for {name} in sorted(distinct_cards({items}, faces))")
            return loop, f"faces[{name}]"
        in_order = isinstance(options, e.Range) or options.type.max_length <= 1
        if constants is None and not in_order:
            items = f"sorted({{*{items}}})"
        return out.block(f"for {name} in {items}"), name

    def bind(self, action: Action, move_id: str) -> list[str]:
        """Binds the slots for a legal move, and gives their locals."""
        x, out = self.x, self.out
        for index, (p, stride) in enumerate(zip(action.parameters, strides(action), strict=True)):
            argument = f"({move_id} - {action.first_id})" if action.first_id else move_id
            argument += f" // {stride}" * (stride > 1) + f" % {p.size}" * (index > 0)
            argument += f" + {p.low}" * (p.low != 0)
            with x.uncounted():
                if p.mode == "position":
                    argument = f"{x.value(p.options)}[{argument}]"
                elif p.mode == "face" and not self.cards_are_faces:
                    argument = self.card_with_face(p.options, argument)
            argument = out.atom(argument)
            x.variable(p.slot, p.options)
            x.slots[p.slot] = argument
        return [x.slots[parameter.slot] for parameter in action.parameters]

    def card_with_face(self, options: e.Expr, face: str) -> str:
        return f"first_with_face({self.x.each(options)}, {face}, faces)"


def _constants(options: e.Expr) -> tuple[int, ...] | None:
    if not isinstance(options, e.Items):
        return None
    values = [item.value for item in options.items if isinstance(item, e.Const)]
    return tuple(sorted(set(values) - {NONE})) if len(values) == len(options.items) else None
