"""OpenSpiel's information state tensor."""

import pickle
import textwrap

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from rulekit.adapters.openspiel import to_openspiel
from rulekit.errors import UsageError
from tests.adapters.games import advance, one_deal_of, walk
from tests.support.games import load_text

# Neither what was called nor the card that was glimpsed is in any view.
GLIMPSE = """
rulekit: 1
players: 2
ranks: [1, 2]
suits: [cups]
zones: {stock: {seen_by: nobody}}
deal: {from: stock}
phases:
  play:
    actions:
      call: {choose: {number: 1..2}}
      glimpse:
        do:
          - show stock.top to me
          - shuffle stock
ending: {max_moves: 3, score: 0}
"""


def blocks(state, seat):
    observer = make_observation(state.get_game(), INFO_STATE_OBS_TYPE)
    observer.set_from(state, seat)
    assert observer.tensor.tolist() == state.information_state_tensor(seat)
    return observer.dict


@pytest.mark.parametrize(
    "game",
    [
        lambda: pyspiel.load_game("rulekit(game=kuhn-poker,players=3)"),
        lambda: pyspiel.load_game("rulekit(game=goofspiel,options=suit_size:3)"),
        lambda: to_openspiel(load_text(GLIMPSE)),
    ],
    ids=["kuhn", "goofspiel", "glimpse"],
)
def test_the_tensor_tells_apart_just_what_the_text_does(game):
    game = game()
    pairs = {
        (state.information_state_string(seat), tuple(state.information_state_tensor(seat)))
        for state, _ in walk(game.new_initial_state())
        if not state.is_chance_node()
        for seat in range(game.num_players())
    }
    texts, tensors = map(set, zip(*pairs, strict=True))
    assert len(texts) == len(tensors) == len(pairs) > 50


def test_the_layout_is_as_documented():
    game = to_openspiel(one_deal_of("hearts"), history=3)
    start = advance(game.new_initial_state(), 0)
    action = start.legal_actions()[0]
    state, move = start.child(action), game.game.move(action)
    own, rival = blocks(state, 0), blocks(state, 1)
    assert {name: block.shape for name, block in own.items()} == {
        "views": (4, game.encoder.size),
        "moves": (4, 104),
        "cards": (4, 52),
    }
    assert own["views"][:2].tolist() == [state.observation_tensor(0), start.observation_tensor(0)]
    assert not own["views"][2:].any()
    assert np.argwhere(own["moves"]).tolist() == [[0, action]]
    faces = game.game.program.deck.faces
    assert [faces[face].text for face in np.flatnonzero(own["cards"][0])] == list(move.arguments)
    # The rival sees that some card is passed.
    assert rival["moves"][0].tolist() == [
        game.game.move(id).action == move.action for id in range(104)
    ]
    assert not rival["cards"].any()


def test_a_short_history_holds_the_latest_moves():
    short, whole = (
        blocks(advance(to_openspiel(one_deal_of("hearts"), history=n).new_initial_state(), 64), 2)
        for n in (2, 64)
    )
    assert whole["views"].any(axis=1).all()
    np.testing.assert_equal(short, {name: block[:3] for name, block in whole.items()})


@pytest.mark.parametrize("history", [4, 64])
def test_a_pickle_and_a_sample_keep_the_past(history):
    state = advance(to_openspiel(one_deal_of("hearts"), history=history).new_initial_state(), 20)
    seat, action = state.current_player(), state.legal_actions()[0]
    sample = state.resample_from_infostate(seat, lambda: 0.5)
    for twin in pickle.loads(pickle.dumps(state)), sample, pickle.loads(pickle.dumps(sample)):
        np.testing.assert_equal(blocks(twin, seat), blocks(state, seat))
        np.testing.assert_equal(blocks(twin.child(action), seat), blocks(state.child(action), seat))


def test_a_long_game_has_none_unasked_and_says_what_to_do():
    game = to_openspiel(one_deal_of("hearts"))
    assert not game.get_type().provides_information_state_tensor
    with pytest.raises(UsageError, match="history=N"):
        game.information_state_tensor_size()
    with pytest.raises(UsageError, match="number of moves"):
        to_openspiel(game.game, history="all")


def test_openspiels_agents_meet_each_information_state_of_kuhn_poker():
    env = rl_environment.Environment(to_openspiel(one_deal_of("kuhn-poker")))
    env.seed(1)
    assert env.observation_spec()["info_state"] == (264,)
    chance, met = np.random.RandomState(1), set()
    for _ in range(100):
        step = env.reset()
        while not step.last():
            seat = step.current_player()
            met.add(tuple(step.observations["info_state"][seat]))
            step = env.step([chance.choice(step.observations["legal_actions"][seat])])
    assert len(met) == 12


def test_a_seat_recalls_which_twin_it_named():
    rules = """
    rulekit: 1
    players: 1
    cards: {wolf: {copies: 2}}
    zones: {field: {seen_by: all, sorted: true}}
    deal: {from: field}
    vars: {wounds: {per: card, start: 0}}
    phases: {play: {enter: add 1 to field.top.wounds, actions: {pat: {choose: {card: field}}}}}
    ending: {max_moves: 2}
    """
    start = to_openspiel(load_text(textwrap.dedent(rules))).new_initial_state()
    while start.is_chance_node():
        start.apply_action(start.legal_actions()[0])
    one, other = map(start.child, start.legal_actions())
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_tensor(0) != other.information_state_tensor(0)
