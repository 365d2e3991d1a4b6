"""A game's own measures and its card report, in plain sentences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rulekit.simulate.estimates import Estimate
from rulekit.simulate.output.wording import digits_apart, figure
from rulekit.simulate.recorded import CardReport, CardRow, OwnMeasure, Split, WinsBy
from rulekit.simulate.results import Simulation

WHEN = {"start": "at the start", "deal_end": "at the end of a deal", "end": "at the end"}
CORRELATION = (
    "That is correlation, and need not be cause: a seat that is winning anyway may be the one "
    "that gets there. To test a cause, change a rule or a card and compare."
)
# The findings and the terminal keep to so many of the card report's uses.
MAIN_USES = 3


def style(measure: OwnMeasure, key: str) -> str:
    """A built-in key whose figures are written as this one's are."""
    return "won" if measure.is_share(key) else "score"


def overall_keys(measure: OwnMeasure, simulations: Sequence[Simulation]) -> list[str]:
    """The measure's keys for all seats together, less those of labels that never came up."""
    keys = [f"{measure.name}.{label}" for label in measure.labels or ["none"]]
    seen = [key for key in keys if any(_value(each, key) for each in simulations)]
    return seen if measure.labels else [measure.name, *seen]


def _value(simulation: Simulation, key: str) -> float:
    return (key in simulation.measures and simulation.measures[key].value) or 0


def use_in_words(use: str) -> str:
    _, *place = use.split(".")
    if not place:
        return use
    return f"chosen as {place[1]} in {place[0]}" if place[1:] else f"chosen in {place[0]}"


def distinct_uses(report: CardReport) -> dict[str, list[str]]:
    """Each use whose rows no earlier one has, and all the uses that have them."""
    alike: dict[tuple[CardRow, ...], list[str]] = {}
    for use, rows in report.uses.items():
        alike.setdefault(rows, []).append(use)
    return {uses[0]: uses for uses in alike.values()}


def of_game(simulation: Simulation) -> Iterator[str]:
    for measure in simulation.own_measures:
        yield _of_measure(simulation, measure)
    for name, grouped in (simulation.wins_by or {}).items():
        yield _of_groups(name, grouped)
    if simulation.cards:
        yield from _of_cards(simulation.cards)
    if simulation.wins_by or (simulation.cards and simulation.cards.uses):
        yield CORRELATION


def _of_measure(simulation: Simulation, measure: OwnMeasure) -> str:
    subject = f"{WHEN[measure.at].capitalize()}, {measure.name}"
    if not measure.count:
        return f"{subject} never has a value."
    keys = overall_keys(measure, [simulation])
    key = max(keys, key=lambda key: _value(simulation, key)) if measure.labels else keys[0]
    value = figure(style(measure, key), simulation.measures[key].value)
    if measure.labels:
        return f"{subject} is most often {key.partition('.')[2]}: {value} of the time."
    if measure.type == "condition":
        return f"{subject} holds {value} of the time."
    spread = f"{value} on average, and runs from {measure.least:,} to {measure.most:,}"
    if measure.least == measure.most:
        spread = f"always {measure.least:,}"
    missing = f" It is none {figure('won', _value(simulation, keys[-1]))} of the time."
    return f"{subject} is {spread}." + missing * (len(keys) > 1)


def _against(split: Split) -> str:
    ours, theirs = (figure("won", each.value) for each in (split.wins_with, split.wins_without))
    return f"win {ours} of their games, and the others {theirs}"


def _of_groups(name: str, grouped: WinsBy) -> str:
    clear = sorted((x for x in grouped.groups if x.clear), key=lambda x: x.sure_difference)
    if (upper := grouped.upper) and upper.clear:
        often = "more" if upper.sure_difference > 0 else "less"
        return (
            f"Seats with more {name} win {often} often: with {upper.value} they {_against(upper)}."
        )
    if not clear:
        return f"No value of {name} goes with winning in a way that stands out from noise."
    return f"Seats whose {name} is {clear[-1].value} {_against(clear[-1])}."


def _of_cards(report: CardReport) -> Iterator[str]:
    if not report.uses:
        yield "There is no card report: no seat is dealt a card, chooses one or plays one."
        return
    leaders: dict[str, tuple[str, CardRow]] = {}
    for place, use in enumerate(distinct_uses(report), 1):
        if clear := [row for row in report.uses[use] if row.clear]:
            row = clear[0] if clear[0].sure_difference > 0 else clear[-1]
            leaders.setdefault(row.card, (use, row))
        if leaders and place >= MAIN_USES:
            break
    if not leaders:
        yield "No card goes with winning or losing in a way that stands out from noise."
    for use, row in leaders.values():
        outcome = "winning" if row.sure_difference > 0 else "losing"
        yield (
            f"Of the cards {use_in_words(use)}, {row.label} goes most with {outcome}: "
            f"its seats {_against(row)}."
        )


def of_swept(baseline: Simulation, other: Simulation, ranks: Sequence[str]) -> Iterator[str]:
    """How each swept card fares in its main use, before and after. Nothing is judged."""
    before, after = (each.cards.uses if each.cards else {} for each in (baseline, other))
    for rank in ranks:
        pairs = (
            (use, old, new)
            for use, rows in before.items()
            for old in rows
            if old.rank == rank
            for new in after.get(use, ())
            if new.card == old.card and (old.times.value or new.times.value)
        )
        for use, old, new in islice(pairs, 1):
            yield f"{new.label}, {use_in_words(use)}: {_fate(new)}; before, {_fate(old)}."


def _fate(row: CardRow) -> str:
    if row.difference.value is None:
        return "every seat has it" if row.times.value else "no seat has it"
    ours, theirs = (figure("won", each.value) for each in (row.wins_with, row.wins_without))
    return f"seats win {ours} with it and {theirs} without"


def changes(
    baseline: Simulation,
    other: Simulation,
    differences: Mapping[str, Estimate],
    clear: Sequence[str],
) -> tuple[list[str], list[str]]:
    """A phrase for each of the games' own measures that changed, and the names of the others."""
    phrases, quiet = [], []
    for measure in other.own_measures:
        keys = [key for key in overall_keys(measure, [baseline, other]) if key in differences]
        if moved := [key for key in keys if key in clear]:
            key = max(
                moved if measure.labels else moved[:1], key=lambda k: differences[k].value or 0
            )
            like, values = style(measure, key), [_value(each, key) for each in (baseline, other)]
            before, after = (figure(like, x, extra=digits_apart(like, *values)) for x in values)
            verb = "raises" if values[1] > values[0] else "lowers"
            topic = key if key == measure.name else f"how often {key.replace('.', ' is ', 1)}"
            phrases.append(f"{verb} {topic} (from {before} to {after})")
        elif any(key.partition(".")[0] == measure.name for key in clear):
            phrases.append(f"shifts {measure.name} between the players")
        elif any(differences[key].low is not None for key in keys):
            quiet.append(measure.name)
    return phrases, quiet
