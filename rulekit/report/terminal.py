"""A report as tables in a terminal. The findings come last, where the eye rests."""

from collections.abc import Sequence
from textwrap import fill

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from rulekit.diagnostics import printable
from rulekit.report import card_tables, measure_tables, tables
from rulekit.report.tables import ReportTable
from rulekit.simulate import Comparison, Simulation
from rulekit.simulate.execution.recording import use_names
from rulekit.simulate.output.recorded_findings import MAIN_USES
from rulekit.simulate.output.wording import counted

# More columns of rule counts than this do not fit a terminal. The page and the JSON have all.
_MOST_RULE_COLUMNS = 4
_TEXT_WIDTH = 100


def show(result: Simulation | Comparison, console: Console, every_use: bool = False) -> None:
    """Without `every_use`, a card report has only its main tables."""
    simulations = result.simulations if isinstance(result, Comparison) else (result,)
    _say(console, tables.heading(simulations), "bold")
    _say(console, "; ".join(tables.facts(simulations)))
    if result.games:
        _say(console, tables.engine_note(simulations), "dim")
        if isinstance(result, Comparison):
            _show_comparison(result, console)
        else:
            _show_simulation(result, console)
        _show_cards(result, console, None if every_use else MAIN_USES)
        if isinstance(result, Simulation):
            _show_notable(result, console)
    console.print()
    for position, finding in enumerate(result.findings):
        if position and isinstance(result, Comparison):
            console.print()
        _say(console, finding, "bold")


def _show_simulation(simulation: Simulation, console: Console) -> None:
    overall = tables.overall_table(simulation)
    _draw(
        console,
        [tables.rules_table(simulation), *tables.group_tables(simulation).values(), overall],
    )
    _draw(console, measure_tables.of_game(simulation))
    _draw(console, measure_tables.wins_by([simulation]))


def _show_notable(simulation: Simulation, console: Console) -> None:
    console.print()
    for name, record in simulation.notable.items():
        heading = f"{tables.NOTABLE[name]}, {counted(record.moves or 0, 'move')}:"
        line = Text.assemble(
            (heading, "dim"), " ", printable(record.command or f"seed {record.seed}")
        )
        # A command must stay on one line to be copied.
        console.print(line, soft_wrap=True)


def _show_comparison(comparison: Comparison, console: Console) -> None:
    baseline, *others = comparison.simulations
    if len(comparison.simulations) <= _MOST_RULE_COLUMNS:
        _draw(console, [tables.compared_rules_table(comparison.simulations)])
    for other, contrast in zip(others, comparison.contrasts, strict=True):
        _draw(console, [tables.contrast_table(baseline, other, contrast)])
    if any(contrast.clear for contrast in comparison.contrasts):
        _say(console, tables.CHANGE_NOTE, "dim")
    if len(others) > 1:
        _draw(console, [tables.overview_table(comparison.simulations)])
    _draw(console, measure_tables.compared(comparison))
    _draw(console, measure_tables.wins_by(comparison.simulations))


def _show_cards(result: Simulation | Comparison, console: Console, most: int | None) -> None:
    if isinstance(result, Simulation):
        groups = [card_tables.of_game(result)]
    elif result.swept_cards:
        groups = [card_tables.swept(result, rank) for rank in result.swept_cards]
    else:
        groups = [card_tables.of_game(each, compared=True) for each in result.simulations]
    _draw(console, [table for group in groups for _, table in group[:most]])
    if any(groups):
        console.print()
        _say(console, card_tables.NOTE, "dim")
    if rest := [use_names(use)[0] for group in groups for use, _ in group[most or len(group) :]]:
        _say(console, f"For more tables: --card-uses {','.join(dict.fromkeys(rest))}", "dim")


def _draw(console: Console, found: Sequence[ReportTable | None]) -> None:
    for table in (each.brief() for each in found if each):
        drawn = _laid_out(table, narrow=False)
        if (
            console.measure(drawn, options=console.options.update_width(9999)).maximum
            > console.width
        ):
            drawn = _laid_out(table, narrow=True)
        console.print()
        console.print(drawn)
        if table.note:
            _say(console, table.note, "dim")


def _laid_out(table: ReportTable, *, narrow: bool) -> rich.table.Table:
    """A narrow one wraps its headers to the figures below, so that no figure has to break."""
    drawn = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for position, header in enumerate(map(printable, table.headers)):
        if narrow:
            widths = [len(row.cells[position]) for row in table.rows]
            header = fill(header, max(0 if position else 14, *widths), break_long_words=False)
        drawn.add_column(Text(header), justify="right" if position else "left", overflow="fold")
    for row in table.rows:
        cells = [Text(printable(cell)) for cell in row.cells]
        if row.kind:
            cells[0] = Text.assemble((f"{row.kind:7}", "dim"), cells[0])
        drawn.add_row(*cells, style="yellow" if row.strong else None)
    return drawn


def _say(console: Console, text: str, style: str = "") -> None:
    console.print(Text(printable(text), style), width=min(console.width, _TEXT_WIDTH))
