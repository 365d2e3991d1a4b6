"""A report as one web page: a section for each question that a designer asks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulekit.diagnostics import printable
from rulekit.report import card_tables, charts, measure_tables, tables
from rulekit.report.card_tables import NOTE
from rulekit.report.charts import COLOURS, Mark
from rulekit.report.tables import ReportTable
from rulekit.simulate import Comparison, Contrast, Simulation
from rulekit.simulate.output.recorded_findings import MAIN_USES
from rulekit.simulate.output.wording import figure, groups_of, overall_keys, title
from rulekit.simulate.stats.outcomes import rivals

_TILES = 4
_MOST_BARS = 20
# With more contrasts than this, each finding opens its own section instead of the page.
_OPENING_FINDINGS = 3


@dataclass(frozen=True, slots=True)
class Chart:
    heading: str
    svg: Markup
    caption: str | None = None


@dataclass(frozen=True, slots=True)
class Section:
    question: str
    charts: Sequence[Chart] = ()
    tables: Sequence[ReportTable] = ()
    answer: str | None = None
    note: str | None = None
    # Any tables after so many start folded.
    shown: int | None = None


@dataclass(frozen=True, slots=True)
class Tile:
    label: str
    value: str
    detail: str
    before: str | None = None
    strong: bool = False


def render(result: Simulation | Comparison) -> str:
    if isinstance(result, Comparison):
        simulations = result.simulations
        tiles, sections = _comparison_tiles(result), _comparison_sections(result)
    else:
        simulations = (result,)
        tiles, sections = _tiles(result), _sections(result)
    environment = Environment(
        loader=PackageLoader("rulekit.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return environment.get_template("page.html").render(
        kind="Comparison" if isinstance(result, Comparison) else "Balance report",
        heading=tables.heading(simulations),
        about=simulations[-1].game.about if len(simulations) <= 2 else None,
        facts=tables.facts(simulations),
        findings=_opening(result),
        tiles=list(tiles) if result.games else [],
        sections=list(sections) if result.games else [],
        simulations=simulations,
        notable=tables.NOTABLE,
        engine_note=tables.engine_note(simulations),
    )


def _opening(result: Simulation | Comparison) -> Sequence[str]:
    if isinstance(result, Simulation) or not result.games:
        return result.findings
    if len(result.contrasts) <= _OPENING_FINDINGS:
        return result.findings
    baseline = result.simulations[0]
    differ = sum(bool(contrast.clear) for contrast in result.contrasts)
    by_length = sorted(result.simulations, key=lambda each: each.moves)
    least, most = (
        f"{figure('moves', each.mean_moves)} ({each.label})"
        for each in (by_length[0], by_length[-1])
    )
    return [
        f"Clearly different from {baseline.label}: {differ} of the {len(result.contrasts)} others.",
        f"Moves a game run from {least} to {most}.",
    ]


def _tiles(simulation: Simulation) -> Iterator[Tile]:
    for key in overall_keys([simulation])[:_TILES]:
        yield Tile(title(key), *tables.with_interval(key, simulation.measures[key]))


def _sections(simulation: Simulation) -> Iterator[Section]:
    yield from _wins_by_sections([simulation])
    if measured := measure_tables.of_game(simulation):
        yield Section("What was measured?", tables=measured)
    if cards := [table for _, table in card_tables.of_game(simulation)]:
        yield Section("Which cards go with winning?", tables=cards, note=NOTE, shown=MAIN_USES)
    by_kind = tables.group_tables(simulation)
    for question, kinds in ("Does skill matter?", ["bot"]), ("Is it fair?", ["team", "seat"]):
        if present := [kind for kind in kinds if kind in by_kind]:
            chart = _shares_chart(simulation, present[0])
            yield Section(question, [chart], [by_kind[kind] for kind in present])
    spread = list(_lengths_chart([simulation]))
    yield Section("How long does it take?", spread, [tables.overall_table(simulation)])
    if len(simulation.scores.counts) > 1:
        yield Section("How do the scores fall?", list(_score_charts(simulation)))
    if rules := tables.rules_table(simulation):
        yield Section("Which rules come into play?", tables=[rules])


def _wins_by_sections(simulations: Sequence[Simulation]) -> Iterator[Section]:
    for name in dict.fromkeys(name for each in simulations for name in each.wins_by or ()):
        drawn = []
        for each in simulations:
            groups = each.wins_by[name].groups if each.wins_by and name in each.wins_by else ()
            if 0 < len(groups) <= _MOST_BARS:
                marks = [Mark(group.value, group.wins_with) for group in groups]
                heading = f"Wins, by {name}" + f": {each.label}" * (len(simulations) > 1)
                drawn.append(
                    Chart(heading, charts.bars("won", marks), "Whiskers are 95% intervals.")
                )
        yield Section(
            f"Does {name} go with winning?", drawn, measure_tables.wins_by(simulations, name)
        )


def _shares_chart(simulation: Simulation, kind: str) -> Chart:
    groups = [group for group in groups_of(simulation) if group.kind == kind]
    marks = [
        Mark(group.long_label, simulation.measures[group.wins], even=group.even) for group in groups
    ]
    caption = "The dashed line is an even share, and whiskers are 95% intervals."
    return Chart(f"Share of the wins, by {kind}", charts.bars("won", marks), caption)


def _score_charts(simulation: Simulation) -> Iterator[Chart]:
    spread = charts.histogram({simulation.label: simulation.scores}, "score")
    yield Chart("Final scores of all seats", spread)
    groups = groups_of(simulation)
    kind = groups[-1].kind
    marks = [Mark(g.label, simulation.measures[g.score]) for g in groups if g.kind == kind]
    if len(marks) > 1:
        winner = simulation.game.program.ending.winner
        caption = f"The {winner} score wins." if isinstance(winner, str) else None
        yield Chart(f"Mean score, by {kind}", charts.bars("score", marks), caption)


def _comparison_tiles(comparison: Comparison) -> Iterator[Tile]:
    if len(comparison.contrasts) > 1:
        return
    (baseline, other), (contrast,) = comparison.simulations, comparison.contrasts
    for key in overall_keys(comparison.simulations)[:_TILES]:
        before, after = (figure(key, each.measures[key].value) for each in (baseline, other))
        clear = key in contrast.clear
        judged = "within noise" if contrast.differences[key].low is not None else "too few games"
        yield Tile(title(key), after, "a clear change" if clear else judged, before, clear)


def _comparison_sections(comparison: Comparison) -> Iterator[Section]:
    simulations = comparison.simulations
    baseline, *others = simulations
    for rank in comparison.swept_cards:
        if swept := [table for _, table in card_tables.swept(comparison, rank)]:
            yield Section(f"How does {rank} fare?", tables=swept, note=NOTE, shown=MAIN_USES)
    if own := measure_tables.compared(comparison):
        yield Section("What was measured?", tables=own)
    yield from _wins_by_sections(simulations)
    lengths = list(_lengths_chart(simulations))
    if len(others) > 1:
        keys = [
            key
            for key in overall_keys(simulations)
            if any(each.measures[key].value for each in simulations)
        ]
        measured = [_measure_chart(simulations, key) for key in keys]
        yield Section("Side by side", lengths + measured, [tables.overview_table(simulations)])
    if len({each.game.players for each in simulations}) > 1:
        fairness = [
            replace(_shares_chart(each, "seat"), heading=f"Share of the wins: {each.label}")
            for each in simulations
            if each.game.players > 1
        ]
        yield Section("Is it fair?", fairness)
    for other, contrast in zip(others, comparison.contrasts, strict=True):
        drawn = [*(lengths if len(others) == 1 else ()), *_share_changes(other, contrast)]
        table = tables.contrast_table(baseline, other, contrast)
        table = replace(table, note=tables.CHANGE_NOTE if contrast.clear else None)
        answer = contrast.finding if len(others) > _OPENING_FINDINGS else None
        yield Section(f"What does {other.label} change?", drawn, [table], answer)
    for each in simulations:
        if cards := [table for _, table in card_tables.of_game(each, compared=True)]:
            question = f"Which cards go with winning in {each.label}?"
            is_first = each is baseline and not comparison.swept_cards
            yield Section(question, tables=cards, note=NOTE if is_first else None, shown=1)
    if rules := tables.compared_rules_table(simulations):
        yield Section("Which rules come into play?", tables=[rules])


def _lengths_chart(simulations: Sequence[Simulation]) -> Iterator[Chart]:
    series = {each.label: each.lengths for each in simulations}
    if len(series) <= len(COLOURS) and any(len(each.counts) > 1 for each in series.values()):
        caption = "The longest 1% of games may be off the chart."
        yield Chart("Games by length", charts.histogram(series, "moves"), caption)


def _measure_chart(simulations: Sequence[Simulation], key: str) -> Chart:
    palette = COLOURS if len(simulations) <= len(COLOURS) else COLOURS[:1] * len(simulations)
    marks = [
        Mark(each.label, each.measures[key], colour, simulations[0].measures[key].value)
        for each, colour in zip(simulations, palette, strict=False)
    ]
    caption = f"The dashed line is {simulations[0].label}."
    return Chart(title(key).capitalize(), charts.bars(key, marks), caption)


def _share_changes(other: Simulation, contrast: Contrast) -> Iterator[Chart]:
    marks = [
        Mark(group.label, change, COLOURS[1], strong=group.wins in contrast.clear)
        for group in rivals(groups_of(other))
        if (change := contrast.differences.get(group.wins)) and change.value is not None
    ]
    if marks:
        caption = "Whiskers are 95% intervals. A filled dot stands out from noise."
        yield Chart(
            "Change in the share of the wins, in points", charts.changes("won", marks), caption
        )
