"""Works out from which zones an expression takes its cards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.values import item_of
from rulekit.check.visibility.control_flow import Origin
from rulekit.program import expr as e
from rulekit.program.board import ZoneFamily
from rulekit.program.traverse import descendants, rebuild, structure
from rulekit.program.types import Kind, ListOf

_BY_FACE = (Kind.RANK, Kind.SUIT)


@dataclass(frozen=True, slots=True)
class Sources:
    """The `zones` that cards come from, and others too unless it is `complete`.

    It is `mixed` if one list may hold cards of several zones. Zones that differ only in their rank
    or suit count as one.
    """

    zones: tuple[e.Expr, ...] = ()
    complete: bool = True
    mixed: bool = False

    @property
    def numbers(self) -> set[int]:
        """Every zone that one of `zones` may be."""
        return {number for zone in self.zones for number in zone_numbers(zone)}


def zone_numbers(zone: e.Expr) -> set[int]:
    bounds = item_of(zone.type)
    return set(range(max(0, bounds.low), bounds.high + 1))


def either(ways: Iterable[Sources]) -> Sources:
    parts = list(ways)
    zones = {id(zone): zone for part in parts for zone in part.zones}
    return Sources((*zones.values(),), all(p.complete for p in parts), any(p.mixed for p in parts))


@dataclass
class SourceFinder:
    """`named` has the sources of slots. Any other slot is traced to its entry in `origins`."""

    ctx: Context
    origins: Mapping[int, Origin] = field(default_factory=dict)
    named: dict[int, Sources] = field(default_factory=dict)
    _values: dict[int, e.Expr] = field(default_factory=dict)

    def of(self, cards: e.Expr) -> Sources:
        if item_of(cards.type).kind is not Kind.CARD or isinstance(cards, e.Const):
            return Sources()
        found = self._of(cards)
        return found if isinstance(cards.type, ListOf) else Sources(found.zones, found.complete)

    def _of(self, cards: e.Expr) -> Sources:
        match cards:
            case e.Cards():
                return Sources((self._written_out(cards.zone),))
            case e.Local():
                if cards.slot not in self.named:
                    origin = self.origins.get(cards.slot)
                    unknown = Sources(complete=False)
                    self.named[cards.slot] = self.of(origin.value) if origin else unknown
                return self.named[cards.slot]
            case e.Let():
                self.named[cards.slot] = self.of(cards.value)
                if item_of(cards.value.type).kind is not Kind.CARD:
                    self._values[cards.slot] = self._written_out(cards.value)
                return self.of(cards.body)
            case e.Cast(operand=inner) | e.Ensure(operand=inner) | e.Difference(left=inner):
                return self.of(inner)
            case e.Item() | e.Slice() | e.Reversed() | e.Distinct():
                return self.of(cards.items)
            case e.If():
                return either(map(self.of, (cards.then, cards.otherwise)))
            case e.Table():
                return either(self.of(row.value) for row in cards.rows)
            case e.Concat():
                return self._joined([cards.left, cards.right])
            case e.Items():
                return self._joined(cards.items)
            case e.Fold():
                return self._folded(cards)
        return Sources(complete=False)

    def _written_out(self, node: Any) -> Any:
        if isinstance(node, e.Local):
            return self._values.get(node.slot, node)
        return rebuild(node, self._written_out)

    def _family_by_face(self, zone: e.Expr) -> str | None:
        for family in self.ctx.families.values():
            if isinstance(family, ZoneFamily) and family.dimensions:
                inside = zone_numbers(zone) <= set(range(family.first, family.first + family.count))
                if inside and all(each.kind in _BY_FACE for each in family.dimensions):
                    return family.name
        return None

    def _joined(self, lists: Iterable[e.Expr]) -> Sources:
        parts = [self.of(each) for each in lists]
        whole = either(parts)
        keys = {self._family_by_face(z) or structure(z, faults=False) for z in whole.zones}
        meet = len(keys) > 1 and sum(bool(part.zones) for part in parts) > 1
        return Sources(whole.zones, whole.complete, whole.mixed or meet)

    def _folded(self, fold: e.Fold) -> Sources:
        varying, mixed = set[int](), False
        for clause in fold.clauses:
            if isinstance(clause, e.EachBestGroup):
                self.named[clause.slot] = Sources(complete=False)
            elif not isinstance(clause, e.Only):
                items = self.named[clause.slot] = self.of(clause.items)
                mixed |= items.mixed
                if build.max_length(clause.items) > 1 and not _runs_over_faces(clause.items):
                    varying.add(clause.slot)
        found = self.of(fold.element)
        if fold.reducer not in ("list", "sorted"):
            return found
        zones = (zone for zone in found.zones if not self._family_by_face(zone))
        slots = {node.slot for node in descendants(*zones) if isinstance(node, e.Local)}
        return Sources(found.zones, found.complete, mixed or not varying.isdisjoint(slots))


def _runs_over_faces(items: e.Expr) -> bool:
    """Whether it lists ranks or suits, or one zone for each of those."""
    if isinstance(items, e.Fold) and item_of(items.type).kind is Kind.ZONE:
        return all(_runs_over_faces(c.items) for c in items.clauses if not isinstance(c, e.Only))
    return item_of(items.type).kind in _BY_FACE
