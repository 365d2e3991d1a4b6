"""The CSV file: a row for each game."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rulekit.diagnostics import printable
from rulekit.simulate.execution.plan import Entry, Plan
from rulekit.simulate.stats.measures import Played

_FORMULA_STARTS = ("=", "+", "-", "@")


def header(plan: Plan) -> bytes:
    seats = range(_most_players(plan))
    names = ["game", "index", "seed", "bots", "finished", "moves", "choices", "winners"]
    names += [f"{column}_{seat}" for column in ("win", "score") for seat in seats]
    return encode([",".join(names)])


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
    return [
        f"{label},{index},{seed},{bots},{finished},{moves},{choices},"
        f"{_win_cells(winners, players)}{spare},{scores}{spare}"
        for index, seed, finished, moves, choices, winners, scores in numbers
    ]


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
