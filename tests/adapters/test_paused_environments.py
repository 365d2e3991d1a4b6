"""Both environments on games whose moves pause."""

import pickle
from random import Random

import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

from rulekit.adapters.openspiel import to_openspiel, tree
from rulekit.adapters.openspiel.recall import Moment
from rulekit.adapters.openspiel.spiel_state import SpielState
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.adapters.text import view_lines
from tests.support.games import load_text
from tests.support.pauses import KITCHEN, RIVAL_SETS

UNSEEN = "down: {per: player, seen_by: owner}", "down: {seen_by: nobody}"


@pytest.fixture(scope="module")
def kitchen():
    return to_openspiel(load_text(KITCHEN.replace(*UNSEEN)), history=12)


@pytest.fixture(scope="module")
def rivals():
    text = RIVAL_SETS.replace(*UNSEEN).replace("max_moves: 60", "max_moves: 16")
    return to_openspiel(load_text(text), history=5)


def after(spiel, moves, second="4D", third="1D"):
    hands = {"hand.0": ["1C", "2C", "3C"], "hand.1": [second, "5D"], "hand.2": [third, "2D"]}
    start = spiel.game.new(0, {"zones": hands, "rest": "down"})
    state = SpielState(spiel, tree.Node(spiel.frames, Moment(start)))
    for move in moves:
        state.apply_action(spiel.game.parse_move(move).id)
    return state


def known(state, seat):
    return (
        state.information_state_string(seat),
        state.information_state_tensor(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
    )


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_passes_pettingzoos_own_tests(rivals):
    api_test(CardEnv(rivals.game), num_cycles=40)
    seed_test(lambda: CardEnv(rivals.game), num_cycles=15)


def test_passes_openspiels_own_test(rivals):
    pyspiel.random_sim_test(rivals, num_sims=2, serialize=True, verbose=False)


def test_a_decline_looks_like_being_unable(kitchen):
    # Seat 1 may block only if it holds 1H. It is invited again after seat 2's block.
    for rest, again in (([], []), (["block 1D"], ["decline"]), (["decline", "count"], [])):
        unable = after(kitchen, ["lay 1C", *rest])
        declined = after(kitchen, ["lay 1C", "decline", *rest, *again], second="1H")
        for seat in (0, 2):
            assert known(declined, seat) == known(unable, seat)
    nobody = after(kitchen, ["lay 1C"], third="3D")
    assert known(nobody, 0) == known(after(kitchen, ["lay 1C", "decline"]), 0)


def test_a_seat_that_declines_is_not_told_whether_a_later_one_could_answer(kitchen):
    last = after(kitchen, ["lay 1C", "decline"], second="1H", third="3D")
    first = after(kitchen, ["lay 1C", "decline", "decline"], second="1H")
    assert known(last, 1) == known(first, 1)
    assert "decline" in last.information_state_string(1)


def test_picks_are_told_only_to_their_own_seat(rivals):
    one = after(rivals, ["auction 1", "dump 1C ...", "dump done"])
    other = after(rivals, ["auction 1", "dump 2C ...", "dump 3C ..."])
    assert known(one, 1) == known(other, 1) == known(after(rivals, ["auction 1"]), 1)
    assert all(a != b for a, b in zip(known(one, 0)[:2], known(other, 0)[:2], strict=True))


def test_a_stored_or_resampled_state_goes_on_alike(rivals):
    random, state, invitations = Random(4), rivals.new_initial_state(), 0
    lay = {move for move in range(rivals.game.move_count) if rivals.game.move(move).action == "lay"}
    while not state.is_terminal():
        legal = state.legal_actions()
        if state.is_chance_node():
            state.apply_action(random.choice(legal))
            continue
        question, player = state.node.moment.state.question, state.current_player()
        invitations += bool(question and question.manner == "invite")
        sample = state.resample_from_infostate(player, random.random)
        assert sample.current_player() == player and known(sample, player) == known(state, player)
        stored = pickle.loads(pickle.dumps(state.node))
        copy = SpielState(rivals, stored)
        action = random.choice([each for each in legal if each in lay] or legal)
        state.apply_action(action)
        copy.apply_action(action)
        assert [known(copy, seat) for seat in range(3)] == [known(state, seat) for seat in range(3)]
    assert invitations > 3


def test_the_longest_game_allows_for_declines_and_picks():
    text = """
    rulekit: 1
    players: 3
    ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    zones: {stock: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
    deal: {from: stock, each_player: {hand: 3}}
    answers: {object: {advice: -1}}
    phases:
      play:
        actions:
          flash:
            choose: {cards: {some: 3, from: me.hand}}
            do: [show cards, {for: n in 1..4, do: invite players to object}]
    ending: {max_moves: 5, when: size(stock) > 0}
    """
    spiel = to_openspiel(load_text(text))
    state, actions = spiel.new_initial_state(), 0
    while not state.is_terminal():
        actions += state.is_player_node()
        state.apply_action(state.legal_actions()[-1])
    assert actions == 4 * (3 + 12) + 3 <= spiel.max_game_length() < 2 * actions


def test_the_text_has_the_question_and_the_picks(rivals):
    state = after(rivals, ["auction 1", "dump 2C ..."]).node.moment.state
    assert view_lines(state.view(0))[4:6] == ["question [together 0 [0 1 2] [dump]]", "picked [2C]"]
