"""`simulate` and `compare`, as Python calls them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from rulekit.errors import UsageError
from rulekit.game import Game, State
from rulekit.simulate.errors import Stopped
from rulekit.simulate.execution.entries import Bots, GameSpec, Name, stacked, swept
from rulekit.simulate.execution.recording import Measures
from rulekit.simulate.execution.run import RunSettings, run
from rulekit.simulate.results import Comparison, Simulation


class Keywords(TypedDict, total=False):
    games: int | None
    bots: Bots
    seed: int | None
    rotate: bool
    engine: str
    jobs: int
    cluster: str | None
    rule_sample: int
    csv: str | os.PathLike[str] | None
    progress: Callable[[int, int], object] | None
    measures: Measures
    wins_by: str | Sequence[str]
    cards: bool | str | None
    card_uses: str | Sequence[str]
    position: Mapping[str, Any] | State | None
    position_name: str | None
    reshuffle: str | int | None


def simulate(
    game: Game | Name,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    variants: Sequence[Name] | Name = (),
    **settings: Unpack[Keywords],
) -> Simulation:
    """Play many games of a loaded game, a bundled name or a path, in constant memory.

    The settings are those of the command: `games`, `bots`, `seed`, `rotate`, `engine`, `jobs`,
    `cluster`, `rule_sample`, `csv`, `measures`, `wins_by`, `cards`, `card_uses` and `reshuffle`; a
    `position`, with its `position_name` for commands; and a function `progress(played, games)`.
    The engine, the jobs and the cluster change nothing in the result but `engine` and `seconds`.

    Raises RuleFileError, UsageError, PositionError, BotError, FailedGame, WorkerError, WriteError,
    and Interrupted on Ctrl-C.
    """
    try:
        choice = GameSpec(game, players, options or {}, stacked(variants))
        return run([choice], RunSettings(**settings)).simulations[0]
    except Stopped as stop:
        if isinstance(stop.result, Comparison):
            stop.result = stop.result.simulations[0]
        raise


def compare(
    *candidates: Game | Name,
    sweep: Mapping[str, Sequence[object]] | None = None,
    labels: Sequence[str] | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    variants: Sequence[Name] | Name = (),
    **settings: Unpack[Keywords],
) -> Comparison:
    """Play each candidate on the same seeds, and contrast the others with the first.

    `sweep` gives values for options, for `players` or for a card's attribute, such as `smith.cost`,
    which also asks for the card report; each candidate is played with every combination.
    `variants` stack on all candidates, but one alone, with no sweep, is played
    without them and with them. The settings and errors are those of `simulate`.
    """
    if labels is not None and len(labels) != len(candidates):
        raise UsageError(f"there are {len(labels)} labels for {len(candidates)} games")
    choices = [
        GameSpec(
            candidate,
            players,
            options or {},
            stacked(variants),
            labels[position] if labels else None,
        )
        for position, candidate in enumerate(candidates)
    ]
    if len(choices) == 1 and variants and not sweep:
        label = " + ".join(Path(variant).stem for variant in stacked(variants))
        choices = [replace(choices[0], variants=()), replace(choices[0], label=label)]
    if choices:
        choices = list(swept(choices, sweep or {}))
    if len(choices) < 2:
        raise UsageError(
            "there is nothing to compare with: "
            "give a second game, a house rule to stack, or an option's values to sweep"
        )
    return run(choices, RunSettings(**settings), [*map(str, sweep or ())])
