"""The probes that count how often each seat is dealt, chooses and plays each card.

docs/simulate.md defines those words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulekit.check import build
from rulekit.check.values import item_of
from rulekit.lower.probes.counters import Counters, when
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import Zone, ZoneFamily
from rulekit.program.machine import Action
from rulekit.program.traverse import children, roots
from rulekit.program.types import NONE, Kind, ListOf, Scalar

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
        self._zones, self._everyone = program.zones, (1 << program.players) - 1
        deck = program.deck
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
        self._families = [f for f in program.zone_families if self._owners[f.first] != NONE]
        self._choices = _choices([*program.written.actions, *program.written.answers])
        self._first = counters.reserve(0)
        self._uses: dict[str, int] = {}
        for use in ("dealt", "played") if self._families else ():
            self._use(use)

    def places(self) -> CardCounters:
        return CardCounters(self._by, self._rows, tuple(self._uses), self._first)

    def _use(self, use: str) -> int:
        if use not in self._uses:
            self._uses[use] = self._counters.reserve(self._counters.ctx.players * len(self._rows))
        return self._uses[use]

    def _count(self, use: str, seat: e.Expr, items: e.Expr) -> s.Step:
        """Counts one card, face or rank, or each of a list."""
        counters = self._counters
        outer, item = counters.each(items)
        inner, row = counters.each(
            build.lookup(Kind.INT, self._row_of[item_of(item.type).kind], item)
        )
        counter = counters.plus(counters.in_row(self._use(use), seat, len(self._rows)), row)
        return s.Loop((*outer, *inner), (counters.add(counter),))

    def _each_zone(self, family: ZoneFamily) -> tuple[tuple[e.Clause, ...], e.Expr, e.Expr]:
        """A loop over the family's zones, and the cards and the owner of each."""
        zones = build.every(Scalar(Kind.ZONE, family.first, family.first + family.count - 1))
        loop, zone = self._counters.each(zones)
        card = self._counters.ctx.type_of(Kind.CARD)
        owner = build.lookup(Kind.PLAYER, self._owners, zone)
        return loop, e.Cards(ListOf(card, card.high + 1), zone), owner

    def dealt(self) -> Iterator[s.Step]:
        for loop, cards, owner in map(self._each_zone, self._families):
            yield s.Loop(loop, (self._count("dealt", owner, cards),))

    def chosen(self, rule: int, arguments: Sequence[e.Expr]) -> Iterator[s.Step]:
        me = e.Register(self._counters.ctx.type_of(Kind.PLAYER), "player")
        for index, argument in enumerate(arguments):
            rows = self._row_of.get(item_of(argument.type).kind, ())
            if (rule, index) in self._choices and set(rows) - {NONE}:
                yield self._count(self._choices[rule, index], me, argument)

    def played(self, step: s.MoveCards) -> s.Block:
        """The step, after those that count what it plays."""
        target = item_of(step.zone.type)
        shown = [zone.top_viewers | zone.viewers == self._everyone for zone in self._zones]
        shared = [both[0] and both[1] == NONE for both in zip(shown, self._owners, strict=True)]
        if _is_a_zone(step.cards) or item_of(step.cards.type).kind is not Kind.CARD:
            return (step,)
        if not any(shown[target.low : target.high + 1]):
            return (step,)
        cards, zone = (self._counters.ctx.new_local(each.type) for each in (step.cards, step.zone))
        steps: list[s.Step] = [s.Bind(cards.slot, step.cards), s.Bind(zone.slot, step.zone)]
        for family in self._families:
            plays = shared if self._zones[family.first].viewers == self._everyone else shown
            if any(plays[target.low : target.high + 1]):
                (outer, card), (inner, held, owner) = (
                    self._counters.each(cards),
                    self._each_zone(family),
                )
                clauses = *outer, *inner, e.Only(build.is_some(build.find(card, held)))
                count = s.Loop(clauses, (self._count("played", owner, card),))
                steps.append(when(build.lookup(Kind.BOOL, tuple(map(int, plays)), zone), count))
        return *steps, replace(step, cards=cards, zone=zone)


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
