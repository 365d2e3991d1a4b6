"""Measures in words and figures, for the findings and for every kind of report."""

from collections.abc import Iterable, Sequence

from rulekit.simulate.results import Simulation
from rulekit.simulate.stats.outcomes import SeatGroup, groups

_TITLES = {
    "moves": "moves a game",
    "choices": "choices a move",
    "won": "games won",
    "unfinished": "unfinished games",
    "tied": "shared wins",
    "score": "mean score",
}


def title(key: str) -> str:
    if key in _TITLES:
        return _TITLES[key]
    what, kind, name = key.split(".", 2)
    return f"{what} of {name if kind == 'bot' else f'{kind} {name}'}"


def is_share(key: str) -> bool:
    return key in ("won", "unfinished", "tied") or key.startswith("wins.")


def figure(key: str, value: float | None, *, signed: bool = False, extra: int = 0) -> str:
    """A share as a percentage, and a signed one in percentage points."""
    if value is None:
        return "-"
    number = value * 100 if is_share(key) else value
    digits = extra + (1 if is_share(key) or key == "moves" else 2)
    # A small value must not be rounded to 0.
    while not signed and number and not round(number, digits) and digits < 6:
        digits += 1
    rounded = round(number, digits) or 0.0
    text = f"{rounded:{'+' if signed and rounded else ''},.{digits}f}"
    return f"{text}%" if is_share(key) and not signed else text


def digits_apart(key: str, *values: float | None, signed: bool = False) -> int:
    """How many more digits `figure` needs to show that the values differ, if it can."""
    shown = ({figure(key, value, signed=signed, extra=n) for value in values} for n in range(5))
    return next((extra for extra, texts in enumerate(shown) if len(texts) > 1), 0)


def groups_of(simulation: Simulation) -> list[SeatGroup]:
    return groups(simulation.game.players, simulation.game.program.teams, simulation.bots)


def overall_keys(simulations: Sequence[Simulation]) -> list[str]:
    """The keys of the whole-game measures, without those that do not apply to these results."""
    keys = ["moves", "choices"]
    if any(_finishes_without_winner(simulation) for simulation in simulations):
        keys.append("won")
    keys.append("unfinished")
    if any(simulation.measures["tied"].value for simulation in simulations):
        keys.append("tied")
    if any(set(simulation.scores.counts) - {0} for simulation in simulations):
        keys.append("score")
    return keys


def _finishes_without_winner(simulation: Simulation) -> bool:
    decided = round(sum(simulation.wins)) + simulation.unfinished
    return simulation.game.players == 1 or decided < simulation.games


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last
