"""Listing moves by masks, and asking each `require` as soon as its parameters are bound."""

from collections.abc import Sequence
from math import prod

from rulekit.engine.codegen.choices import Choices, all_of
from rulekit.engine.codegen.lean import columns, folds
from rulekit.engine.codegen.lean.expressions import LeanExpressions
from rulekit.engine.codegen.lean.masks import Sieve
from rulekit.engine.layout import bit_set
from rulekit.engine.memo import Memo
from rulekit.engine.moves import Move
from rulekit.optimise.columns import constant_items
from rulekit.program import expr as e
from rulekit.program.machine import Action, Parameter
from rulekit.program.types import BOOL, ListOf

# With more cards than this, a hand has few of them, and a loop beats looking up every byte.
_LOOKED_UP_CARDS = 64
_REMEMBERED_RUNS = 1_024
_UNROLLED_ARGUMENTS = 4
_UNROLLED_NODES = 400


class LeanChoices(Choices):
    x: LeanExpressions

    def __init__(self, x: LeanExpressions) -> None:
        super().__init__(x)
        moves = self.out.namespace["moves"]

        def run(key: tuple[int, int, int]) -> list[Move]:
            base, low, high = key
            return [moves[base + argument] for argument in range(low, high + 1)]

        self._runs = self.out.constant(Memo(run, _REMEMBERED_RUNS))

    def combine(
        self, action: Action, index: int, conditions: list[e.Expr], offset: str, found: str
    ) -> None:
        x, out, parameters = self.x, self.out, action.parameters
        if index == len(parameters):
            super().combine(action, index, conditions, offset, found)
            return
        options = parameters[index].options
        if isinstance(options, e.Range) and not (
            conditions or options.fault or parameters[index + 1 :]
        ):
            low, high, base = (
                x.value(options.low),
                x.value(options.high),
                self.move_id(action, offset),
            )
            out.line(f"{found} += {self._runs}[{base}, {low}, {high}]")
            return
        now, later = self._split(conditions, parameters[index + 1 :])
        if (few := self._few(parameters[index:], conditions)) is not None:
            for argument in map(x.atom, few):
                x.variable(parameters[index].slot)
                x.slots[parameters[index].slot] = argument
                with out.when(x.test(all_of(now))):
                    self.go_on(action, index, argument, later, offset, found)
            return
        cards = self._selection(parameters[index])
        if cards is None or any(x.facts(condition).charges for condition in now):
            loop, argument = self.arguments(parameters[index])
            with loop, out.when(x.test(all_of(now))):
                self.go_on(action, index, argument, later, offset, found)
            return
        selection, column = cards
        parameter, wanted = parameters[index], all_of(now)
        if now and selection.slot != parameter.slot:
            wanted = e.Let(BOOL, parameter.slot, selection.element, wanted)
        # Asking card by card would repeat the question for cards that give the same argument.
        by_mask = len(set(column)) == len(column) or Sieve(x, selection.slot).suits(wanted)
        left = out.store(selection.cards(wanted) if by_mask else selection.cards())
        alone = len(parameters) == 1 and len(set(column)) == len(column)
        if alone and len(column) <= _LOOKED_UP_CARDS:
            sole = x.phase is not None and len(x.phase.actions) == 1
            out.line(f"{found} {'=' if sole else '+='} {self._moves_of(action, column, left)}")
            return
        with out.block(f"while {left}"):
            card = out.store(folds.end_card(left, lowest=True))
            out.line(f"{left} &= {out.constant(_higher(column))}[{card}]")
            argument = out.store(f"{out.constant(column)}[{card}]")
            x.variable(parameter.slot, parameter.options)
            x.slots[parameter.slot] = card if parameter.mode == "face" else argument
            with out.when("1" if by_mask else x.test(all_of(now))):
                self.go_on(action, index, argument, later, offset, found)

    def _few(
        self, unbound: tuple[Parameter, ...], conditions: list[e.Expr]
    ) -> Sequence[e.Expr] | None:
        """The next parameter's arguments, ascending, if it pays to write each one out.

        What the rounds have in common is then worked out once.
        """
        parameter, options = unbound[0], unbound[0].options
        assert isinstance(options.type, ListOf)
        if parameter.mode != "value" or options.type.item.optional:
            return None
        if isinstance(options, e.Items) and len(options.items) == 1:
            return options.items
        values = sorted(set(constant_items(options) or ()))
        nodes = sum(self.x.facts(n).size for n in (*conditions, *(p.options for p in unbound)))
        rounds = prod(min(p.size, _UNROLLED_ARGUMENTS) for p in unbound)
        if not values or len(values) > _UNROLLED_ARGUMENTS or rounds * nodes > _UNROLLED_NODES:
            return None
        return [e.Const(options.type.item, value) for value in values]

    def _split(
        self, conditions: list[e.Expr], unbound: tuple[Parameter, ...]
    ) -> tuple[list[e.Expr], list[e.Expr]]:
        """The leading conditions that can be asked before these parameters, and the others."""
        facts, slots = self.x.facts, {parameter.slot for parameter in unbound}
        if any(facts(parameter.options).fails for parameter in unbound):
            return [], conditions
        for count, condition in enumerate(conditions):
            if unbound and (facts(condition).charges or slots & facts(condition).slots):
                return conditions[:count], conditions[count:]
        return conditions, []

    def _selection(self, parameter: Parameter) -> tuple[folds.Selection, tuple[int, ...]] | None:
        """The cards behind the options, and each card's argument, if those ascend."""
        x, options = self.x, parameter.options
        assert isinstance(options.type, ListOf)
        if parameter.mode == "face" and x.is_bits(options):
            card = e.Local(options.type.item, parameter.slot)
            return folds.Selection(x, parameter.slot, options, (), card), x.program.deck.cards
        while isinstance(options, e.Distinct):
            options = options.items
        if parameter.mode == "value" and (selection := folds.listed(x, options)):
            column = columns.projection(x, selection.element, selection.slot)
            if column is not None and columns.ascends(column):
                return selection, column
        return None

    def _moves_of(self, action: Action, column: tuple[int, ...], cards: str) -> str:
        """Code for a tuple of the moves for a bit set of cards, looked up a byte at a time."""
        out, first = self.out, action.first_id - action.parameters[0].low
        # A card that can never be chosen may have an argument outside the parameter's range.
        ids = range(action.first_id, action.first_id + action.id_count)
        moves = [out.namespace["moves"][first + n] if first + n in ids else None for n in column]
        parts = {}
        for low in range(0, len(moves), 8):
            table: list[tuple[Move | None, ...]] = [()]
            for move in moves[low : low + 8]:
                table += [(*lower, move) for lower in table]
            parts[out.fresh()] = out.constant(table)
        out.line(f"{', '.join(parts)}, = {cards}.to_bytes({len(parts)}, 'little')")
        return " + ".join(f"{table}[{byte}]" for byte, table in parts.items())

    def card_with_face(self, options: e.Expr, face: str) -> str:
        if not self.x.is_bits(options):
            return super().card_with_face(options, face)
        deck = self.x.program.deck
        masks = tuple(
            bit_set(card for card, its in enumerate(deck.cards) if its == each)
            for each in range(len(deck.faces))
        )
        cards = self.out.store(f"{self.x.bits(options)} & {self.out.constant(masks)}[{face}]")
        return folds.end_card(cards, lowest=True)


def _higher(column: tuple[int, ...]) -> tuple[int, ...]:
    """For each card, the mask of the cards with a greater value. The column ascends."""
    after = {value: card + 1 for card, value in enumerate(column)}
    return tuple((1 << len(column)) - (1 << after[value]) for value in column)
