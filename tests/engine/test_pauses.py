"""Moves that pause: against a model, and the promises about secrets, order and resuming."""

import json
import pickle
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import rulekit
from rulekit import IllegalMove, PositionError
from tests.support.agreement import engines, play_many
from tests.support.games import load_data
from tests.support.random_pauses import Model

GAME = Path(__file__).parent / "pausing.yaml"


@pytest.fixture(scope="module")
def game():
    return rulekit.load(GAME)


def answer_at_random(state, chance, manner, able, name, most):
    """Has the seats answer in any order, until the question must close. Gives their choices."""
    chosen, left = {}, list(able)
    while left:
        assert sorted(state.actors) == sorted(left)
        seat = left.pop(chance.randrange(len(left)))
        offered = [f"{name} {n}" for n in range(most + 1)] + ["decline"] * (manner == "invite")
        assert [str(move) for move in state.view(seat).moves()] == offered
        number = chance.choice([len(offered) - 1, chance.randrange(len(offered))])
        state.apply(offered[number], seat=seat)
        chosen |= {seat: number} if number <= most else {}
        first = next((seat for seat in able if seat in left or seat in chosen), None)
        if manner == "invite" and first in chosen:
            break
    return chosen


@pytest.mark.parametrize("seed", range(12))
def test_random_questions_mean_what_a_direct_model_says(seed):
    chance = Random(seed)
    model = Model.random(chance)
    state = engines(model.game())[seed % 2].new(0)
    for _ in range(4):
        n, chosen = chance.randrange(4), None
        state.apply(f"go {n}")
        move = model.move(n)
        try:
            while True:
                question = move.send(chosen)
                assert state.view(0).vars["trace"] == model.trace
                chosen = answer_at_random(state, chance, *question)
        except StopIteration:
            assert (state.question, state.player) == (None, model.mover)
            assert state.view(0).vars["trace"] == model.trace


def states(game, seeds=range(6)):
    for seed in seeds:
        state, chance = game.new(seed), Random(seed)
        while not state.over:
            yield state.copy()
            seat = chance.choice(state.actors)
            state.apply(chance.choice(state.view(seat).moves()), seat=seat)


def test_the_engines_agree(game):
    assert play_many(game, 250, counting=True) >= 250


def test_the_order_of_answers_given_together_never_changes_a_game(game):
    tried, chance = 0, Random(0)
    for state in states(game, range(3)):
        if not (state.question and state.question.manner == "together" and len(state.actors) > 1):
            continue
        moves = {seat: chance.choice(state.view(seat).moves()) for seat in state.actors}
        outcomes = []
        for order in permutations(moves):
            twin = state.copy()
            for seat in order:
                others = [twin.view(other) for other in range(game.players) if other != seat]
                events = twin.apply(moves[seat], seat=seat)
                if seat != order[-1]:
                    assert others == [twin.view(view.seat) for view in others]
                    assert not any(events.seen_by(view.seat) for view in others)
            outcomes.append((twin.snapshot(), [e for e in events if e.kind != "choose"]))
        assert all(outcome == outcomes[0] for outcome in outcomes)
        tried += 1
    assert tried > 20


def seen_by_the_mover(game, hands, patient):
    """Seat 0 lays the 1C and all decline. Gives its events, and each view that differs."""
    zones = {"hand.0": ["1C", "2C"], "hand.1": hands[:2], "hand.2": hands[2:]}
    state = game.new(1, {"phase": "play", "zones": zones})
    if patient:
        state.be_patient()
    move, events, views, declines = "lay 1C", [], [], -1
    while move:
        events += state.apply(move).seen_by(0)
        views += [state.view(0)] * (state.view(0) not in views)
        move, declines = state.question and "decline", declines + 1
    return declines, (events, views if patient else views[-1])


@pytest.mark.parametrize("patient", [False, True])
def test_a_decline_cannot_be_told_from_being_unable(game, patient):
    chance, cards = Random(0), ["1D", "1H", "2D", "3C", "3D", "4H", "5C"]
    for each in engines(game):
        runs = [seen_by_the_mover(each, chance.sample(cards, 4), patient) for _ in range(15)]
        assert {declines for declines, _ in runs} == ({2} if patient else {0, 1, 2})
        assert all(seen == runs[0][1] for _, seen in runs)


