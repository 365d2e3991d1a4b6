"""The results in plain sentences. Only a significant difference is reported as one."""

from collections.abc import Iterator, Mapping, Sequence

from rulekit.simulate.estimates import Estimate
from rulekit.simulate.output import recorded_findings
from rulekit.simulate.output.wording import (
    counted,
    digits_apart,
    figure,
    groups_of,
    listed,
    overall_keys,
)
from rulekit.simulate.results import Simulation
from rulekit.simulate.stats.intervals import FEWEST_FOR_VARIANCE
from rulekit.simulate.stats.outcomes import SeatGroup, rivals

# For each measure, the words for it when it is unchanged, when it rises and when it falls.
_TOPICS = {
    "moves": ("length", "makes games longer", "makes games shorter"),
    "choices": ("choices a move", "offers more choices a move", "offers fewer choices a move"),
    "won": ("games won", "lets more games be won", "lets fewer games be won"),
    "unfinished": (
        "unfinished games",
        "leaves more games unfinished",
        "leaves fewer games unfinished",
    ),
    "tied": ("shared wins", "brings more shared wins", "brings fewer shared wins"),
    "score": ("scores", "raises the mean score", "lowers the mean score"),
}


def of_game(
    simulation: Simulation, uneven: Sequence[SeatGroup], apart: Sequence[SeatGroup]
) -> tuple[str, ...]:
    """Is it fair, does skill matter, and how long does it take?

    The groups that stand out are `uneven` in their share of the wins, or `apart` in their score.
    """
    if not simulation.games:
        return ("No game was played to its end.",)
    asked = recorded_findings.of_game(simulation)
    return (*_balance(simulation, uneven, apart), *_length(simulation), *asked)


def _balance(
    simulation: Simulation, uneven: Sequence[SeatGroup], apart: Sequence[SeatGroup]
) -> Iterator[str]:
    won = simulation.measures["won"].value
    if not won:
        yield "No game was won."
        return
    if "won" in overall_keys([simulation]):
        yield f"{figure('won', won)} of the games are won."
    everyone = rivals(groups_of(simulation))
    bots = [group for group in everyone if group.kind == "bot"]
    sides = [group for group in everyone if group.kind != "bot"]
    if bots:
        yield _standing(simulation, bots, uneven, apart)
    if bots and not simulation.rotated:
        yield "The bots kept their seats, so a better bot cannot be told from a better seat."
    elif sides:
        sentence = _standing(simulation, sides, uneven, apart)
        # A great difference in skill hides one between seats.
        yield f"Among these bots, {sentence[0].lower()}{sentence[1:]}" if bots else sentence


def _standing(
    simulation: Simulation,
    groups: Sequence[SeatGroup],
    uneven: Sequence[SeatGroup],
    apart: Sequence[SeatGroup],
) -> str:
    """Who is ahead in the wins, and in the scores if any stand out."""
    mean = simulation.measures["score"].value or 0
    scores = {g: simulation.measures[g.score].value or 0 for g in groups if g in apart}
    if not scores:
        return _shares(simulation, groups, uneven)
    best = min if simulation.game.program.ending.winner == "lowest" else max
    first = best(scores, key=scores.__getitem__)
    extra = digits_apart("score", scores[first], mean)
    scored = (
        f"{_subject(first)} scores {'more' if scores[first] > mean else 'less'} than average: "
        f"{figure('score', scores[first], extra=extra)} a game, "
        f"against {figure('score', mean, extra=extra)}."
    )
    if any(group in uneven for group in groups):
        return f"{_shares(simulation, groups, uneven)} {scored}"
    return f"{scored} The {first.kind}s' shares of the wins differ only within noise."


def _shares(
    simulation: Simulation, groups: Sequence[SeatGroup], uneven: Sequence[SeatGroup]
) -> str:
    shares = {group: simulation.measures[group.wins] for group in groups}
    edges = {group: (shares[group].value or 0) - group.even for group in groups if group in uneven}
    if not edges:
        hidden = max((share.high or 1) - group.even for group, share in shares.items())
        return (
            f"No {groups[0].kind} has an edge that stands out from noise; one of up to "
            f"{figure('won', hidden).rstrip('%')} points in the share of the wins could be missed."
        )
    best, worst = max(edges, key=edges.__getitem__), min(edges, key=edges.__getitem__)
    first = best if edges[best] > 0 else worst
    sentence = (
        f"{_subject(first)} is {'ahead' if edges[first] > 0 else 'behind'}: it takes "
        f"{figure('won', shares[first].value)} of the wins, "
        f"where {first.even * 100:.3g}% would be even"
    )
    if len(groups) > 2 and edges[best] > 0 > edges[worst]:
        sentence += f"; {worst.label} does worst, with {figure('won', shares[worst].value)}"
    return sentence + "."


