import copy
import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import expected_game_score, generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

import rulekit
from rulekit.adapters.openspiel import to_openspiel
from rulekit.errors import IllegalMove, RuleFileError, UsageError
from tests.adapters.games import advance, capped, one_deal_of, walk
from tests.support.games import GAMES

FORMATS = Path(__file__).parent.parent / "formats"


def information_states(game):
    states = (state for state, _ in walk(game.new_initial_state()) if state.is_player_node())
    return {state.information_state_string() for state in states}


def told(state):
    return [state.information_state_string(seat) for seat in range(state.num_players())]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_passes_openspiels_own_test(name):
    # bench/environments.py plays the games out; the test's cost grows as the square of the length.
    game = to_openspiel(capped(name, 70))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_cfr_solves_kuhn_poker():
    game = to_openspiel(one_deal_of("kuhn-poker"), utility="zero_sum")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    policy = solver.tabular_average_policy()
    assert len(policy.policy_table()) == 12
    values = expected_game_score.policy_value(game.new_initial_state(), [policy, policy])
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=2e-4)
    assert pyspiel.exploitability(game, policy) < 2e-3


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("rulekit(game=kuhn-poker,players=3)", "kuhn_poker(players=3)"),
        (
            "rulekit(game=goofspiel,options=suit_size:3)",
            "turn_based_simultaneous_game(game=goofspiel(num_cards=3))",
        ),
    ],
)
def test_has_as_many_information_states_as_openspiels_own_game(ours, theirs):
    ours, theirs = pyspiel.load_game(ours), pyspiel.load_game(theirs)
    assert len(information_states(ours)) == len(information_states(theirs))


def test_every_deal_is_equally_likely():
    deals = Counter()
    for state, probability in walk(to_openspiel(one_deal_of("kuhn-poker")).new_initial_state()):
        if state.is_chance_node():
            assert sum(share for _, share in state.chance_outcomes()) == pytest.approx(1)
        elif len(state.history()) == 2:
            deals[tuple(told(state))] += probability
    assert list(deals.values()) == pytest.approx([1 / 6] * 6)


def test_a_seat_recalls_what_its_view_has_forgotten():
    start = advance(to_openspiel(one_deal_of("hearts")).new_initial_state(), 0)
    first, second = start.legal_actions()[:2]
    one, other = start.child(first).child(second), start.child(second).child(first)
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(0).startswith(start.information_state_string(0))
    assert told(one)[1:] == told(other)[1:]


@pytest.mark.parametrize("decisions", [0, 30, 64], ids=["dealt", "playing", "over"])
@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda state: state.clone(), lambda state: pickle.loads(pickle.dumps(state))],
    ids=["deepcopy", "clone", "pickle"],
)
def test_a_duplicate_goes_on_alone_and_alike(duplicate, decisions):
    state = advance(to_openspiel(one_deal_of("hearts")).new_initial_state(), decisions)
    before = str(state)
    twin = advance(duplicate(state), 64, seed=1)
    assert str(state) == before
    advance(state, 64, seed=1)
    assert twin.is_terminal()
    assert (twin.history(), twin.returns()) == (state.history(), state.returns())
    assert told(twin) == told(state)


def test_a_move_that_waits_on_chance_survives_pickling():
    state = advance(to_openspiel(one_deal_of("goofspiel")).new_initial_state(), 1)
    state.apply_action(state.legal_actions()[0])
    assert len(state.chance_outcomes()) == 12
    twin = pickle.loads(pickle.dumps(state))
    assert str(twin.child(5)) == str(state.child(5)) != str(state.child(6))


def test_a_serialized_state_holds_no_rules():
    state = advance(to_openspiel(one_deal_of("hearts")).new_initial_state(), 3)
    stored = pickle.dumps(vars(state))
    assert b"rulekit.program" not in stored
    assert b"American" not in stored


def test_a_pickle_opens_in_another_process_without_the_rule_file():
    state = advance(to_openspiel(capped("euchre", 9)).new_initial_state(), 5)
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).legal_actions())"
    result = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert result.stdout.decode().strip() == str(state.legal_actions())


def test_a_stored_game_string_still_opens():
    game = pyspiel.load_game((FORMATS / "openspiel-game-v1.txt").read_text().strip())
    assert (game.get_type().long_name, game.num_players()) == ("Kuhn poker", 3)


