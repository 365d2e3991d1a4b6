"""Adds probes to a lowered program: steps that count into cells of their own, for a simulation.

They are ordinary steps, so both engines run them, and they set nothing that the rules read.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.declarations.measures import CheckedMeasure
from rulekit.lower.probes.cards import CardCounters, CardProbes, CardsBy, suits_matter
from rulekit.lower.probes.counters import Counters, when
from rulekit.lower.probes.measures import MeasureCounters, measure_probe
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Probes
from rulekit.program.traverse import Site, map_blocks, map_roots

__all__ = ["CardCounters", "CardsBy", "MeasureCounters", "Probed", "add_probes", "suits_matter"]


@dataclass(frozen=True, slots=True)
class Probed:
    """A program with probes, and what each of its counters counts."""

    program: Program
    measures: tuple[MeasureCounters, ...]
    cards: CardCounters | None


def add_probes(
    ctx: Context, program: Program, measures: Sequence[CheckedMeasure], cards_by: CardsBy | None
) -> Probed:
    """`ctx` is the one that checked the measures. The cost is linear in the program's size."""
    counters = Counters(ctx, program)
    moves, turns, deals, turn_counted = (counters.reserve(1) for _ in range(4))
    number = counters.plus(counters.get(deals), 1)
    of_the_deal = counters.get(moves), counters.get(turns), number
    blocks: dict[str, s.Block] = {"start": (), "deal_end": (), "end": ()}
    places = []
    for measure in measures:
        place, steps = measure_probe(counters, measure, of_the_deal)
        places.append(place)
        blocks[measure.entry.at] += steps
    cards = CardProbes(counters, cards_by) if cards_by else None

    # A deal in which nobody moved is none, so it does no harm to end one twice.
    has_begun = build.compare(">", counters.get(moves), build.number(0))
    afresh = (counters.set(each, build.number(0)) for each in (moves, turns, turn_counted))
    deal_end = when(has_begun, *blocks["deal_end"], counters.add(deals), *afresh)

    def move_begins(rule: int, arguments: Sequence[e.Expr]) -> s.Block:
        uncounted = counters.plus(build.number(1), counters.get(turn_counted), "-")
        return (
            *([when(build.negate(has_begun), *cards.dealt())] if cards else ()),
            *(cards.chosen(rule, arguments) if cards else ()),
            counters.add(moves),
            counters.add(turns, uncounted),
            counters.set(turn_counted, build.number(1)),
        )

    def probed_step(step: s.Step) -> s.Block:
        if isinstance(step, s.Announce):
            return step, *move_begins(step.rule, step.items)
        return cards.played(step) if cards and isinstance(step, s.MoveCards) else (step,)

    def probed(block: s.Block, site: Site) -> s.Block:
        block = map_blocks(block, lambda steps: tuple(x for old in steps for x in probed_step(old)))
        if site.role == "do" and site.action and not site.action.silent:
            arguments = [each.bound for each in site.action.parameters]
            return *move_begins(site.action.rule, arguments), *block
        if site.role == "turn_start":
            return counters.set(turn_counted, build.number(0)), *block
        return (deal_end, *block) if site.role == "deal" else block

    program = map_roots(program, block=probed)
    phases = (
        replace(p, enter=(deal_end, *p.enter)) if p.starts_deal else p for p in program.phases
    )
    end = when(has_begun, *blocks["deal_end"]), *blocks["end"]
    probes = Probes(counters.cells(), blocks["start"], end)
    program = replace(program, phases=tuple(phases), probes=probes, slot_count=ctx.slot_count)
    return Probed(program, tuple(places), cards.places() if cards else None)
