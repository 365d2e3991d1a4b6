"""The CSV file: a row for each game."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rulekit.diagnostics import printable
from rulekit.lower.probes import MeasureCounters
from rulekit.lower.probes.measures import COUNT, TOTAL
from rulekit.simulate.execution.plan import Entry, Plan
from rulekit.simulate.stats.outcomes import Played
from rulekit.simulate.stats.own_measures import counters_of

_FORMULA_STARTS = ("=", "+", "-", "@")


def header(plan: Plan) -> bytes:
    seats = range(_most_players(plan))
    names = ["game", "index", "seed", "bots", "finished", "moves", "choices", "winners"]
    names += [f"{column}_{seat}" for column in ("win", "score") for seat in seats]
    return encode([",".join([*names, *_measure_columns(plan)])])


def lines(plan: Plan, entry: Entry, rotation: int, games: range, played: Played) -> list[str]:
    """The rows of games that share a seating."""
    players = entry.game.players
    spare = "," * (_most_players(plan) - players)
    label, bots = text_cell(entry.label), text_cell(",".join(entry.seating(rotation)))
    numbers = zip(
        games,
        plan.seeds(games).tolist(),
        played.finished.tolist(),
        played.moves.tolist(),
        played.choices.tolist(),
        played.winners.tolist(),
        map(",".join, zip(*(map(str, row) for row in played.scores.tolist()), strict=True)),
        strict=True,
    )
    rows = [
        f"{label},{index},{seed},{bots},{finished},{moves},{choices},"
        f"{_win_cells(winners, players)}{spare},{scores}{spare}"
        for index, seed, finished, moves, choices, winners, scores in numbers
    ]
    cells = {
        name: column
        for measure in entry.measures
        for name, column in zip(_names(measure), _measure_cells(measure, played), strict=True)
    }
    columns = [cells.get(name, [""] * len(rows)) for name in _measure_columns(plan)]
    return [*map(",".join, zip(rows, *columns, strict=True))] if columns else rows


def _measure_columns(plan: Plan) -> list[str]:
    found = (name for entry in plan.entries for each in entry.measures for name in _names(each))
    return [*dict.fromkeys(found)]


def _is_counted(measure: MeasureCounters) -> bool:
    return measure.entry.at == "deal_end" and not measure.labels


def _names(measure: MeasureCounters) -> list[str]:
    seats = [f".{seat}" for seat in range(measure.seats)] if measure.seats > 1 else [""]
    parts = (".total", ".count") if _is_counted(measure) else ("",)
    return [f"measure.{measure.name}{seat}{part}" for seat in seats for part in parts]


def _measure_cells(measure: MeasureCounters, played: Played) -> Iterator[list[str]]:
    """A column for each of `_names`. A label that several deals had is there as often."""
    for seat in counters_of(measure, played).transpose(1, 0, 2):
        if measure.labels:
            yield [_label_cell(measure.labels, tuple(counts)) for counts in seat.tolist()]
            continue
        totals, counts = ([*map(str, seat[:, part].tolist())] for part in (TOTAL, COUNT))
        if _is_counted(measure):
            yield from (totals, counts)
        else:
            yield ["" if n == "0" else total for total, n in zip(totals, counts, strict=True)]


@lru_cache(maxsize=1024)
def _label_cell(labels: tuple[str, ...], counts: tuple[int, ...]) -> str:
    had = (label for label, count in zip(labels, counts, strict=True) for _ in range(count))
    return text_cell(" ".join(had))


def encode(rows: Iterable[str]) -> bytes:
    return "\r\n".join([*rows, ""]).encode()


def text_cell(text: str) -> str:
    """`text` quoted for CSV. What a spreadsheet would run as a formula gets a `'` in front."""
    text = printable(text)
    cell = io.StringIO()
    guard = "'" if text.lstrip().startswith(_FORMULA_STARTS) else ""
    csv.writer(cell, lineterminator="", quoting=csv.QUOTE_ALL).writerow([guard + text])
    return cell.getvalue()


@lru_cache(maxsize=4096)
def _win_cells(winners: int, players: int) -> str:
    seats: Sequence[int] = [seat for seat in range(players) if winners >> seat & 1]
    shares = [f"{1 / len(seats):.10g}" if seat in seats else "0" for seat in range(players)]
    return ",".join([" ".join(map(str, seats)), *shares])


def _most_players(plan: Plan) -> int:
    return max(entry.game.players for entry in plan.entries)
