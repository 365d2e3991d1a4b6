"""Lazy chance gives the same game as the whole tree, and compact keys the same information sets."""

import copy
import pickle
import random
from pathlib import Path

import pyspiel
import pytest

from rulekit.adapters.openspiel import to_openspiel, tree
from rulekit.adapters.openspiel.lazy_chance import dry_run, pools
from rulekit.errors import IllegalMove, UsageError
from tests.adapters.games import advance, capped, one_deal_of, walk
from tests.support.chance_trees import MARKS, SINGLES, distance, endings, small_game

FORMATS = Path(__file__).parent.parent / "formats"
BOTH = {"lazy_chance": True, "compact_keys": True}
ONE_EACH = {"each_player": {"hand": 1}}
READ_TOP = "set secret to order(stock.top.rank) % 3"
CASES = {
    "a rule reads the stock": lambda: small_game([READ_TOP], deal=ONE_EACH),
    "reshuffle": lambda: small_game(
        ["move me.hand to stock", "shuffle stock", "deal 1 from stock to pile"], deal=ONE_EACH
    ),
    "restock": lambda: small_game(["deal 2 from stock to me.stack"], deal={"table": {"pile": 3}}),
    "pick": lambda: small_game(["pick c from stock", "move c to me.hand"], [READ_TOP]),
    "a seen top": lambda: small_game(
        ["shuffle heap"], ["move heap.top to sealed"], deal={"table": {"heap": 2}}
    ),
    "between hidden zones": lambda: small_game(
        ["move take(stock, 2) under sealed", "show sealed[0] to me"], ["move sealed to next.down"]
    ),
    "a hidden sorted zone": lambda: small_game(["deal 2 from stock to bag"], ["show bag.top"]),
    "a shuffle of part of a pool": lambda: small_game(
        ["move pile to stock", "shuffle stock", "show stock.top", "show sealed"],
        deal={"table": {"sealed": 1, "pile": 1}},
    ),
    "a card held through a shuffle": lambda: small_game(
        [
            "let c = pile.top",
            "move c to sealed",
            "shuffle sealed",
            "move sealed.top to me.hand",
            "move c to pile",
        ],
        deal={"table": {"sealed": 1, "pile": 1}},
    ),
    "an unread card held through a shuffle": lambda: small_game(
        ["let c = sealed.top", "shuffle sealed", "show sealed[0]", "move c to pile"],
        deal={"table": {"sealed": 2}},
        deck=SINGLES,
    ),
    "a card held through a pause": lambda: small_game(
        ["let c = sealed.top", "ask next to mix", "show sealed.top", "move c to pile"],
        deal={"table": {"sealed": 2}},
        answers={"mix": {"do": "shuffle sealed"}},
    ),
    "twins that meet in a sorted zone": lambda: small_game(
        ["let c = stock.top", "move c to me.hand", "move me.hand.top to pile", "move c to sealed"],
        deal=ONE_EACH,
    ),
    "a choice of place": lambda: small_game(
        {"choose": {"c": "sealed"}, "do": "move c to me.hand"}, deal={"table": {"sealed": 2}}
    ),
    "vars on cards": lambda: small_game(
        ["set sealed.top.mark to 1", "shuffle sealed"],
        ["move sealed.top to pile"],
        deal={"table": {"sealed": 2}},
        vars=MARKS,
    ),
    "a zone seen by others": lambda: small_game(
        ["deal 2 from stock to me.fan", "shuffle me.fan"], ["move next.fan.top to pile"]
    ),
    "cards that lie face down": lambda: small_game(
        ["deal 2 from stock to pile face down"], ["turn pile[0] face up", "shuffle pile"]
    ),
    "a new deal": lambda: small_game(
        [READ_TOP, "redeal"], deal={"table": {"pile": 1}}, deck={"three": {"ranks": [1, 2, 3]}}
    ),
}


def difference(game):
    return distance(endings(game)[0], endings(game, lazy_chance=True)[0])


@pytest.mark.parametrize("case", CASES)
def test_every_ending_is_as_likely_as_in_the_whole_tree(case):
    assert difference(CASES[case]()) < 1e-9


def equal_shares(self, pool, outcomes=pools.Draw.outcomes):
    return [(outcome, 1 / len(outcomes(self, pool))) for outcome, _ in outcomes(self, pool)]


def by_face(program):
    return [program.deck.cards.index(face) for face in program.deck.cards]