def test_an_open_invitation_does_not_show_who_can_answer(game):
    for each in engines(game):
        views = []
        for hands in (["1D"], ["3D"]), (["3D"], ["1D"]), (["1D"], ["1H"]):
            zones = {"hand.0": ["1C"], "hand.1": hands[0], "hand.2": hands[1]}
            state = each.new(1, {"phase": "play", "zones": zones})
            state.apply("lay 1C")
            views.append(state.view(0))
        state.apply("decline")
        assert state.view(0) == views[0]
        assert views[0] == views[1] == views[2]
        assert views[0].to_json() == views[1].to_json() == views[2].to_json()
        assert views[0].actors == [1, 2]


def test_positions_pickles_and_samples_work_in_the_middle_of_a_move(game):
    paused = [s for s in states(game) if s.question or s.view(s.player).picked]
    assert {s.question and s.question.manner for s in paused} == {None, "ask", "together", "invite"}
    for number, state in enumerate(paused[::3]):
        resumed = game.new(state.seed, json.loads(json.dumps(state.position())))
        assert resumed.position() == state.position()
        assert (resumed.actors, resumed.moves()) == (state.actors, state.moves())
        assert pickle.loads(pickle.dumps(state)).snapshot() == state.snapshot()
        view = state.view(number % game.players)
        assert resumed.view(view.seat) == pickle.loads(pickle.dumps(view)) == view
        sample = view.sample(number)
        assert sample.view(view.seat) == view
        while not sample.over:
            sample.apply(sample.moves()[0])


def test_a_paused_position_of_version_1_still_opens(game):
    sample = GAME.parents[1] / "formats" / "position-1-paused.json"
    state = game.new(1, json.loads(sample.read_text(encoding="utf-8")))
    assert (state.question.players, state.actors) == ((1, 2), [1])
    # Seat 2 had already answered.
    state.apply("decline")
    assert (state.position()["zones"]["pile"], state.question.players) == (["1C", "1H"], (0, 1))


def test_a_seat_that_is_not_asked_cannot_answer(game):
    state = game.new(1, {"phase": "play", "zones": {"hand.1": ["1D"], "hand.2": ["2D"]}})
    state.apply("collect")
    with pytest.raises(IllegalMove, match="turn"):
        state.apply("pay 2D", seat=2)


def test_a_pause_that_does_not_fit_the_game_is_refused(game):
    position = next(state for state in states(game) if state.question).position()
    pause = position["pause"]
    for cells in ({"question": 99}, {"no such cell": 1}, {"stage": 0}):
        with pytest.raises(PositionError) as raised:
            game.new(1, position | {"pause": pause | {"cells": pause["cells"] | cells}})
        assert raised.value.path[0] == "pause"


KEPT_CARDS = {
    "shuffled away": ["move card to stock", "shuffle stock"],
    "dealt out": ["move card to stock", "shuffle stock", "deal 1 from stock to me.hand"],
    "a selection": ["let card_2 = [c for c in me.hand if c.rank > 2]"],
    "a secret choice among open cards": ["let card_2 = pile[order(max(me.hand).rank) % 2]"],
}


@pytest.mark.parametrize("name", KEPT_CARDS)
def test_a_card_that_a_paused_move_keeps_gives_nothing_away(name):
    steps = [*KEPT_CARDS[name], "ask next to nod"]
    last = "move card_2 to pile" if "card_2" in steps[0] else "move card to pile"
    rules = {
        "rulekit": 1,
        "players": 2,
        "ranks": [1, 2, 3, 4, 5, 6, 7, 8],
        "zones": {"stock": {"seen_by": "nobody"}, "pile": {"seen_by": "all"}}
        | {"hand": {"per": "player", "seen_by": "owner"}},
        "deal": {"from": "stock"},
        "answers": {"nod": {}},
        "phases": {"main": {"actions": {"go": {"choose": {"card": "pile"}, "do": [*steps, last]}}}},
        "ending": {"max_moves": 9},
    }
    for game in engines(load_data(rules)):
        views = []
        for seed, hand in enumerate([["1", "2"], ["1", "5"], ["3", "4"]] * 3):
            state = game.new(seed, {"zones": {"pile": ["7", "8"], "hand.0": hand}})
            state.apply("go 7")
            views.append(state.view(1))
            assert views[-1].sample(seed).view(1) == views[-1]
        assert all(view == views[0] for view in views)