def _subject(group: SeatGroup) -> str:
    return f"The {group.name} bot" if group.kind == "bot" else group.label.capitalize()


def _length(simulation: Simulation) -> Iterator[str]:
    lengths = simulation.lengths
    low, high = lengths.percentile(5), lengths.percentile(95)
    mean = f"A game takes {figure('moves', simulation.mean_moves)} moves on average"
    if len(lengths.counts) == 1:
        yield f"Every game took {counted(low or 0, 'move')}."
    elif simulation.games < FEWEST_FOR_VARIANCE or low == high:
        yield f"{mean}."
    else:
        yield f"{mean}, and nine in ten take from {low:,} to {high:,}."
    if simulation.unfinished:
        yield (
            f"{counted(simulation.unfinished, 'game')} "
            f"({figure('unfinished', simulation.measures['unfinished'].value)}) "
            f"{'was' if simulation.unfinished == 1 else 'were'} stopped unfinished at "
            f"{counted(simulation.game.program.ending.max_moves, 'move')}."
        )


def of_contrast(
    baseline: Simulation,
    other: Simulation,
    differences: Mapping[str, Estimate],
    clear: Sequence[str],
    changed: int,
) -> str:
    """What changed, and what is within noise."""
    opening = f"Compared with {baseline.label}, {other.label}"
    games = counted(other.games, "game")
    if not other.games:
        return f"No game of {other.label} was played to its end."
    if not changed and not clear:
        return (
            f"{opening} makes no difference: in {games}, "
            "the same seed always gave the same length, winners and scores."
        )
    changes, quiet = _changes(baseline, other, differences, clear)
    if not changes:
        sentence = f"{opening} changes nothing that stands out from noise in {games}."
    elif quiet:
        sentence = (
            f"{opening} {listed(changes)}. Any change in {listed(quiet, 'or')} is within noise."
        )
    else:
        sentence = f"{opening} {listed(changes)}."
    if other.games < FEWEST_FOR_VARIANCE:
        sentence += f" Lengths and scores are not judged on fewer than {FEWEST_FOR_VARIANCE} games."
    return sentence


def _changes(
    baseline: Simulation,
    other: Simulation,
    differences: Mapping[str, Estimate],
    clear: Sequence[str],
) -> tuple[list[str], list[str]]:
    """A phrase for each topic that changed, and the names of those that did not."""

    def told(key: str, rise: str, fall: str) -> str:
        before, after = baseline.measures[key].value, other.measures[key].value
        extra, unit = digits_apart(key, before, after), " moves" if key == "moves" else ""
        figures = f"from {figure(key, before, extra=extra)} to {figure(key, after, extra=extra)}"
        return f"{rise if (differences[key].value or 0) > 0 else fall} ({figures}{unit})"

    changes, quiet = [], []
    for key in overall_keys([baseline, other]):
        if key in clear:
            changes.append(told(key, *_TOPICS[key][1:]))
        elif key == "score" and any(name.startswith("score.") for name in clear):
            changes.append("shifts the scores between the players")
        elif differences[key].low is not None:
            quiet.append(_TOPICS[key][0])
    judged = [
        group
        for group in rivals(groups_of(other))
        if group.wins in differences and differences[group.wins].value is not None
    ]
    for kind in dict.fromkeys(group.kind for group in judged):
        moved = [group for group in judged if group.kind == kind and group.wins in clear]
        if not moved:
            quiet.append(f"the {kind}s' shares of the wins")
            continue
        # One group's gain is the others' loss, so only the largest change is reported.
        most = max(moved, key=lambda group: round(abs(differences[group.wins].value or 0), 12))
        gives = f"gives {most.label}"
        changes.append(told(most.wins, f"{gives} more of the wins", f"{gives} fewer of the wins"))
    more, unmoved = recorded_findings.changes(baseline, other, differences, clear)
    return changes + more, quiet + unmoved