@pytest.mark.parametrize(
    ("case", "owner", "name", "fault"),
    [
        ("a rule reads the stock", pools.Draw, "outcomes", equal_shares),
        ("a rule reads the stock", dry_run._OpenCard, "__index__", lambda card: card.stand_in),
        ("a card held through a shuffle", dry_run, "card_kinds", by_face),
        ("twins that meet in a sorted zone", dry_run, "card_kinds", by_face),
    ],
)
def test_the_comparison_notices_a_fault(monkeypatch, case, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    assert difference(CASES[case]()) > 0.01


def test_only_the_cards_that_are_read_are_drawn_and_twins_are_one_outcome():
    game = to_openspiel(
        small_game(
            ["move stock[0] to sealed", "move stock under sealed", "shuffle sealed"],
            ["show sealed.top"],
            vars=MARKS,
        ),
        **BOTH,
    )
    state = game.new_initial_state().child(0).child(1)
    named = {state.action_to_string(card): share for card, share in state.chance_outcomes()}
    assert named == {"card 1": 0.5, "card 2": 0.25, "card 3": 0.25}
    assert all(state.child(card).is_terminal() for card in state.legal_actions())


def test_kuhn_poker_has_the_tree_and_the_solution_of_openspiels_own():
    ours = to_openspiel(one_deal_of("kuhn-poker").configured(3), utility="zero_sum", **BOTH)
    results = []
    for game in ours, pyspiel.load_game("kuhn_poker(players=3)"):
        solver = pyspiel.CFRSolver(game)
        for _ in range(3):
            solver.evaluate_and_update_policy()
        nodes = sum(1 for _ in walk(game.new_initial_state()))
        results.append((nodes, pyspiel.nash_conv(game, solver.tabular_average_policy())))
    assert results[0] == pytest.approx(results[1])


@pytest.mark.parametrize("case", ["between hidden zones", "a card held through a pause"])
def test_compact_keys_tell_the_same_histories_apart(case):
    game = CASES[case]()
    trees = (to_openspiel(game, lazy_chance=True, compact_keys=flag) for flag in (False, True))
    pairs = set()
    for (long, _), (short, _) in zip(*(walk(t.new_initial_state()) for t in trees), strict=True):
        pairs |= {
            (long.information_state_string(s), short.information_state_string(s)) for s in (0, 1)
        }
    assert len(pairs) == len(dict(pairs)) == len({key for _, key in pairs}) > 8


def test_a_stored_game_string_keeps_its_tree_and_keys():
    game = pyspiel.load_game((FORMATS / "openspiel-game-v1-lazy.txt").read_text().strip())
    state = game.new_initial_state()
    for action in 4, 1, 1, 2:
        state.apply_action(action)
    assert state.chance_outcomes() == [(0, 0.25), (2, 0.25), (3, 0.25), (5, 0.25)]
    assert state.child(0).information_state_string() == "ef71b6a8b55b95b97cb4b2e11918eadb"


@pytest.mark.parametrize("name", ["leduc-poker", "mau-mau"])
def test_passes_openspiels_own_test(name):
    # bench/environments.py does this for every game.
    game = to_openspiel(capped(name, 6), **BOTH)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("case", ["reshuffle", "a card held through a pause"])
def test_a_stored_state_goes_on_alike_from_any_node(case):
    def future(state):
        return [
            (each.information_state_string(0), each.is_chance_node() and each.chance_outcomes())
            for each, _ in walk(state)
        ]

    state, chance = to_openspiel(CASES[case](), **BOTH).new_initial_state(), random.Random(1)
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
        assert future(pickle.loads(pickle.dumps(state))) == future(copy.deepcopy(state))


def test_a_sample_keeps_the_key_and_knows_nothing_of_the_other_cards():
    start = to_openspiel(one_deal_of("leduc-poker"), **BOTH).new_initial_state().child(4)
    states = [start.child(other).child(1).child(2).child(0) for other in (1, 2)]
    samples = [state.resample_from_infostate(0, lambda: 0.25) for state in states]
    assert str(samples[0]) == str(samples[1])
    for each in states[0], samples[0]:
        each.apply_action(1)
    assert samples[0].information_state_string(0) == states[0].information_state_string(0)
    assert advance(samples[0], 9).is_terminal()


def test_the_kept_part_of_the_tree_is_bounded(monkeypatch):
    def kept(node):
        return 1 + sum(map(kept, node.children.values()))

    monkeypatch.setattr(tree, "_KEPT_BYTES", 200_000)
    game = to_openspiel(one_deal_of("kuhn-poker"), **BOTH)
    once, again = ([str(s) for s, _ in walk(game.new_initial_state())] for _ in range(2))
    assert once == again and 5 < kept(game.tree.root) < 30 < len(once)


def test_a_refused_action_changes_nothing():
    state = to_openspiel(one_deal_of("kuhn-poker"), **BOTH).new_initial_state().child(1)
    with pytest.raises(UsageError, match=r"the outcomes \[0, 2\], not 1"):
        state.apply_action(1)
    before = str(advance(state, 0)), state.history()
    with pytest.raises(IllegalMove):
        state.apply_action(3)
    assert (str(state), state.history()) == before
    with pytest.raises(UsageError, match="True or False"):
        to_openspiel(one_deal_of("kuhn-poker"), lazy_chance="no")
