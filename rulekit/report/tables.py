"""The tables and notes of a report, as text that the terminal and the page both lay out."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from rulekit.simulate import Contrast, Estimate, Simulation
from rulekit.simulate.output.wording import (
    counted,
    digits_apart,
    figure,
    groups_of,
    listed,
    overall_keys,
    title,
)
from rulekit.simulate.stats.outcomes import SeatGroup
from rulekit.wasm import POLICIES

NOTABLE = {"shortest": "The shortest", "longest": "The longest", "unfinished": "An unfinished one"}


@dataclass(frozen=True, slots=True)
class ReportRow:
    """`bar` is a fraction to draw beside the row, and `kind` and `about` explain its name.

    `whisker` is a difference to draw, in parts of the room that there is on either side of 0.
    """

    cells: tuple[str, ...]
    strong: bool = False
    bar: float | None = None
    kind: str | None = None
    about: str | None = None
    whisker: Estimate | None = None


@dataclass(frozen=True, slots=True)
class ReportTable:
    """The first column names the row, and the others are figures.

    Where room is short, only so many rows at each of its `ends` need be shown.
    """

    headers: tuple[str, ...]
    rows: tuple[ReportRow, ...]
    note: str | None = None
    ends: int | None = None

    def brief(self) -> "ReportTable":
        if not (ends := self.ends):
            return self
        gap = (f"… {len(self.rows) - 2 * ends} more", *[""] * (len(self.headers) - 1))
        return replace(self, rows=(*self.rows[:ends], ReportRow(gap), *self.rows[-ends:]))


def with_interval(key: str, estimate: Estimate, *, signed: bool = False) -> tuple[str, str]:
    """The value and its interval, with enough digits to tell the ends apart."""
    extra = digits_apart(key, estimate.low, estimate.high, signed=signed)
    value, low, high = (figure(key, x, signed=signed, extra=extra) for x in astuple(estimate))
    return value, "too few games" if estimate.low is None else f"{low.rstrip('%')} to {high}"


def _telling_groups(simulation: Simulation) -> list[SeatGroup]:
    """Seats are left out if there is only one, or if partners always fared alike."""
    groups = groups_of(simulation)
    seats = [group for group in groups if group.kind == "seat"]
    fared = [(simulation.measures[seat.wins], simulation.measures[seat.score]) for seat in seats]
    teams = [group for group in groups if group.kind == "team"]
    alike = teams and all(len({fared[seat] for seat in team.seats}) == 1 for team in teams)
    return groups[len(seats) :] if alike or len(seats) == 1 else groups


def group_tables(simulation: Simulation) -> dict[str, ReportTable]:
    """Wins and scores by seat, by team and by bot, as far as there are any."""
    scored = "score" in overall_keys([simulation])
    rows: dict[str, list[ReportRow]] = {}
    for group in _telling_groups(simulation):
        cells = [group.long_label]
        for key in (group.wins, group.score) if scored else (group.wins,):
            cells += with_interval(key, simulation.measures[key])
        rows.setdefault(group.kind, []).append(ReportRow(tuple(cells)))
    headers = ("share of wins", "95% interval", *(("mean score", "95% interval") if scored else ()))
    return {
        kind: ReportTable((f"by {kind}", *headers), tuple(found)) for kind, found in rows.items()
    }


def overall_table(simulation: Simulation) -> ReportTable:
    rows = (
        ReportRow((title(key), *with_interval(key, simulation.measures[key])))
        for key in overall_keys([simulation])
    )
    least, median, most = (simulation.lengths.percentile(percent) for percent in (0, 50, 100))
    note = f"Moves: least {least:,}, median {median:,}, most {most:,}." if least != most else None
    return ReportTable(("whole games", "value", "95% interval"), tuple(rows), note)


def overview_table(simulations: Sequence[Simulation]) -> ReportTable:
    keys = overall_keys(simulations)
    rows = (
        ReportRow(
            (each.label, *(figure(key, each.measures[key].value) for key in keys), _spread(each))
        )
        for each in simulations
    )
    return ReportTable(("game", *map(title, keys), "wins, worst to best seat"), tuple(rows))


def _spread(simulation: Simulation) -> str:
    if len(simulation.wins) == 1 or not (won := sum(simulation.wins)):
        return "-"
    worst, best = (figure("won", pick(simulation.wins) / won) for pick in (min, max))
    return f"{worst.rstrip('%')} to {best}"


def contrast_keys(baseline: Simulation, other: Simulation, contrast: Contrast) -> list[str]:
    """The measures to show. A seat's score is shown only if the mean score did not change."""
    groups = _telling_groups(other)
    keys = overall_keys([baseline, other]) + [group.wins for group in groups]
    news = [group for group in groups if group.kind == "bot" or "score" not in contrast.clear]
    keys += [group.score for group in news if group.score in contrast.clear]
    return [key for key in keys if key in contrast.differences]


