"""Vars on cards: what tests/conformance/card_vars.yaml cannot say."""

import json
import pickle
from collections import Counter
from random import Random

import pytest

import rulekit
from rulekit.adapters.text import view_lines
from rulekit.game.twins import Twins
from rulekit.interpreter import views
from rulekit.narrate import narrate
from rulekit.saves.move_log import with_whole_sets
from rulekit.table.gestures import gestures
from rulekit.table.refusals import explain
from rulekit.table.sets import continuations
from rulekit.testing.checks import leak_to
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from tests.support.command_line import rulekit as command
from tests.support.games import load_text
from tests.support.random_card_vars import random_card_vars

RULES = """
rulekit: 1
players: 2
cards: {wolf: {copies: 6}, bear: {copies: 3}}
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner, sorted: true}
  field: {per: player, seen_by: all, layout: row}
deal: {from: stock}
vars:
  wounds: {per: card, start: 0, min: 0, max: 5}
  trap: {per: card, start: false, seen_by: nobody}
phases:
  play:
    actions:
      hit:
        choose: {card: me.field + next.field}
        require: {alive: {about: It has had enough., is: card.wounds < 3}}
        do: add 1 to card.wounds
      withdraw:
        choose: {cards: {some: 2, from: me.field}}
        do: move cards to me.hand
ending: {max_moves: 9}
"""
ZONES = {
    "field.0": ["wolf", {"wolf": {"wounds": 1}}, "wolf", {"bear": {"wounds": 3}}, "bear"],
    "field.1": ["wolf"],
    "hand.1": [{"wolf": {"wounds": 2}}, {"bear": {"wounds": 1, "trap": True}}],
}


@pytest.fixture(scope="module")
def game():
    return load_text(RULES)


@pytest.fixture
def state(game):
    return game.new(0, {"zones": ZONES})


def test_a_card_has_one_id_for_each_copy(game):
    assert game.move_count == 9 + (9 + 1)
    assert load_text(RULES.replace("copies: 6", "copies: 1")).move_count == 4 + (4 + 1)


def test_twins_in_different_zones_are_different_choices(state):
    hits = [str(move) for move in state.moves() if move.action == "hit"]
    assert hits == ["hit wolf", "hit wolf.2", "hit wolf.4", "hit bear.2"]
    state.apply("hit wolf.4")
    assert state.view(0).zones["field.1"].vars == ({"wounds": 1},)


def test_positions_views_and_states_come_back_whole(game, state):
    assert game.new(1, state.position()).position() == state.position()
    assert pickle.loads(pickle.dumps(state)).position() == state.position()
    assert pickle.loads(pickle.dumps(view := state.view(0))).block == view.block
    assert view.to_json()["zones"]["hand.1"]["vars"] == [{"wounds": 1}, {"wounds": 2}]
    assert "vars" not in view.to_json()["zones"]["field.1"]
    assert "hand.1: ?(wounds=1) ?(wounds=2)" in view_lines(view)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"zones": {"field.0": [{"wolf": {"wound": 1}}]}}, "did you mean `wounds`"),
        ({"zones": {"field.0": [{"wolf": {"wounds": 6}}]}}, "from 0 to 5"),
        ({"zones": {"field.0": [{"card": "wolf", "wounds": 1}]}}, "as in `wolf: {wounds: 2}`"),
        ({"zones": {"field.0": ["wolf"]}, "card_vars": {"field.0": {1: {}}}}, "at place `1`"),
    ],
)
def test_a_mistake_in_a_position_is_named(game, given, message):
    with pytest.raises(rulekit.PositionError) as raised:
        game.new(0, given)
    assert message in str(raised.value)


def test_a_sample_puts_unplaced_values_on_either_card(state):
    samples = (state.view(0).sample(seed).view(1).zones["hand.1"] for seed in range(40))
    on_the_wolf = Counter(zone.vars[0]["wounds"] for zone in samples)
    assert min(on_the_wolf[1], on_the_wolf[2]) > 10


