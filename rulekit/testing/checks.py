"""What must be true of every state of every game. Any of it may raise RuleError."""

from collections.abc import Iterator
from itertools import chain

from rulekit.errors import RuleError
from rulekit.game import State, View
from rulekit.testing.findings import Finding


def broken_invariants(state: State) -> Iterator[Finding]:
    for invariant in state.game.program.invariants:
        if not state.holds(invariant):
            message = f"the invariant `{invariant.name}` does not hold"
            hint = invariant.text if invariant.described else None
            yield Finding.at("invariant", message, invariant.span, hint)


def lost_cards(state: State) -> Iterator[Finding]:
    placed = sorted(chain.from_iterable(state.snapshot().zones))
    cards = len(state.game.program.deck.cards)
    if placed != list(range(cards)):
        message = f"the zones hold {len(placed)} cards, {len(set(placed))} of the deck's {cards}"
        yield Finding.at("conservation", message, state.game.rules.span)


def leaks(state: State) -> Iterator[Finding]:
    """Leaks to the mover, and to one other seat in rotation. This is the slow check."""
    game = state.game
    onlooker = state.moves_made % game.players
    for seat in {onlooker, onlooker if state.player is None else state.player}:
        if (difference := _leak(state, seat)) is not None:
            phase = next(phase for phase in game.rules.phases if phase.name.text == state.phase)
            yield Finding.at(
                "leak",
                f"seat {seat} can learn about cards or vars that it does not see",
                phase.name.span,
                f"when only those change, {difference}",
            )


def _leak(state: State, seat: int) -> str | None:
    """How a state that should look the same to `seat` gives itself away, if it does."""
    view = state.view(seat)
    try:
        twin = view.sample(state.seed + state.moves_made)
        if seat == state.player and twin.moves() != state.moves():
            return "its legal moves change"
        seen = twin.view(seat)
    except RuleError as error:
        if seat != state.player:
            # The mover's cards were dealt at random, in ways that play may never reach.
            return None
        return f"the rules fail at {error.diagnostic.span}: {error.diagnostic.message}"
    return None if seen == view else f"its view changes in {_differences(view, seen)}"


def _differences(one: View, other: View) -> str:
    ours, theirs = one.to_json(), other.to_json()
    return ", ".join(f"`{key}`" for key in ours if ours[key] != theirs.get(key)) or "some way"
