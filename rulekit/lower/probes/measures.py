"""The probe that records one measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulekit import limits
from rulekit.check import build
from rulekit.check.declarations.measures import CheckedMeasure
from rulekit.lower.probes.counters import Counters, when
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.facts import Facts, scalar_type, values_of
from rulekit.program.traverse import rebuild
from rulekit.program.types import INT, NONE, Kind, Scalar
from rulekit.syntax import model

# The counters of a number or a condition: how often it had a value, their sum, the least, the
# greatest, and how often it was none.
COUNT, TOTAL, LEAST, MOST, MISSING = range(5)


@dataclass(frozen=True, slots=True)
class MeasureCounters:
    """From `first` on it has `width` counters for each of `seats`, which is 1 if no seat is read.

    Unless it is a number or a condition, they count how often it had each of its `labels`.
    """

    entry: model.Measure
    type: Scalar
    labels: tuple[str, ...]
    first: int
    seats: int

    @property
    def name(self) -> str:
        return self.entry.name.text

    @property
    def width(self) -> int:
        return len(self.labels) or MISSING + 1


def measure_probe(
    counters: Counters, measure: CheckedMeasure, of_the_deal: Sequence[e.Expr]
) -> tuple[MeasureCounters, s.Block]:
    ctx, seat, kind = counters.ctx, measure.seat, scalar_type(measure.value)
    value = _about_the_seat(counters, measure)
    seats = ctx.players if seat.slot in Facts()(value).reads else 1
    labels = () if kind.kind in (Kind.INT, Kind.BOOL) else values_of(kind) or [NONE]
    width = len(labels) or MISSING + 1
    texts = tuple(ctx.label(kind.kind, each) for each in labels)
    place = MeasureCounters(measure.entry, kind, texts, counters.reserve(seats * width), seats)

    found, first = ctx.new_local(kind), counters.in_row(place.first, seat, width)
    present = e.Cast(Scalar(Kind.INT, kind.low, max(kind.low, kind.high)), found)
    if labels:
        record: s.Block = (counters.add(counters.plus(first, counters.plus(present, -kind.low))),)
    else:
        record = _add_number(counters, first, present, measure.entry)
    if kind.optional:
        missing = counters.add(counters.plus(first, width - 1))
        record = (s.When(build.is_some(found), record, (missing,)),)
    loop = e.Each(seat.slot, build.every(Scalar(Kind.PLAYER, 0, seats - 1)))
    given = (
        s.Bind(local.slot, e.Cast(scalar_type(local), count))
        for local, count in zip(measure.of_the_deal, of_the_deal, strict=True)
    )
    return place, (s.Loop((loop,), (*given, s.Bind(found.slot, value), *record)),)


def _about_the_seat(counters: Counters, measure: CheckedMeasure) -> e.Expr:
    """The measure's value, with the measured seat for `me`."""
    mover: e.Expr = e.Register(scalar_type(measure.seat), "player")
    control = counters.ctx.control
    written = e.Cell(scalar_type(measure.seat), build.number(control.mover))
    if counters.program.pauses:
        paused = build.compare("!=", e.Cell(INT, build.number(control.stage)), build.number(0))
        mover = build.choice(paused, written, mover)

    def visit(node: Any) -> Any:
        if isinstance(node, e.Register) and node.name == "player":
            return measure.seat
        return mover if isinstance(node, e.Cell) and node == written else rebuild(node, visit)

    value: e.Expr = visit(measure.value)
    return value


def _add_number(counters: Counters, first: e.Expr, value: e.Expr, entry: model.Measure) -> s.Block:
    count, total, least, most = (counters.plus(first, n) for n in (COUNT, TOTAL, LEAST, MOST))
    message = f"over one game's deals, `{entry.name.text}` adds up to more than {limits.MAX_INT:,}"
    fault = e.Fault("overflow", message, entry.value.span, "record a smaller number")
    return (
        when(
            build.compare("==", counters.get(count), build.number(0)),
            counters.set(least, value),
            counters.set(most, value),
        ),
        counters.set(least, counters.plus(counters.get(least, INT), value, "min")),
        counters.set(most, counters.plus(counters.get(most, INT), value, "max")),
        counters.set(total, e.Arithmetic(INT, "+", counters.get(total, INT), value, fault)),
        counters.add(count),
    )
