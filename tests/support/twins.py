"""Games with a record of what each seat may know, and leaks to plant in their views."""

from contextlib import suppress
from random import Random

from rulekit import RulekitError
from rulekit.game import State, View, ZoneView
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from rulekit.testing.twin_states import Entitlement


class Watched:
    """A game from its deal. Its twins owe nothing to any view."""

    def __init__(self, game, seed):
        self.state = game.new(seed)
        self.recall = KnowledgeBounds(self.state)

    def apply(self, move, **how):
        events = self.state.apply(move, **how)
        self.recall.follow(events, self.state)
        return events

    def twin(self, seat, seed):
        return self.state.game.new(seed, Entitlement(self.state, seat, self.recall).twin(seed))

    def at_random(self, moves):
        """Yields how many moves have been made, before each of up to `moves` random ones."""
        chance = Random(self.state.seed)
        while self.state.moves_made < moves and not self.state.over:
            yield self.state.moves_made
            self.apply(chance.choice(self.state.moves()))


def in_sight(events, state, seat):
    """All cards that the declared visibility may have shown to the seat in a move, and after it."""
    zones, cards = {zone.name: zone for zone in state.game.program.zones}, state.position()["zones"]
    seen = [cards[name] for name, zone in zones.items() if zone.viewers >> seat & 1]
    seen += [cards[name][-1:] for name, zone in zones.items() if zone.top_viewers >> seat & 1]
    for event in events:
        if event.kind == "move":
            if (zones[event.source].top_viewers | zones[event.target].top_viewers) >> seat & 1:
                seen.append(event.cards)
        elif event.kind == "show" and (event.to is None or seat in event.to):
            seen.append(event.cards)
        # A top card may have been in sight for only a part of the move.
        seen += [sorted(cards[name]) for name in peeks(state, event, seat)]
    return seen


def peeks(state, event, seat):
    """The zones that the event changes, and of which the seat sees only the top."""
    names = [getattr(event, key, None) for key in ("source", "target", "zone")]
    zones = state.game.program.zones
    return [z.name for z in zones if z.name in names and (z.top_viewers & ~z.viewers) >> seat & 1]


def with_fields(view, changed):
    """A view whose fields, samples and tensor all show the change."""
    fields = view.__getstate__() | changed
    twin = View.__new__(View)
    twin.__setstate__(fields)
    twin._vars = fields["vars"]
    return twin


def plant_in_views(monkeypatch, change):
    """`change(view, position)` gives the fields to replace in every view."""
    honest = State.view

    def leaky(state, seat):
        view = honest(state, seat)
        return with_fields(view, change(view, state.position()))

    monkeypatch.setattr(State, "view", leaky)


def every_hand(view, position):
    hands = {name: cards for name, cards in position["zones"].items() if name.startswith("hand")}
    shown = {name: ZoneView(len(cards), tuple(cards)) for name, cards in hands.items()}
    return {"zones": view.zones | shown}


def with_the_same_past(game, seed, count):
    """Yields a state, a seat, and another state of which that seat has seen just the same.

    Two cards change places after the deal, and the same moves are made in both games.
    """
    chance, position = Random(seed), game.new(seed).position()
    state, moves = game.new(seed, position), []
    while len(moves) < count and not state.over:
        moves.append(chance.choice(state.moves()))
        state.apply(moves[-1])
        if state.over or len(moves) % 7 or len(state.moves()) == 1:
            continue
        view = state.view(state.player)
        for _ in range(30):
            zones = {name: [*cards] for name, cards in position["zones"].items()}
            places = [(z, n) for z, cards in zones.items() for n in range(len(cards))]
            (one, here), (other, there) = chance.sample(places, 2)
            zones[one][here], zones[other][there] = zones[other][there], zones[one][here]
            with suppress(RulekitError):
                twin = game.new(seed, position | {"zones": zones})
                if twin.view(view.seat) != game.new(seed, position).view(view.seat):
                    continue
                for move in moves:
                    twin.apply(move)
                if twin.position() == state.position() or twin.view(view.seat) != view:
                    continue
                if twin.view(view.seat).history == view.history:
                    yield state, view.seat, twin
                    break
