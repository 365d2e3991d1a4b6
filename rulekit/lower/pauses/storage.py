"""Hidden cells, and the nodes that put values in them and take them out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.values import Reads, item_of
from rulekit.diagnostics import Span
from rulekit.engine.visibility import Visibility
from rulekit.lower.pauses.followed_cards import followed_cards
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.pauses import HiddenCell, Stage
from rulekit.program.steps import Audience
from rulekit.program.traverse import N, rebuild
from rulekit.program.types import INT, NONE, Kind, ListOf, Scalar, Type

ZERO, ONE = build.number(0), build.number(1)


@dataclass(frozen=True, slots=True)
class Store:
    """Rows of `width` cells from `first`, each for one value of `type`.

    A row has the bit set of those who know the value, if that depends on who was `me`; then a
    list's length; then the value or the items.
    """

    first: int
    width: int
    type: Type
    audience: Audience

    @property
    def has_watchers(self) -> bool:
        return self.audience in (Audience.OWNER, Audience.TEAM)


class Storage:
    def __init__(self, ctx: Context, program: Program) -> None:
        self._ctx, self._visibility = ctx, Visibility(program)
        self.span, self.control = ctx.rules.span, ctx.control
        self.seat = ctx.type_of(Kind.PLAYER)
        self.me = e.Register(self.seat, "player")
        self.cells: list[HiddenCell] = []
        self._seats = self._visibility.seats
        parameters = (each for action in program.actions for each in action.parameters)
        self._by_face = {each.slot for each in parameters if each.mode == "face"}
        self._followed = followed_cards(ctx, program)
        self.public("stage", max(Stage))
        self.cells.append(HiddenCell("patient", _up_to(1)))
        # Their bounds are filled in by `settled`.
        self.public("segment", 0)
        self.public("question", 0)
        self.public("mover", ctx.players - 1)
        self.cells.append(HiddenCell("move", _up_to(0)))
        self.public("asked", ctx.players, ctx.players)
        self.per_seat("pending", 1)
        self.per_seat("picking", program.move_count)

    def settled(self, segments: int, questions: int) -> tuple[HiddenCell, ...]:
        most = {"segment": segments, "question": questions}
        return tuple(
            replace(c, type=_up_to(most[c.name])) if c.name in most else c for c in self.cells
        )

    @property
    def end(self) -> int:
        return self.control.first + len(self.cells)

    def public(self, name: str, most: int, count: int = 1) -> int:
        """New cells for numbers that every seat may know. Gives the first."""
        names = [name] if count == 1 else [f"{name}.{n}" for n in range(count)]
        self.cells += [HiddenCell(each, _up_to(most), self._seats) for each in names]
        return self.end - count

    def per_seat(self, name: str, most: int) -> int:
        """A new cell for each seat, which only that seat knows. Gives the first."""
        seats = range(self._ctx.players)
        self.cells += [HiddenCell(f"{name}.{seat}", _up_to(most), 1 << seat) for seat in seats]
        return self.end - len(seats)

    def own(self, name: str, type_: Type, names_face: bool = False) -> Store:
        """A row for each seat, for what that seat has chosen in secret."""
        first = self.end
        for seat in range(self._ctx.players):
            self._row(
                f"{name}.{seat}", type_, HiddenCell("", INT, 1 << seat, names_face=names_face)
            )
        return Store(first, (self.end - first) // self._ctx.players, type_, Audience.NOBODY)

    def store(self, name: str, slot: e.Local, rows: int = 1, told: bool = False) -> Store:
        """Rows for a slot. It is `told` if the legal moves of an answer read it."""
        reads, faces = self._ctx.secrecy.get(slot.slot, (None, Audience.NOBODY))
        audience = reads.audience if reads else Audience.NOBODY
        # All are told a card that was chosen by its face once they see it, and the size of a set.
        by_face = slot.slot in self._by_face
        if item_of(slot.type).kind is Kind.CARD and told:
            audience = min(audience, faces)
        store = Store(self.end, 0, slot.type, audience)
        for row in range(rows):
            label = name if rows == 1 else f"{name}.{row}"
            watchers_at = (
                self.public(f"{label}.known", self._visibility.everyone)
                if store.has_watchers
                else None
            )
            seats = self._visibility.seats if audience is Audience.ALL else 0
            like = HiddenCell("", INT, seats, watchers_at, guessed=True, names_face=told or by_face)
            like = replace(like, followed_in=self._followed.get(slot.slot, frozenset()))
            self._row(label, slot.type, like, located=by_face)
        return replace(store, width=(self.end - store.first) // rows)

    def _row(self, name: str, type_: Type, like: HiddenCell, located: bool = False) -> None:
        """The cells are `like` this one. Others can count cards that are `located`."""
        cell = replace(like, type=item_of(type_))
        if cell.type.kind is Kind.CARD:
            cell = replace(cell, card="located" if located else "unlocated")
            like = replace(like, watchers=self._seats, watchers_at=None) if located else like
        if not isinstance(type_, ListOf):
            self.cells.append(replace(cell, name=name))
            return
        length = HiddenCell(
            f"{name}.length", _up_to(type_.max_length), like.watchers, like.watchers_at
        )
        items = (replace(cell, name=f"{name}.{n}", guessed=False) for n in range(type_.max_length))
        self.cells += [length, *items]

    # Nodes

    def plus(self, left: e.Expr | int, right: e.Expr | int, operator: Any = "+") -> e.Expr:
        operands = (build.number(x) if isinstance(x, int) else x for x in (left, right))
        return build.arithmetic(operator, next(operands), next(operands), self.span)

    def get(self, first: int, offset: e.Expr = ZERO, high: int = 1 << 20) -> e.Expr:
        """A cell that holds a number from 0 to `high`."""
        return e.Cell(Scalar(Kind.INT, 0, high), self.plus(first, offset))

    def set(self, first: int, value: e.Expr | int, offset: e.Expr = ZERO) -> s.Assign:
        value = build.number(value) if isinstance(value, int) else value
        return s.Assign(self.plus(first, offset), value)

    def holds(self, first: int, operator: Any, value: int, offset: e.Expr = ZERO) -> e.Expr:
        return build.compare(operator, self.get(first, offset), build.number(value))

    def local(self, type_: Type) -> e.Local:
        """A new slot, whose value all may know."""
        slot = self._ctx.new_local(type_)
        self._ctx.loop_spans[slot.slot] = self.span
        self._ctx.note_secrecy(slot, Reads())
        return slot

    def secret(self, type_: Type) -> e.Local:
        """A new slot, whose value no view has."""
        return self._ctx.new_local(type_)

    def local_like(self, other: int, type_: Type) -> e.Local:
        """A new slot that is as secret as another."""
        slot = self._ctx.new_local(type_)
        if other in self._ctx.secrecy:
            self._ctx.note_secrecy(slot, *self._ctx.secrecy[other])
        return slot

    def each(self, items: e.Expr) -> tuple[e.Each, e.Local]:
        item = self.local(item_of(items.type))
        return e.Each(item.slot, items), item

    def below(self, count: e.Expr, most: int) -> e.Expr:
        """The numbers from 0 to `count` - 1, where `count` is at most `most`."""
        return e.Range(
            ListOf(Scalar(Kind.INT, 0, most - 1), most), ZERO, self.plus(count, -1), None
        )

    def _start(self, store: Store, row: e.Expr) -> e.Expr:
        return self.plus(store.first + store.has_watchers, self.plus(row, store.width, "*"))

    def save(self, store: Store, value: e.Expr, row: e.Expr = ZERO) -> list[s.Step]:
        """`value` is read more than once, so it must be a slot if it is a list."""
        start, steps = self._start(store, row), list[s.Step]()
        if store.has_watchers:
            seats = range(self._ctx.players)
            table = (self._visibility.audience(store.audience, n) for n in seats)
            watchers = build.lookup(Kind.INT, tuple(table), self.me)
            steps.append(s.Assign(self.plus(start, -1), watchers))
        if not isinstance(store.type, ListOf):
            return [*steps, s.Assign(start, self._encoded(value))]
        loop, place = self.each(self.below(build.size(value), store.type.max_length))
        item = e.Cast(store.type.item, e.Item(store.type.item.or_none(), value, place))
        put = s.Assign(self.plus(self.plus(start, 1), place), self._encoded(item))
        return [*steps, s.Assign(start, build.size(value)), s.Loop((loop,), (put,))]

    def load(self, store: Store, row: e.Expr = ZERO) -> e.Expr:
        start, type_ = self._start(store, row), store.type
        if not isinstance(type_, ListOf):
            return self._decoded(type_, start)
        length = e.Cell(Scalar(Kind.INT, 0, type_.max_length), start)
        loop, place = self.each(self.below(length, type_.max_length))
        item = self._decoded(type_.item, self.plus(self.plus(start, 1), place))
        return e.Fold(type_, "list", (loop,), item, None, None)

    def _encoded(self, value: e.Expr) -> e.Expr:
        if item_of(value.type).kind is not Kind.CARD:
            return value
        table = tuple(range(1, len(self._ctx.deck.cards) + 1))
        return self.or_else(lambda card: build.lookup(Kind.INT, table, card), value, ZERO)

    def or_else(self, use: Callable[[e.Expr], e.Expr], value: e.Expr, absent: e.Expr) -> e.Expr:
        if not item_of(value.type).optional:
            return use(value)
        held = self.local(value.type)
        present = use(e.Cast(item_of(value.type).required(), held))
        return build.let([(held.slot, value)], build.choice(build.is_some(held), present, absent))

    def _decoded(self, type_: Scalar, index: e.Expr) -> e.Expr:
        if type_.kind is not Kind.CARD:
            return e.Cell(type_, index)
        cards = range(len(self._ctx.deck.cards))
        table = (NONE if type_.optional else 0, *cards)
        wide = replace(type_, low=0, high=len(cards) - 1)
        return e.Lookup(wide, table, e.Cell(Scalar(Kind.INT, 0, len(cards)), index))

    def shift_down(self, first: int, width: int, rows: e.Expr, most: int) -> s.Step:
        """Drops the first of so many rows. The row after the last is all 0."""
        loop, place = self.each(self.below(self.plus(rows, width, "*"), most * width))
        later = e.Cell(INT, self.plus(first + width, place))
        return s.Loop((loop,), (s.Assign(self.plus(first, place), later),))

    def copy(self, node: N, slots: dict[int, int] | None = None, span: Span | None = None) -> N:
        """`node` with new slots for those that it binds, and these for those that it reads.

        Loops that the author did not write are blamed on `span`.
        """
        names = {} if slots is None else slots

        def visit(part: Any) -> Any:
            if isinstance(part, e.Local):
                return replace(part, slot=names.get(part.slot, part.slot))
            if (old := getattr(part, "slot", None)) is not None:
                names[old] = self._ctx.new_local(INT).slot
                known = self._ctx.loop_spans.get(old, self.span)
                self._ctx.loop_spans[names[old]] = span if span and known is self.span else known
                part = replace(part, slot=names[old])
            return rebuild(part, visit)

        copied: N = visit(node)
        return copied


def _up_to(most: int) -> Scalar:
    return Scalar(Kind.INT, 0, most)


def when(condition: e.Expr, *then: s.Step, otherwise: Sequence[s.Step] = ()) -> s.When:
    return s.When(condition, then, tuple(otherwise))


def switch(value: e.Expr, cases: Sequence[s.Block], first: int = 0) -> s.Block:
    """Runs case `value` - `first`."""
    if len(cases) <= 1:
        return cases[0] if cases else ()
    middle = len(cases) // 2
    below = build.compare("<", value, build.number(first + middle))
    sides = switch(value, cases[:middle], first), switch(value, cases[middle:], first + middle)
    return (s.When(below, *sides),)