def contrast_table(baseline: Simulation, other: Simulation, contrast: Contrast) -> ReportTable:
    rows = []
    for key in contrast_keys(baseline, other, contrast):
        mark = "*" if key in contrast.clear else ""
        cells = (
            title(key) + mark,
            *(figure(key, each.measures[key].value) for each in (baseline, other)),
            *with_interval(key, contrast.differences[key], signed=True),
        )
        rows.append(ReportRow(cells, strong=key in contrast.clear))
    return ReportTable(("", baseline.label, other.label, "change", "95% interval"), tuple(rows))


def rules_table(simulation: Simulation) -> ReportTable | None:
    sample = simulation.rule_sample
    if not sample:
        return None
    rows = (
        ReportRow(
            (
                rule.name,
                _rate(rule.times, sample),
                figure("won", rule.games / sample),
            ),
            strong=not rule.times,
            bar=rule.games / sample,
            kind=rule.kind,
            about=rule.about,
        )
        for rule in sorted(simulation.rules, key=lambda rule: rule.kind)
    )
    return ReportTable(("rule", "times a game", "in games"), tuple(rows), _sample_note(sample))


def compared_rules_table(simulations: Sequence[Simulation]) -> ReportTable | None:
    """How often each rule fires in a game of each. Those that the baseline lacks are bold."""
    sample = simulations[0].rule_sample
    if not sample:
        return None
    rules = [{(rule.kind, rule.name): rule for rule in each.rules} for each in simulations]
    latest = {key: rule for found in rules for key, rule in found.items()}
    rows = (
        ReportRow(
            (key[1], *(_rate(at[key].times, sample) if key in at else "-" for at in rules)),
            strong=key not in rules[0],
            kind=key[0],
            about=latest[key].about,
        )
        for key in sorted(latest, key=lambda key: key[0])
    )
    headers = ("times a game", *(each.label for each in simulations))
    return ReportTable(headers, tuple(rows), _sample_note(sample))


def heading(simulations: Sequence[Simulation]) -> str:
    baseline, *others = simulations
    names = list(dict.fromkeys(each.game.name for each in simulations))
    if not others:
        return names[0]
    if len(others) > 1:
        return f"{names[0]}, {len(simulations)} ways"
    if len(names) == 2 and names[1].startswith(names[0]):
        return f"{names[1]}: what changes?"
    if len(names) == 2:
        return f"{names[0]} or {names[1]}?"
    return f"{names[0]}: {baseline.label} or {others[0].label}?"


def facts(simulations: Sequence[Simulation]) -> list[str]:
    """What was played, in a few words each."""
    first = simulations[0]
    games = counted(first.games, "game") + (" each" if len(simulations) > 1 else "")
    if first.games < first.requested:
        games += f" (stopped short of {first.requested:,})"
    players = sorted({each.game.players for each in simulations})
    bots = f"{first.bots[0]} bots" if len(set(first.bots)) == 1 else ", ".join(first.bots)
    return [
        games,
        f"{listed(map(str, players), 'or')} player{'s' * (players != [1])}",
        bots,
        *(["seats rotated"] if first.rotated else []),
        *_start(first),
        f"seed {first.seed}",
    ]


def _start(simulation: Simulation) -> list[str]:
    if not (start := simulation.start):
        return []
    shuffled = f"all that seat {start.reshuffle} has not seen is reshuffled"
    if isinstance(start.reshuffle, str):
        shuffled = f"{start.unlisted} unlisted cards reshuffled"
        shuffled = shuffled if start.unlisted else "the cards lie alike in every game"
    return [f'from "{start.name}"' if start.name else "from a position", shuffled]


def engine_note(simulations: Sequence[Simulation]) -> str:
    first = simulations[0]
    moves, seconds = (
        sum(each.moves for each in simulations),
        sum(each.seconds for each in simulations),
    )
    where = "by the wasm engine" if first.engine == "wasm" else "by the Python engine"
    note = f"{counted(moves, 'move')} played {where} in {seconds:,.2f} s"
    note += f", {moves / seconds:,.0f} a second." if seconds else "."
    if thinkers := [bot for bot in dict.fromkeys(first.bots) if bot not in POLICIES]:
        note += f" Games with {listed(thinkers)} are stepped in Python, move by move."
        if any(bot.startswith("search:") and bot.endswith("s") for bot in thinkers):
            note += " A bot that thinks for a set time does not repeat its games from their seeds."
    return note


CHANGE_NOTE = (
    "* Stands out from noise, allowing for how many measures were compared. "
    "Changes in percentages are in points."
)


def _rate(times: int, games: int) -> str:
    return figure("times", times / games) if times else "never"


def _sample_note(sample: int) -> str:
    return (
        f"Counted in the first {counted(sample, 'game')}. "
        "A row fires whenever it decides its rule, also for a move that is not played."
    )
