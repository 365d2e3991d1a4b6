"""The tables of a game's own measures, and of the wins by their values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulekit.report.tables import ReportRow, ReportTable, with_interval
from rulekit.simulate import Comparison, OwnMeasure, Simulation
from rulekit.simulate.output.recorded_findings import WHEN, overall_keys, style
from rulekit.simulate.output.wording import counted, figure, groups_of

_MOST_ROWS, _ENDS = 20, 8
_CLEAR = "* Stands out from noise, allowing for how many were compared."


def _heading(measure: OwnMeasure) -> tuple[str, str, str]:
    what = "mean" if measure.type == "number" else "how often"
    return f"{measure.name}, {WHEN[measure.at]}", what, "95% interval"


def _cells(simulation: Simulation, measure: OwnMeasure, key: str) -> tuple[str, str]:
    estimate = simulation.measures.get(key)
    if estimate is None or estimate.value is None:
        return "-", ""
    return with_interval(style(measure, key), estimate)


def _about(measure: OwnMeasure) -> str:
    return measure.about or f"{measure.name} is {measure.expression}."


def of_game(simulation: Simulation) -> list[ReportTable]:
    found = []
    for measure in simulation.own_measures:
        names = {key: key.partition(".")[2] for key in overall_keys(measure, [simulation])}
        if not measure.labels:
            everyone = "all deals" if measure.at == "deal_end" else "all games"
            names[measure.name] = "all seats" if measure.per_seat else everyone
            names |= {
                x.key(measure.name): x.label for x in groups_of(simulation) if measure.per_seat
            }
        is_long = len(names) > _MOST_ROWS and bool(measure.labels)
        keys = sorted(names, key=lambda key: -(simulation.measures[key].value or 0) * is_long)
        rows = (ReportRow((names[key], *_cells(simulation, measure, key))) for key in keys)
        note = f"{_about(measure)} It had {counted(measure.count, 'value')}."
        if names:
            found.append(ReportTable(_heading(measure), tuple(rows), note, _ENDS * is_long or None))
    return found


def compared(comparison: Comparison) -> list[ReportTable]:
    """Each measure in each game that has it, and its change from the baseline."""
    simulations, found = comparison.simulations, []
    kinds = {(x.name, x.at, x.type): x for each in simulations for x in each.own_measures}
    for measure in kinds.values():
        keys = overall_keys(measure, simulations)
        # Of many labels, those that changed most come first.
        if len(keys) * len(simulations) > _MOST_ROWS and measure.labels:
            keys.sort(key=lambda key: -_largest_change(comparison, key))
        rows = tuple(row for key in keys for row in _compared_rows(comparison, measure, key))
        note = _about(measure) + f" {_CLEAR}" * any(row.strong for row in rows)
        ends = _ENDS if measure.labels and len(rows) > 2 * _MOST_ROWS else None
        if rows:
            found.append(
                ReportTable((*_heading(measure), "change", "95% interval"), rows, note, ends)
            )
    return found


def _largest_change(comparison: Comparison, key: str) -> float:
    found = (each.differences.get(key) for each in comparison.contrasts)
    return max((change.value or 0 for change in found if change), key=abs, default=0)


def _compared_rows(comparison: Comparison, measure: OwnMeasure, key: str) -> Iterator[ReportRow]:
    label, kind = key.partition(".")[2], (measure.name, measure.at, measure.type)
    for each, contrast in zip(comparison.simulations, (None, *comparison.contrasts), strict=True):
        if kind not in {(x.name, x.at, x.type) for x in each.own_measures}:
            continue
        change, clear = ("", ""), bool(contrast and key in contrast.clear)
        if contrast and key in contrast.differences:
            change = with_interval(style(measure, key), contrast.differences[key], signed=True)
        name = f"{label}: " * bool(label) + each.label + "*" * clear
        yield ReportRow((name, *_cells(each, measure, key), *change), strong=clear)


def wins_by(simulations: Sequence[Simulation], only: str | None = None) -> list[ReportTable]:
    found = []
    for each in simulations:
        for name, grouped in (each.wins_by or {}).items():
            rows = tuple(
                ReportRow(
                    (
                        group.value + "*" * group.clear,
                        figure("won", group.seats.value),
                        *with_interval("won", group.wins_with),
                    ),
                    strong=group.clear,
                )
                for group in grouped.groups
            )
            heading = f"wins by {name}" + f": {each.label}" * (len(simulations) > 1)
            note = "* Differs from the other seats by more than noise. " * any(
                x.strong for x in rows
            )
            note += "This is correlation, and need not be cause."
            table = ReportTable((heading, "seats", "they win", "95% interval"), rows, note)
            if len(rows) > _MOST_ROWS:
                pairs = sorted(
                    zip(grouped.groups, rows, strict=True), key=lambda x: -x[0].sure_difference
                )
                table = replace(table, rows=tuple(row for _, row in pairs), ends=_ENDS)
            if only in (None, name):
                found.append(table)
    return found
