"""Samples that could have happened. bench/samples.py does the same over many whole games."""

import pickle
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from rulekit import RuleError
from rulekit.wasm.inference import sampler
from tests.support.frequencies import HAND, after, enumerated, ladder, misfit, outcome, small
from tests.support.games import bundled, load_text, states_of
from tests.support.pauses import KITCHEN
from tests.support.possible import JUDGES, could_happen
from tests.support.twins import with_the_same_past


def positions(view, count=40):
    samples = [view.sample(seed) for seed in range(count)]
    assert all(sample.view(view.seat) == view for sample in samples)
    return [sample.position() for sample in samples]


def test_a_seat_that_did_not_follow_suit_is_dealt_none():
    hands = [["5C", "6D", "7D"], ["9D", "10D", "JD"], ["6C", "2S", "3S"], ["7C", "8C", "9C"]]
    zones = {f"hand.{seat}": hand for seat, hand in enumerate(hands)}
    state = bundled("hearts").new(1, {"phase": "play", "zones": zones, "rest": "stock"})
    state.apply("play 5C")
    state.apply("play 9D")
    view = state.view(2)

    def clubs(draw):
        dealt = [draw(seed).position()["zones"]["hand.1"] for seed in range(60)]
        return sum(any(card.endswith("C") for card in hand) for hand in dealt)

    assert clubs(view.sample) == 0 and clubs(view.stand_in) > 15


@pytest.mark.parametrize("lazy", [False, True])
def test_openspiel_resamples_so_too(lazy):
    pytest.importorskip("pyspiel")
    from rulekit.adapters.openspiel import to_openspiel

    state, chance = to_openspiel(tells(), lazy_chance=lazy).new_initial_state(), Random(1)
    while state.is_chance_node():
        state.apply_action(chance.choice(state.chance_outcomes())[0])
    state.apply_action(state.string_to_action("count"))
    real = ranks(state.node.moment.state.position())
    samples = [state.resample_from_infostate(1, chance.random) for _ in range(10)]
    assert {sum(ranks(each.node.moment.state.position())) for each in samples} == {sum(real)}


