"""The checks that every state of every game must pass. Any of them may raise RuleError."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from rulekit.errors import RuleError
from rulekit.game import Move, State, View
from rulekit.program.machine import Check
from rulekit.testing.event_leaks import event_leak_to
from rulekit.testing.findings import Finding
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from rulekit.testing.twin_states import Entitlement


def broken_invariants(state: State) -> Iterator[Finding]:
    """They need hold only between moves, and `max_moves` may cut a paused move short."""
    program = state.game.program
    cut_short = program.pauses and program.pauses.questions and state.over and not state.finished
    for invariant in () if cut_short or state.question else program.invariants:
        if not state.holds(invariant):
            yield broken_invariant(invariant)


def broken_invariant(invariant: Check) -> Finding:
    message = f"the invariant `{invariant.name}` does not hold"
    hint = invariant.text if invariant.described else None
    return Finding.at("invariant", message, invariant.span, hint)


def lost_cards(state: State) -> Iterator[Finding]:
    placed = sorted(chain.from_iterable(state.snapshot().zones))
    cards = len(state.game.program.deck.cards)
    if placed != list(range(cards)):
        message = f"the zones hold {len(placed)} cards, {len(set(placed))} of the deck's {cards}"
        yield Finding.at("conservation", message, state.game.rules.span)


def leaks(state: State, recall: KnowledgeBounds) -> Iterator[Finding]:
    """Leaks to the mover, and to one other seat in rotation. This is the slow check."""
    game = state.game
    onlooker = state.moves_made % game.players
    for seat in {onlooker, onlooker if state.player is None else state.player}:
        if (how := leak_to(seat, state, recall)) is not None:
            yield _leak(seat, state, how)


def leaks_in_events(state: State, move: Move, recall: KnowledgeBounds) -> Iterator[Finding]:
    """Leaks in what one of the other seats, in rotation, would be told of the move."""
    players = state.game.players
    seat = ((state.player or 0) + 1 + state.moves_made % max(1, players - 1)) % players
    if (how := event_leak_to(seat, state, move, recall)) is not None:
        yield _leak(seat, state, how)


def _leak(seat: int, state: State, how: str) -> Finding:
    phase = next(phase for phase in state.game.rules.phases if phase.name.text == state.phase)
    message = f"seat {seat} can learn about cards or vars that it does not see"
    return Finding.at("leak", message, phase.name.span, how)


def leak_to(seat: int, state: State, recall: KnowledgeBounds) -> str | None:
    """How the seat is told more than it may know, if it is."""
    view, allowed = state.view(seat), Entitlement(state, seat, recall)
    if excess := next(_excess(view, allowed), None):
        return excess
    seed = state.seed + state.moves_made
    ours = _told(state, view, seed)
    try:
        twin = state.game.new(seed + 1, allowed.twin(seed))
        theirs = _told(twin, twin.view(seat), seed)
    except RuleError as error:
        if seat not in state.actors:
            # The mover's cards were dealt at random, in ways that play may never reach.
            return None
        change = f"the rules fail at {error.diagnostic.span}: {error.diagnostic.message}"
    else:
        change = next((what for what in ours if ours[what] != theirs.get(what)), "")
    if change:
        return f"when only those change, {change}"
    if seat in state.actors and view.stand_in(seed).view(seat) != view:
        return "a sample of its view gives another view"
    return None


def _excess(view: View, allowed: Entitlement) -> Iterator[str]:
    for name in view.vars:
        if name not in allowed.vars:
            yield f"its view shows the var `{name}`"
    for name, zone in view.zones.items():
        most = allowed.most(name)
        for place, (card, may_see) in enumerate(zip(zone.cards, most.cards, strict=False)):
            if card not in (None, may_see):
                yield f"its view shows {card} at place {place} of `{name}`"
        for card in Counter(zone.known) - Counter(most.known):
            yield f"its view says that {card} is in `{name}`"


def _told(state: State, view: View, seed: int) -> dict[str, Any]:
    """Everything that the view's seat can observe, keyed by the message to give if it differs."""
    told: dict[str, Any] = {}
    may_move = view.seat in state.actors
    if may_move:
        told["its legal moves change"] = state.for_actor(view.seat).moves(), view.moves()
        told["its usual amounts change"] = view.usual_moves()
        told["its advice changes"] = view.advice(usual=True)
    # The result may give secrets away, once it can no longer matter.
    final = ("scores", "winners", "payoffs") if state.over else ()
    fields = view.to_json().items()
    told |= {f"its view changes in `{key}`": value for key, value in fields if key not in final}
    if state.game.program.pauses and not state.over:
        told["what it knows of the paused move changes"] = view.block
    if may_move:
        # A twin is made from a position, so it has no history.
        forgetful = View(view.game, view.seat, view.block, view.moves())
        told["its samples change"] = forgetful.sample(seed).position()
    return told
