"""Gives the entries of a plan what the caller asked them to record, and where to start."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulekit.diagnostics import did_you_mean, render
from rulekit.engine.labels import quoted
from rulekit.errors import PositionError, RuleFileError, UsageError
from rulekit.game import State
from rulekit.game.reshuffle import UNLISTED, reshuffling_seat
from rulekit.lower.probes import CardsBy, suits_matter
from rulekit.simulate.execution.plan import Entry, Start
from rulekit.simulate.execution.recording import Measures, Recording, given_measures, use_names

Names = str | Sequence[str]

log = logging.getLogger("rulekit.simulate")


def with_recording(
    entries: Sequence[Entry], measures: Measures, wins_by: Names, cards: bool | str, uses: Names
) -> tuple[Entry, ...]:
    """Checks the measures in each game. Raises UsageError or RuleFileError."""
    names, uses = ((x,) if isinstance(x, str) else tuple(x or ()) for x in (wins_by, uses))
    recording = Recording(given_measures(measures or ()), names, _cards_by(entries, cards), uses)
    entries = tuple(replace(entry, recording=recording) for entry in entries)
    warnings: dict[str, None] = {}
    for entry in entries:
        try:
            warnings |= dict.fromkeys(map(render, entry.probing[1]))
        except RuleFileError as error:
            if len(entries) > 1:
                error.add_note(f"This is in {entry.label}.")
            raise
    for warning in warnings:
        log.warning(warning)
    _check_wins_by(entries, names)
    _check_uses(entries, uses)
    return entries


def _check_wins_by(entries: Sequence[Entry], names: Sequence[str]) -> None:
    known = [measure for entry in entries for measure in entry.measures]
    for name in names:
        if not (times := {measure.entry.at for measure in known if measure.name == name}):
            hint = did_you_mean(str(name), (measure.name for measure in known))
            hint = hint or "name one of the rule file's `measures`, or one that `--measure` gives"
            raise UsageError(f"there is no measure {quoted(name)} to group the wins by; {hint}")
        if "deal_end" in times:
            raise UsageError(
                f"the wins cannot be grouped by `{name}`, which has a value for each deal: "
                "record it at `start` or `end`"
            )


def _check_uses(entries: Sequence[Entry], names: Sequence[str]) -> None:
    known = [use_names(use) for entry in entries if entry.cards for use in entry.cards.uses]
    for name in names:
        if not any(name in each for each in known):
            offered = ", ".join(dict.fromkeys(each[0] for each in known)) or "none"
            raise UsageError(f"the cards have no use called {quoted(name)}; they have: {offered}")


def _cards_by(entries: Sequence[Entry], cards: bool | str) -> CardsBy | None:
    match cards:
        case False:
            return None
        case True:
            return "face" if any(suits_matter(entry.game.program) for entry in entries) else "rank"
        case "face":
            return "face"
        case "rank":
            return "rank"
    raise UsageError(f"cards are reported by `face` or by `rank`, not by {quoted(cards)}")


def with_start(
    entries: tuple[Entry, ...],
    position: Mapping[str, Any] | State | None,
    reshuffle: object,
    name: str | None,
) -> tuple[Entry, ...]:
    """Checks the position in each game. Raises UsageError or PositionError."""
    if position is None:
        if reshuffle is not None:
            raise UsageError("there is nothing to reshuffle without a position to start from")
        return entries
    written = position.position() if isinstance(position, State) else position
    found = []
    for entry in entries:
        seat = reshuffling_seat(UNLISTED if reshuffle is None else reshuffle, entry.game.players)
        unlisted = _unlisted_cards(entry, written)
        # A copy, as plain data that workers and the JSON can take.
        start = Start(json.loads(json.dumps(written, default=_plain)), seat, name, unlisted)
        found.append(replace(entry, start=start))
    return tuple(found)


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Sequence) else int(value)


def _unlisted_cards(entry: Entry, position: Mapping[str, Any]) -> int:
    """How many cards are shuffled to lay the position out."""
    sizes = [0]

    def pick(n: int) -> int:
        sizes.append(n)
        return 0

    try:
        state = entry.game.new(0, position, chance=pick)
    except PositionError as error:
        raise PositionError(f"that is no position of {entry.label}: {error}") from None
    if state.over:
        raise UsageError(f"in that position of {entry.label}, the game is already over")
    return max(sizes)
