"""Durak, followed move by move by a reference that shares nothing with the rule file."""

import random

import pytest

from tests.support.games import bundled
from tests.support.positions import after

RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def rank(card):
    return RANKS.index(card[:-1])


def reference(hands, stock, trump):
    """Yields each seat that has to choose, with its moves, and is sent the move that it made."""
    seats = len(hands)

    def from_seat(first):
        return [(first + n) % seats for n in range(seats)]

    def choose(seat, action, cards, *instead):
        move = yield seat, {*(f"{action} {card}" for card in cards), *instead}
        card = move.partition(" ")[2]
        hands[seat].discard(card)
        return card

    trumps = [(rank(c), seat) for seat in range(seats) for c in hands[seat] if c[-1] == trump]
    lead = min(trumps)[1] if trumps else 0
    while sum(map(bool, hands)) > 1:
        attacker, defender, *_ = (seat for seat in from_seat(lead) if hands[seat])
        side = [seat for seat in from_seat(attacker) if seat != defender]
        room, table, taking = min(6, len(hands[defender])), [], False
        card = yield from choose(attacker, "attack", hands[attacker])
        while card:
            table.append(card)
            room -= 1
            if not taking:
                covers = [
                    c
                    for c in hands[defender]
                    if (c[-1] == card[-1] and rank(c) > rank(card)) or c[-1] == trump != card[-1]
                ]
                cover = yield from choose(defender, "beat", covers, "take")
                table, taking = table + [cover] * bool(cover), not cover
            card = None
            for seat in side if room else []:
                fitting = [c for c in hands[seat] if rank(c) in map(rank, table)]
                if fitting and (card := (yield from choose(seat, "throw_in", fitting, "decline"))):
                    break
        hands[defender].update(table if taking else [])
        for seat in [*side, defender]:
            while stock and len(hands[seat]) < 6:
                hands[seat].add(stock.pop())
        lead = defender + taking
    yield None, set()


@pytest.mark.parametrize("players", [2, 3, 6])
def test_every_move_and_the_fool_are_those_of_the_reference(players):
    game, chance = bundled("durak", players).on_engine("wasm"), random.Random(players)
    for seed in range(15):
        state = game.new(seed)
        start = state.position()
        hands = [set(start["zones"][f"hand.{seat}"]) for seat in range(players)]
        stock, trump = start["zones"]["turn_up"] + start["zones"]["stock"], start["vars"]["trump"]
        assert not stock or stock[0][-1] == trump[0].upper()
        model, move = reference(hands, stock, trump[0].upper()), None
        while True:
            moves = [str(each) for each in state.moves()]
            assert (state.player, set(moves)) == model.send(move), f"seed {seed}"
            if state.over:
                break
            state.apply(move := chance.choice(moves))
        assert state.winners == [seat for seat in range(players) if not hands[seat]]


def test_in_a_sample_a_player_who_has_declined_is_not_asked_again():
    zones = {"hand.0": ["9H", "9C"], "hand.1": ["10H", "7D"], "hand.2": ["9D"]}
    start = {"phase": "attack", "vars": {"trump": "spades"}, "zones": zones, "rest": "discards"}
    state = bundled("durak").new(1, start)
    view = after(state, "attack 9H", "beat 10H", "decline").view(0)
    assert [view.sample(seed).actors for seed in range(20)] == [[2]] * 20