def test_a_game_string_takes_players_options_and_variants():
    text = "rulekit(game=shiesta,options=packs:2; equal_ranks:yes,players=5,variants=jokers)"
    game = pyspiel.load_game(text)
    assert str(game) == text
    assert game.game.options["equal_ranks"] is True
    assert (game.num_players(), game.max_chance_outcomes()) >= (5, 106)


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("rulekit", UsageError, "which game"),
        ("rulekit(game=harts)", RuleFileError, "hearts"),
        ("rulekit(game=hearts,players=9)", RuleFileError, "9"),
        ("rulekit(game=hearts,options=passing)", UsageError, "name:value"),
        ("rulekit(game=hearts,utility=fair)", UsageError, "zero_sum"),
        ("rulekit(game=hearts,history=-1)", UsageError, "history is from 0 to"),
        ("rulekit(game=hearts,history=99999999)", UsageError, "history is from 0 to"),
        ("rulekit(rules=v1.abcd)", UsageError, "damaged"),
        ("rulekit(rules=v9.abcd)", UsageError, "version"),
    ],
)
def test_a_wrong_game_string_is_explained(text, error, message):
    with pytest.raises(error, match=message):
        pyspiel.load_game(text)


def test_a_false_promise_about_payoffs_is_caught():
    game = to_openspiel(one_deal_of("euchre"), utility="zero_sum")
    with pytest.raises(UsageError, match="add up to 0"):
        advance(game.new_initial_state(), 100).returns()


@pytest.mark.parametrize(("utility", "share"), [("unit_sum", 0.25), ("zero_sum", 0), ("", 0)])
def test_a_game_that_reaches_its_move_cap_keeps_the_promise(utility, share):
    game = to_openspiel(capped("shiesta", 3).configured(players=4), utility=utility)
    assert advance(game.new_initial_state(), 3).returns() == [share] * 4


def test_a_refused_action_changes_nothing():
    state = to_openspiel(one_deal_of("kuhn-poker")).new_initial_state()
    with pytest.raises(UsageError, match="0 to 2"):
        state.apply_action(3)
    before = str(advance(state, 0)), state.history()
    with pytest.raises(IllegalMove):
        state.apply_action(3)
    assert (str(state), state.history()) == before


def test_observers_give_the_view_in_named_blocks():
    game = to_openspiel(one_deal_of("hearts"))
    state = advance(game.new_initial_state(), 20)
    observer = make_observation(game)
    observer.set_from(state, 2)
    assert observer.tensor.tolist() == state.observation_tensor(2)
    assert observer.dict["seat"].tolist() == [0, 0, 1, 0]
    public = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.NONE)
    assert make_observation(game, public) is None


def test_openspiels_playthrough_can_be_written():
    text = generate_playthrough.playthrough("rulekit(game=kuhn-poker)", None, seed=1)
    assert "InformationStateTensor(0).moves" in text


def test_the_game_names_its_actions():
    game = to_openspiel(one_deal_of("kuhn-poker"))
    assert [game.action_to_string(0, action) for action in (0, 3)] == ["check", "fold"]


def test_a_resampled_state_differs_only_in_what_the_seat_cannot_see():
    state = advance(to_openspiel(one_deal_of("hearts")).new_initial_state(), 25)
    seat, sampler = state.current_player(), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    samples = [state.resample_from_infostate(seat, sampler) for _ in range(5)]
    assert len({str(sample) for sample in samples}) == 5
    for sample in samples:
        assert sample.information_state_string(seat) == state.information_state_string(seat)
        assert sample.legal_actions() == state.legal_actions()
        assert advance(sample, 64).is_terminal()


def test_openspiels_ismcts_calls_with_the_best_card_and_folds_the_worst():
    game = to_openspiel(rulekit.load("kuhn-poker"))
    chance = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, chance), 2.0, 30, random_state=chance
    )
    answers = {}
    for state, _ in walk(game.new_initial_state()):
        if state.history()[2:] == [1]:
            card = next(card for card in "JQK" if f"hand.1: {card}" in state.observation_string())
            answers[card] = state.action_to_string(bot.step(state))
    assert (answers["J"], answers["K"]) == ("fold", "call")
