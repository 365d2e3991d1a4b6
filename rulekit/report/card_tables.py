"""The tables of the card report."""

from collections.abc import Sequence
from dataclasses import astuple
from statistics import median

from rulekit.report.tables import ReportRow, ReportTable
from rulekit.simulate import CardRow, Comparison, Estimate, Simulation
from rulekit.simulate.output.recorded_findings import distinct_uses, use_in_words
from rulekit.simulate.output.wording import figure, is_share, listed

NOTE = (
    "A card is dealt to a seat that holds it when a deal's first move is made, chosen when the "
    "seat's move names it, and played when a step moves it from the seat's cards into the open. "
    "'With' is how often a seat wins if that happens at least once in its game, and 'without' if "
    "it never does. ± is a 95% interval, and * stands out from noise, allowing for how many cards "
    "there are. This is correlation: a card may go with winning because winners can afford it."
)
_HEADERS = ("times a game", "seats", "wins with", "without", "difference")
# The most rows that are shown whole and, of more, how many at each end: alone, and in a comparison.
_ROOM = {False: (26, 8), True: (9, 4)}
_MOST_NAMED = 12


def of_game(simulation: Simulation, *, compared: bool = False) -> list[tuple[str, ReportTable]]:
    """Each table, after its use."""
    if not (report := simulation.cards):
        return []
    found, (most, ends) = [], _ROOM[compared]
    for use, alike in distinct_uses(report).items():
        used = [row for row in report.uses[use] if row.times.value]
        heading = ", ".join(map(use_in_words, alike)) + f": {simulation.label}" * compared
        never = [row.label for row in report.uses[use][len(used) :]]
        if len(never) > _MOST_NAMED:
            never[_MOST_NAMED - 1 :] = [f"{len(never) - _MOST_NAMED + 1} more"]
        note = f"Never {use_in_words(use)}: {listed(never)}." if never else None
        rows = _rows([(row.label, row) for row in used])
        shown = ends if len(rows) > most else None
        found.append((use, ReportTable((heading, *_HEADERS), rows, note, shown)))
    return found


def swept(comparison: Comparison, rank: str) -> list[tuple[str, ReportTable]]:
    """For each use that a swept card had, its row in every game."""
    reports = {each.label: each.cards for each in comparison.simulations if each.cards}
    found: dict[tuple[str, tuple[ReportRow, ...]], list[str]] = {}
    for use in dict.fromkeys(use for report in reports.values() for use in report.uses):
        by_card: dict[str, list[tuple[str, CardRow]]] = {}
        for label, report in reports.items():
            for row in (row for row in report.uses.get(use, ()) if row.rank == rank):
                by_card.setdefault(row.label, []).append((label, row))
        for card, named in by_card.items():
            if any(row.times.value for _, row in named):
                found.setdefault((card, _rows(named)), []).append(use)
    return [
        (uses[0], ReportTable((", ".join([card, *map(use_in_words, uses)]), *_HEADERS), rows))
        for (card, rows), uses in found.items()
    ]


def _rows(named: Sequence[tuple[str, CardRow]]) -> tuple[ReportRow, ...]:
    # A rare card's wide interval is cut off, so that it does not squash the others.
    widths = [x.high - x.low for _, row in named if (x := row.difference).high and x.low]
    room = max(abs(row.sure_difference) for _, row in named) + 1.2 * median(widths or [1])
    return tuple(
        ReportRow(
            (
                name + "*" * row.clear,
                _give_or_take("score", row.times),
                figure("won", row.seats.value),
                _give_or_take("won", row.wins_with),
                _give_or_take("won", row.wins_without),
                _give_or_take("won", row.difference, signed=True),
            ),
            strong=row.clear,
            whisker=Estimate(*(max(-1, min(1, x / room)) for x in astuple(row.difference)))
            if row.difference.value is not None
            else None,
        )
        for name, row in named
    )


def _give_or_take(key: str, estimate: Estimate, *, signed: bool = False) -> str:
    """With the longer side of its interval."""
    value, low, high = astuple(estimate)
    text = figure(key, value, signed=signed)
    if low is None or low == high:
        return text
    digits = len(text.rstrip("%").partition(".")[2])
    reach = max(value - low, high - value) * (100 if is_share(key) else 1)
    return f"{text} ±{max(reach, 10**-digits):,.{digits}f}"
