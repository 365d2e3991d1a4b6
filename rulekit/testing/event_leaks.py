"""Looks for secrets in what one seat is told of a move: in its arguments and the effects named.

It goes by other games that look the same to the seat, never by the checker's proof.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rulekit.engine.events import Acted, CardChanged, Changed, Event, Flipped, Moved
from rulekit.errors import RuleError
from rulekit.game import Move, State
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from rulekit.testing.twin_states import Entitlement

# How many other moves are tried, for one that looks the same.
_TRIES = 4


class Outcome(NamedTuple):
    """A move's events, those that one seat is `told`, and the state after it."""

    events: Sequence[Event]
    told: Sequence[Event]
    after: State


def outcome_of(move: Move, state: State, seat: int) -> Outcome:
    """Chance goes the same way in every game. Raises RuleError."""
    after = state.copy()
    events = after.apply(move, lambda n: n * 7 // 11)
    return Outcome([*events], events.seen_by(seat), after)


def event_leak_to(seat: int, state: State, move: Move, recall: KnowledgeBounds) -> str | None:
    """How the move would tell the seat more than it may know, if so. It leaves `state` alone.

    It plays the move once, and a few others only if an argument or an effect is suspect.
    """
    # A twin's cards were dealt at random, in ways that play may never reach.
    with suppress(RuleError):
        real = outcome_of(move, state, seat)
        leak = _in_an_argument(seat, state, move, real)
        return leak or _in_an_effect(seat, state, move, real, recall)
    return None


def _in_an_argument(seat: int, state: State, move: Move, real: Outcome) -> str | None:
    """It spells out something unseen, and so does another argument in its place."""
    # An answer may need the argument.
    if seat == state.player or any(event.kind == "ask" for event in real.events):
        return None
    told, unseen = _told_arguments(move, real), _unseen(real)
    for index, name in _undeclared(state, move):
        others = (other for other in state.moves() if _differs_only_at(index, other, move))
        for other in islice(others, _TRIES if told.get(index) in unseen else 0):
            there = outcome_of(other, state, seat)
            spelt = other.arguments[index] in _unseen(there) - unseen
            if spelt and _plain(there.told[1:]) == _plain(real.told[1:]):
                return (
                    f"it is told `{name}` in `{move}`, which gives away a hidden card or var: "
                    "say who may hear it, with `seen_by`"
                )
    return None


def _told_arguments(move: Move, outcome: Outcome) -> dict[int, str]:
    first = next(iter(outcome.told), None)
    told = first.arguments if isinstance(first, Acted) and first.action == move.action else ()
    return {
        n: ours for n, (ours, text) in enumerate(zip(move.arguments, told, strict=False)) if text
    }


def _differs_only_at(index: int, one: Move, other: Move) -> bool:
    pairs = zip(one.arguments, other.arguments, strict=False)
    return one.action == other.action and [n for n, (a, b) in enumerate(pairs) if a != b] == [index]


def _undeclared(state: State, move: Move) -> Iterator[tuple[int, str]]:
    """The parameters that choose no card and have no `seen_by`, with their indexes."""
    game = state.game
    written = (*(a for phase in game.rules.phases for a in phase.actions), *game.rules.answers)
    declared = {entry.value.span for action in written for entry in action.choose if entry.seen_by}
    for index, parameter in enumerate(game.tables.moves.actions[move.id].parameters):
        if parameter.mode == "value" and parameter.span not in declared:
            yield index, parameter.name


def _unseen(outcome: Outcome) -> set[str]:
    """The values that are set out of the seat's sight, and the ranks and suits that move so."""
    deck = outcome.after.game.program.deck

    def words(events: Sequence[Event]) -> set[str]:
        values = (event.value for event in events if isinstance(event, Changed | CardChanged))
        found = {value if isinstance(value, str) else json.dumps(value) for value in values}
        cards = {x for event in events if isinstance(event, Moved | Flipped) for x in event.cards}
        for face in (face for face in deck.faces if face.text in cards):
            found.add(deck.ranks[face.rank])
            found.update(suit.name for n, suit in enumerate(deck.suits) if n == face.suit)
        return found

    return words(outcome.events) - words(outcome.told)


def _in_an_effect(
    seat: int, state: State, move: Move, real: Outcome, recall: KnowledgeBounds
) -> str | None:
    """In a twin game the seat sees the same things happen, but does not hear of the effect."""
    # The twin of a paused move may differ in what the seat saw before the pause.
    if not (named := _effects(real)) or state.question or may_glimpse(real, seat):
        return None
    seed = state.seed + state.moves_made
    twin = state.game.new(seed + 1, Entitlement(state, seat, recall).twin(seed))
    for there in alike(twin, move, real, seat) if twin.player == state.player else ():
        for name in named - _effects(there):
            if there.after.view(seat).block == real.after.view(seat).block:
                return f"it hears of the effect `{name}` in `{move}`, but not if only those change"
    return None


def _effects(outcome: Outcome) -> Counter[str]:
    return Counter(event.name for event in outcome.told if event.kind == "effect")


def alike(twin: State, move: Move, real: Outcome, seat: int) -> Iterator[Outcome]:
    """Outcomes of the twin's moves that look like the real one, but for effects and values."""
    told = _told_arguments(move, real).items()
    others = (
        other
        for other in twin.moves()
        if other.action == move.action and told <= dict(enumerate(other.arguments)).items()
    )
    for other in islice(others, _TRIES):
        there = outcome_of(other, twin, seat)
        if _plain(there.told) == _plain(real.told):
            yield there


def may_glimpse(outcome: Outcome, seat: int) -> bool:
    """Whether the seat may have seen what no event names.

    That is a card that was dealt or lay on top for a time, or a var that a card kept as it came.
    """
    program = outcome.after.game.program
    vars_, glimpsed = program.card_vars, set[str]()
    kept = [n for n, column in enumerate(vars_.columns) if n >= vars_.public and column.family.keep]
    for number, zone in enumerate(program.zones):
        sees_top_only = (zone.top_viewers & ~zone.viewers) >> seat & 1
        if sees_top_only or (kept and kept[0] < vars_.seen[number][seat]):
            glimpsed.add(zone.name)
    return any(
        event.kind == "deal"
        or any(getattr(event, key, None) in glimpsed for key in ("source", "target", "zone"))
        for event in outcome.events
    )


def _plain(told: Iterable[Event]) -> list[Event]:
    """Without effects, and without the values in `say` text."""
    return [
        replace(event, parts=(*(x for x in event.parts if isinstance(x, str)),))
        if event.kind == "say"
        else event
        for event in told
        if event.kind != "effect"
    ]
