"""The probes that count how often each seat is dealt, chooses and plays each card.

docs/simulate.md defines those words.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulekit.check import build
from rulekit.check.values import item_of
from rulekit.lower.probes.counters import Counters, when
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import Zone
from rulekit.program.machine import Action
from rulekit.program.traverse import children, roots
from rulekit.program.types import NONE, Kind, Scalar

CardsBy = Literal["face", "rank"]
_OF_CARDS = (Kind.CARD, Kind.FACE, Kind.RANK)


@dataclass(frozen=True, slots=True)
class CardCounters:
    """From `first` on, there is a counter for each use, for each seat, for each row.

    A row is a face or a rank that the deck has cards of, and `rows` has their numbers.
    """

    by: CardsBy
    rows: tuple[int, ...]
    uses: tuple[str, ...]
    first: int


def suits_matter(program: Program) -> bool:
    """Whether play may tell two cards of one rank apart: it reads a suit or a face, or sorts."""
    pending = roots(program.written)
    while pending:
        node = pending.pop()
        if isinstance(node, s.Say) or (isinstance(node, s.When) and node.commentary):
            continue
        kind = item_of(node.type).kind if hasattr(node, "type") else None
        orders = isinstance(node, e.Fold) and node.reducer in ("min", "max", "sorted")
        if kind in (Kind.SUIT, Kind.FACE) or (kind is Kind.CARD and orders):
            return True
        pending += children(node)
    return False


class CardProbes:
    """Nothing else may reserve counters while it is in use."""

    def __init__(self, counters: Counters, by: CardsBy) -> None:
        self._counters, self._by, program = counters, by, counters.program
        deck, everyone = program.deck, (1 << program.players) - 1
        of_faces = [n if by == "face" else face.rank for n, face in enumerate(deck.faces)]
        self._rows = tuple(sorted({of_faces[face] for face in deck.cards}))
        numbers = {each: row for row, each in enumerate(self._rows)}
        faces = tuple(numbers.get(each, NONE) for each in of_faces)
        ranks: list[set[int]] = [set() for _ in deck.ranks]
        for face in deck.cards:
            ranks[deck.faces[face].rank].add(faces[face])
        self._row_of = {
            Kind.CARD: tuple(faces[face] for face in deck.cards),
            Kind.FACE: faces,
            # A choice of a rank says nothing about one of its several faces.
            Kind.RANK: tuple(min(rows) if len(rows) == 1 else NONE for rows in ranks),
        }
        self._owners = tuple(map(_owner, program.zones))
        # The owners of only the zones that not all see, and whether all see a zone's top card.
        self._hiders = tuple(NONE if z.viewers == everyone else _owner(z) for z in program.zones)
        self._shown = tuple(int(z.viewers | z.top_viewers == everyone) for z in program.zones)
        self._choices = _choices([*program.written.actions, *program.written.answers])
        self._first = counters.reserve(0)
        self._uses: dict[str, int] = {}
        for use in ("dealt", "played") if deck.cards and set(self._owners) != {NONE} else ():
            self._use(use)

    def places(self) -> CardCounters:
        return CardCounters(self._by, self._rows, tuple(self._uses), self._first)

    def _use(self, use: str) -> int:
        if use not in self._uses:
            self._uses[use] = self._counters.reserve(self._counters.ctx.players * len(self._rows))
        return self._uses[use]

    def _count(self, use: str, items: e.Expr, seat_of: Callable[[e.Expr], e.Expr]) -> s.Step:
        """Counts one card, face or rank, or each of a list, for its seat unless that is none."""
        counters = self._counters
        each_item, item = counters.each(items)
        row = build.lookup(Kind.INT, self._row_of[item_of(item.type).kind], item)
        seat = counters.ctx.new_local(counters.ctx.type_of(Kind.PLAYER).or_none())
        first = counters.in_row(self._use(use), _present(seat), len(self._rows))
        known = build.logical("and", [build.is_some(seat), build.is_some(row)])
        count = when(known, counters.add(counters.plus(first, _present(row))))
        return s.Loop(each_item, (s.Bind(seat.slot, seat_of(item)), count))

    def _holder(self, card: e.Expr, seats: tuple[int, ...]) -> e.Expr:
        zone = e.ZoneOf(Scalar(Kind.ZONE, 0, len(seats) - 1), card)
        return build.lookup(Kind.PLAYER, seats, zone)

    def dealt(self) -> Iterator[s.Step]:
        if "dealt" in self._uses:
            cards = build.every(self._counters.ctx.type_of(Kind.CARD))
            yield self._count("dealt", cards, lambda card: self._holder(card, self._owners))

    def chosen(self, rule: int, arguments: Sequence[e.Expr]) -> Iterator[s.Step]:
        me = e.Register(self._counters.ctx.type_of(Kind.PLAYER), "player")
        for index, argument in enumerate(arguments):
            rows = self._row_of.get(item_of(argument.type).kind, ())
            if (rule, index) in self._choices and set(rows) - {NONE}:
                yield self._count(self._choices[rule, index], argument, lambda _: me)

    def played(self, step: s.MoveCards) -> s.Block:
        """The step, after those that count what it plays."""
        target = item_of(step.zone.type)
        if "played" not in self._uses or not any(self._shown[target.low : target.high + 1]):
            return (step,)
        if _is_a_zone(step.cards) or item_of(step.cards.type).kind is not Kind.CARD:
            return (step,)
        cards, zone = (self._counters.ctx.new_local(each.type) for each in (step.cards, step.zone))

        def player_of(card: e.Expr) -> e.Expr:
            stays = build.is_some(build.lookup(Kind.PLAYER, self._owners, zone))
            holders = (self._holder(card, each) for each in (self._hiders, self._owners))
            return build.choice(stays, *holders)

        count = self._count("played", cards, player_of)
        return (
            s.Bind(cards.slot, step.cards),
            s.Bind(zone.slot, step.zone),
            when(build.lookup(Kind.BOOL, self._shown, zone), count),
            replace(step, cards=cards, zone=zone),
        )


def _present(value: e.Expr) -> e.Expr:
    return e.Cast(item_of(value.type).required(), value)


def _owner(zone: Zone) -> int:
    pairs = zip(zone.family.dimensions, zone.subscripts, strict=True)
    return next((seat for dimension, seat in pairs if dimension.kind is Kind.PLAYER), NONE)


def _is_a_zone(cards: e.Expr) -> bool:
    """Whether it is all of a zone, or of several."""
    if isinstance(cards, e.Concat):
        return _is_a_zone(cards.left) and _is_a_zone(cards.right)
    if isinstance(cards, e.If):
        return _is_a_zone(cards.then) or _is_a_zone(cards.otherwise)
    return _is_a_zone(cards.body) if isinstance(cards, e.Let) else isinstance(cards, e.Cards)


def _choices(actions: Sequence[Action]) -> dict[tuple[int, int], str]:
    """The use of each parameter that is a card or a rank, by its action's rule and its index."""
    found = [
        (action, index, parameter.name)
        for action in actions
        for index, parameter in enumerate(action.parameters)
        if item_of(parameter.options.type).kind in _OF_CARDS
    ]
    names: defaultdict[str, set[str]] = defaultdict(set)
    for action, _, name in found:
        names[action.name].add(name)
    return {
        (action.rule, index): f"chosen.{action.name}" + f".{name}" * (len(names[action.name]) > 1)
        for action, index, name in found
    }