@pytest.mark.parametrize("planted", ["hidden var", "order of faces"])
def test_the_leak_check_finds_a_planted_leak(game, monkeypatch, planted):
    honest = views._card_vars

    def leaky(tables, state, seat):
        rows = [game.program.card_vars.row(state.card_vars, c) for z in state.zones for c in z]
        if planted == "order of faces":
            return [value for wounds, _ in rows for value in (wounds, 0)]
        pairs = zip(honest(tables, state, seat)[::2], rows, strict=True)
        return [value for wounds, (_, trap) in pairs for value in (wounds, trap)]

    def leaks():
        states = (game.on_engine("python").new(seed, {"zones": ZONES}) for seed in range(6))
        return any(leak_to(0, each, KnowledgeBounds(each)) for each in states)

    assert not leaks()
    monkeypatch.setattr(views, "_card_vars", leaky)
    assert leaks()


def test_random_rules_leak_nothing_and_replay_with_whole_sets():
    chance = Random(0)
    state = random_card_vars(chance).on_engine("python").new(0)
    again, recall, log = state.copy(), KnowledgeBounds(state), []
    while len(log) < 30 or state.question or state.view(state.player).picked:
        assert leak_to(state.player, state, recall) is None
        log.append(str(chance.choice(state.moves())))
        recall.follow(state.apply(log[-1]), state)
    for entry in with_whole_sets(again, log):
        again.apply(entry)
    assert again.position() == state.position()


def test_commentary_tells_the_change(game, state):
    lines = narrate(state.apply("hit wolf.2").seen_by(1), game.program, ["Ann", "Bob"])
    assert [line.plain for line in lines][1:] == ["wolf in Ann's field: wounds now 2."]


def test_a_name_stands_for_its_card_and_those_like_it(game, state):
    twins, hit = Twins(state.view(0)), game.program.written.actions[0]
    assert twins.places(hit, (), "wolf.3") == [("field.0", 2), ("field.0", 0)]
    assert twins.places(hit, (), "wolf.5") == []


def test_a_click_on_a_twin_means_that_twin(state):
    view = state.view(0)
    steps = {each["move"]: each["steps"] for each in gestures(view, 0)}
    assert steps["hit wolf"] == [["c:0:field.0", "c:2:field.0"]]
    assert steps["hit wolf.2"] == steps["withdraw wolf.2 ..."] == [["c:1:field.0"]]
    assert steps["hit wolf.4"] == [["c:0:field.1"]]
    assert explain(view, 0, "c:3:field.0", None)["text"] == "It has had enough."
    for places, whole in (
        ((2, 0), "wolf wolf.3"),
        ((2, 1), "wolf wolf.2"),
        ((4, 1), "wolf.2 bear.2"),
    ):
        found = continuations(view, [f"c:{place}:field.0" for place in places])["gestures"]
        assert [each["move"] for each in found] == [f"withdraw {whole}"]


def test_a_var_may_still_share_its_name_with_an_attribute():
    rules = RULES.replace("vars:", "attributes: {cost: 2}\nvars:\n  cost: {start: 0}")
    rules = rules.replace("zones:", "zones:\n  pen: {per: wolf.cost, seen_by: all}")
    assert load_text(rules).program.zone_families[0].count == 2


def test_the_terminal_shows_the_values_and_takes_any_twin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (rules := tmp_path / "wolves.yaml").write_text(RULES)
    (start := tmp_path / "start.json").write_text(json.dumps({"zones": ZONES}))
    shown = command("play", rules, "--from", start, "--seat", "0", typed=["hit wolf.3"]).out
    assert "wolf wolf(wounds 1) wolf bear(wounds 3) bear" in " ".join(shown.split())
    assert "wolf.2(wounds 1)" in shown and "wounds now 1" in shown