@pytest.mark.parametrize("name", JUDGES)
def test_an_independent_check_finds_every_sample_possible(name):
    game, impossible, views = bundled(name), 0, 0
    for number, state in enumerate(states_of(game, 2, "random", 66)):
        if number % 6 == 5 and not state.over:
            view = state.view(number // 24)
            assert could_happen(name, view, state)
            assert could_happen(name, view, sample := view.sample(number))
            assert sample.view(view.seat) == view and sample.view(view.seat).history == view.history
            assert all(map(sample.holds, game.program.invariants))
            impossible += not could_happen(name, view, view.stand_in(number))
            views += 1
    assert impossible > views / 8


# Frequencies


def test_frequencies_match_exact_enumeration():
    assert len(enumerated()) == 20
    assert misfit(ladder()[1], enumerated(), outcome, 600) < 3


def test_a_chain_that_never_asks_which_card_came_first_fails_that(monkeypatch):
    monkeypatch.setattr(sampler, "_PAIRS_IN_A_SWEEP", 0)
    monkeypatch.setattr(sampler, "_REDRAWS_IN_A_SWEEP", 0)
    assert misfit(pickle.loads(pickle.dumps(ladder()[1])), enumerated(), outcome, 300) > 10


# What can be learnt from


@cache
def tells():
    high = "any(c.rank > 5 for c in me.hand)"
    return small(
        {
            "boast": {"do": {"if": high, "then": [{"say": "I have a high card"}]}},
            "count": {"do": "set told to sum(order(c.rank) for c in me.hand)"},
            "shed": {"when": high, "do": []},
            "give_up": {"last_resort": "me == players[0] and " + high},
            "seal": {"choose": {"n": "1..9"}, "do": "set me.sealed to n"},
            "hint": {"do": "set told to 1 if me.sealed > 6 else 0"},
            "note": {"do": "set me.sealed to order(me.hand[0].rank)"},
            "roll": {"do": ["pick n from 1..6", "set me.sealed to n + 3"]},
        },
        vars={
            "told": {"start": 9},
            "sealed": {"per": "player", "seen_by": "owner", "start": 0, "min": 0, "max": 9},
        },
    )


def ranks(position):
    return tuple(int(card[0]) for card in position["zones"]["hand.0"])


@pytest.mark.parametrize(
    ("hand", "moves", "test", "least"),
    [
        (["2C", "7C"], ["boast"], lambda p: max(ranks(p)) > 5, 10),
        (["2C", "3C"], ["boast"], lambda p: max(ranks(p)) <= 5, 6),
        (["2C", "7C"], ["count"], lambda p: sum(ranks(p)) == 9, 3),
        (["2C", "7C"], ["shed"], lambda p: max(ranks(p)) > 5, 10),
        (["2C", "3C"], ["give_up"], lambda p: max(ranks(p)) <= 5, 6),
        (["2C", "3C"], ["seal 8", "wait", "hint"], lambda p: p["vars"]["sealed.0"] > 6, 20),
        (["2C", "3C"], ["note"], lambda p: p["vars"]["sealed.0"] == ranks(p)[0] - 1, 12),
        (["2C", "3C"], ["roll"], lambda p: p["vars"]["sealed.0"] > 3, 25),
    ],
)
def test_samples_fit_what_was_said_counted_allowed_and_sealed(hand, moves, test, least):
    found = positions(after(tells(), hand, *moves).view(1))
    assert all(map(test, found))
    assert len({(ranks(each), each["vars"]["sealed.0"]) for each in found}) >= least


def test_what_a_deal_gave_away_counts_in_every_deal():
    holder = "first(p for p in players if any(c.rank == 8 for c in p.hand))"
    phases = {
        "deal": {
            "starts_deal": True,
            "enter": ["redeal", f"set lucky to {holder}"],
            "exits": {"dealt": {"goto": "play"}},
        },
        "play": {"actions": {"again": {"do": "goto deal"}}},
    }
    phases["deal"]["enter"][0] = {"if": "begun", "then": "redeal"}
    phases["deal"]["enter"].append("set begun to true")
    state = small(
        {}, phases=phases, vars={"lucky": {"type": "player"}, "begun": {"start": False}}
    ).new(1)
    lucky = set()
    for _ in range(12):
        lucky.add(state.view(1).vars["lucky"])
        for position in positions(state.view(1), 6):
            assert ("8C" in position["zones"]["hand.0"]) == (position["vars"]["lucky"] == 0)
        state.apply("again")
    assert lucky == {None, 0, 1}


@pytest.mark.parametrize("moves", [[], ["wait"]])
def test_invariants_hold_unless_the_position_cannot_keep_them(moves):
    low = "all(c.rank < 5 for c in players[0].hand)"
    game = small(
        {"play": {"when": low.replace("players[0]", "me"), "do": []}},
        invariants={"low": low, "bare": "not pile"},
    )
    assert all(max(ranks(p)) < 5 for p in positions(after(game, HAND, *moves).view(1)))
    broken = after(game, HAND, "play", pile=["8C"]).view(1)
    assert all(max(ranks(p)) < 5 for p in positions(broken, 10))


def test_a_history_that_cannot_be_met_is_given_up_and_the_rest_still_counts(monkeypatch):
    monkeypatch.setattr(sampler, "_REPAIR_EFFORT", 40_000)
    guess = ["pick n from 1..1000", "pick m from 1..1000", "set told to n * 1000 + m"]
    actions = {
        "roll": {"do": guess},
        "shed": {"when": "any(c.rank == 8 for c in me.hand)", "do": []},
    }
    game = small(actions, vars={"told": {"start": 0}})
    state = after(game, ["2C", "8C"], "roll")
    assert len(set(map(ranks, positions(state.view(1))))) > 10
    for move in ["wait"] * 9 + ["shed"]:
        state.apply(move)
    assert all(8 in ranks(position) for position in positions(state.view(1)))


def test_in_a_very_long_deal_only_the_last_moves_count(monkeypatch):
    monkeypatch.setattr(sampler, "WINDOW", 16)
    state, kept = after(tells(), ["2C", "7C"], "shed"), []
    for _ in range(2):
        for _ in range(30):
            state.apply("wait")
        kept.append(all(max(ranks(position)) > 5 for position in positions(state.view(1))))
    assert kept == [True, False]


def test_no_history_is_given_up_in_any_kind_of_pause():
    game, chance, paused = load_text(KITCHEN), Random(3), 0
    state = game.new(3)
    game.samplers.append(drawing := game.samplers.take())
    with suppress(RuleError):
        while state.moves_made < 36 and not state.over:
            seat = chance.choice(state.actors)
            state.apply(chance.choice(state.view(seat).moves()), seat=seat)
            view = state.view(chance.randrange(3))
            assert drawing.prepare(view.observed, view.block) and not drawing.horizon
            assert view.sample(1).view(view.seat).block == view.block
            paused += bool(view.question)
    assert paused > 20


def test_a_card_that_a_step_lists_twice_is_one_card():
    game = small(
        {
            "twice": {
                "when": "any(c.rank == 8 for c in me.hand)",
                "do": "move [stock.top, stock.top] to pile",
            }
        }
    )
    found = positions(after(game, ["2C", "8C"], "twice").view(1), 10)
    assert all(8 in ranks(position) for position in found)


def test_the_hints_on_a_hand_that_its_owner_cannot_see_are_true():
    game = bundled("hanabi")
    *_, state = states_of(game, 1, limit=12)
    view, invariants = state.view(0), game.program.invariants
    game.samplers.append(drawing := game.samplers.take())
    assert all(all(map(view.sample(seed).holds, invariants)) for seed in range(5))
    assert not drawing.horizon
    assert not all(all(map(view.stand_in(seed).holds, invariants)) for seed in range(5))


# Fairness


@pytest.mark.parametrize("name", ["hearts", "go-fish", "shiesta"])
def test_changing_unseen_cards_never_changes_a_sample(name):
    pairs = 0
    for state, seat, twin in with_the_same_past(bundled(name), 1, 28):
        assert state.view(seat).sample(5).position() == twin.view(seat).sample(5).position()
        pairs += 1
    assert pairs


def test_nothing_that_was_sampled_before_changes_a_sample():
    game = bundled("go-fish")
    *_, cold = states_of(game, 4, limit=30)
    first, stored = cold.view(1).sample(9).position(), pickle.loads(pickle.dumps(cold.view(1)))
    for warm in states_of(game, 4, limit=30):
        warm.view(1 + warm.moves_made % 2).sample(warm.moves_made)
    assert warm.view(1).sample(9).position() == stored.sample(9).position() == first
    assert warm.view(1).sample(8).position() != warm.view(1).sample(9).position()
