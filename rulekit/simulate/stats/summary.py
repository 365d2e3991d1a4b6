"""Turns tallies into results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from rulekit.lower.probes import MeasureCounters
from rulekit.program.types import Kind
from rulekit.program.uncounted import uncounted_rows
from rulekit.simulate.execution.plan import Entry, Plan
from rulekit.simulate.output import findings, recorded_findings
from rulekit.simulate.recorded import OwnMeasure
from rulekit.simulate.results import (
    Comparison,
    Contrast,
    Distribution,
    Firing,
    Simulation,
    game_record,
    starting_point,
)
from rulekit.simulate.stats.cards import card_report
from rulekit.simulate.stats.intervals import (
    RISK,
    Ratio,
    difference,
    estimate,
    is_nonzero,
    is_uneven,
)
from rulekit.simulate.stats.outcomes import groups, leads, ratios, rivals, whole_win
from rulekit.simulate.stats.own_measures import own_ratios
from rulekit.simulate.stats.tally import Tally
from rulekit.simulate.stats.wins_by import wins_by

RatioPairs = dict[str, tuple[Ratio, Ratio]]


def summarise(
    plan: Plan, requested: int, tallies: Sequence[Tally], seconds: Sequence[float]
) -> Comparison:
    simulations = tuple(
        _simulation(plan, requested, *parts)
        for parts in zip(plan.entries, tallies, seconds, strict=True)
    )
    shared = [_shared_ratios(plan.entries[0], entry) for entry in plan.entries[1:]]
    # Bonferroni: if nothing differs, at most RISK of all reports call anything a change.
    risk = RISK / max(1, sum(map(len, shared)))
    contrasts = tuple(
        _contrast(simulations[0], *parts, risk, plan.swept_cards)
        for parts in zip(simulations[1:], tallies[1:], shared, strict=True)
    )
    return Comparison(simulations, contrasts, plan.swept_cards)


def _simulation(
    plan: Plan, requested: int, entry: Entry, tally: Tally, seconds: float
) -> Simulation:
    program, measured = entry.game.program, ratios(entry)
    for measure in entry.measures:
        measured |= own_ratios(entry, measure)
    everyone = groups(program.players, program.teams, entry.bots)
    measures = {key: estimate(ratio, tally.alone) for key, ratio in measured.items()}
    aside = uncounted_rows(program)
    tested, margins = rivals(everyone), leads(entry)
    risk = RISK / max(1, len(tested) + len(margins))
    uneven = [
        group for group in tested if is_uneven(measured[group.wins], tally.alone, group.even, risk)
    ]
    apart = [group for group, lead in margins.items() if is_nonzero(lead, tally.alone, risk)]
    simulation = Simulation(
        label=entry.label,
        game=entry.game,
        bots=entry.bots,
        rotated=plan.rotations > 1,
        seed=plan.seed,
        games=sum(stratum.games for stratum in tally.alone),
        requested=requested,
        moves=tally.total("moves"),
        unfinished=tally.total("unfinished"),
        wins=tuple(
            tally.total(group.wins) / whole_win(program.players)
            for group in everyone
            if group.kind == "seat"
        ),
        engine="wasm" if plan.in_wasm else "python",
        seconds=seconds,
        findings=(),
        measures=measures,
        lengths=Distribution(tally.lengths.counts()),
        scores=Distribution(tally.scores.counts()),
        rule_sample=tally.rules.sample,
        rules=tuple(
            Firing(
                rule.kind,
                f"{rule.owner}.{rule.name}" if rule.owner else rule.name,
                rule.text,
                tally.rules.times[index],
                tally.rules.games[index],
            )
            for index, rule in enumerate(program.rules)
            if tally.rules.sample and rule not in aside
        ),
        notable={
            name: game_record(plan, entry, tally.notable[name][1], abs(tally.notable[name][0]))
            for name in ("shortest", "longest", "unfinished")
            if name in tally.notable
        },
        start=starting_point(entry),
        own_measures=tuple(_own_measure(entry, each, tally) for each in entry.measures),
        wins_by={
            each.name: wins_by(entry, each, tally.wins_by[each.name])
            for each in entry.measures
            if each.name in entry.recording.wins_by
        }
        or None,
        cards=card_report(entry, entry.cards, tally.cards) if entry.cards else None,
    )
    return replace(simulation, findings=findings.of_game(simulation, uneven, apart))


def _own_measure(entry: Entry, measure: MeasureCounters, tally: Tally) -> OwnMeasure:
    written, first = measure.entry, next(iter(own_ratios(entry, measure).values()))
    least, most = tally.extremes.get(measure.name) or (None, None)
    is_number = measure.type.kind is Kind.INT
    return OwnMeasure(
        name=measure.name,
        about=written.about,
        expression=written.text,
        at=written.at,
        type="label" if measure.labels else "number" if is_number else "condition",
        per_seat=measure.seats > 1,
        labels=measure.labels,
        count=tally.total(first.denominator or ""),
        least=least,
        most=most,
    )


def _shared_ratios(baseline: Entry, entry: Entry) -> RatioPairs:
    """The measures that mean the same in both. A seat of three is not a seat of four."""
    before, after = ratios(baseline), ratios(entry)
    same_seats = before.keys() == after.keys()
    shared = {key: (before[key], after[key]) for key in after if same_seats or "." not in key}
    for one, other in product(baseline.measures, entry.measures):
        if len({(each.name, each.entry.at, each.type.kind) for each in (one, other)}) == 1:
            before, after = own_ratios(baseline, one), own_ratios(entry, other)
            keys = (key for key in after if key in before and (same_seats or key.count(".") < 2))
            shared |= {key: (before[key], after[key]) for key in keys}
    return shared


def _contrast(
    baseline: Simulation,
    other: Simulation,
    tally: Tally,
    shared: RatioPairs,
    risk: float,
    swept_cards: Sequence[str],
) -> Contrast:
    differences = {key: difference(*pair, tally.paired) for key, pair in shared.items()}
    clear = tuple(
        key for key, pair in shared.items() if difference(*pair, tally.paired, risk).excludes(0)
    )
    finding = findings.of_contrast(baseline, other, differences, clear, tally.changed)
    finding = " ".join([finding, *recorded_findings.of_swept(baseline, other, swept_cards)])
    return Contrast(other.label, finding, tally.changed, differences, clear)
