"""How clicks map to moves and to refusals."""

import random
import re

import pytest

import rulekit
from rulekit.resources import bundled_games, bundled_variants
from rulekit.table.click_targets import zone_of
from rulekit.table.gestures import gestures, standing_buttons
from rulekit.table.layout import describe_board
from rulekit.table.refusals import answer_why, explain
from tests.support.amounts import moves_of
from tests.support.games import bundled, load_text, states_of


def view_of(name, zones, players=None, rest="burned", **position):
    game = rulekit.load(name, players=players)
    return game.new(1, {"phase": "play", "zones": zones, "rest": rest, **position}).view(0)


def by_move(view):
    return {gesture["move"]: gesture for gesture in gestures(view, 0)}


def shiesta(zones):
    return view_of(
        "shiesta", {"hand.1": ["QC"], "hand.2": ["QD"], **zones}, 3, vars={"opened": True}
    )


def cquence():
    zones = {f"stock.{seat}": ["5S", "1H"] for seat in range(4)}
    zones |= {"hand.0": ["1H", "1H", "4S"], "build.hearts.0": ["1H", "2H", "3H"]}
    return view_of("cquence-teams", {**zones, "discard.0.spades": ["1S", "3S"]}, rest="draw")


@pytest.mark.parametrize("name", [*bundled_games(), *bundled_variants()])
@pytest.mark.sampled
def test_every_legal_move_has_clicks_or_a_button(name):
    state, chance = rulekit.load(name).new(seed=2), random.Random(2)
    while not state.over and state.moves_made < 40:
        view = state.view(state.player)
        found = gestures(view, state.player)
        assert moves_of(found) == list(map(str, state.moves()))
        for gesture in found:
            assert gesture["button"] or gesture["steps"]
            assert all(gesture["steps"])
            for spot in (spot for step in gesture["steps"] for spot in step if spot[0] == "c"):
                assert int(spot.split(":")[1]) < view.zones[zone_of(spot)].size
        state.apply(chance.choice(state.moves()))


def test_a_rank_and_a_count_light_every_card_of_the_rank():
    found = by_move(shiesta({"hand.0": ["4C", "9C", "9D"], "pile": ["8H"]}))
    assert {move: (g["steps"], g["faces"], g["target"]) for move, g in found.items()} == {
        "play 9 1": ([["c:1:hand.0", "c:2:hand.0"]], ["9C"], "z:pile"),
        "play 9 2": ([["c:1:hand.0", "c:2:hand.0"]] * 2, ["9C", "9D"], "z:pile"),
    }


def test_a_blind_card_is_clicked_by_position_and_gives_nothing_away():
    flip = by_move(shiesta({"down.0": ["4C", "AC"], "pile": ["8H"]}))["flip 1"]
    assert (flip["steps"], flip["faces"], flip["says"]) == ([["c:1:down.0"]], [], [])


def test_taking_the_pile_is_a_click_on_it_or_a_button():
    take = by_move(shiesta({"hand.0": ["4C"], "pile": ["5H", "8H"]}))["pick_up"]
    assert (take["steps"], take["target"], take["button"]) == ([], "z:pile", True)


def test_pile_numbers_and_seats_become_a_card_and_a_pile():
    found = by_move(cquence())
    assert (found["from_stock 2 1"]["steps"], found["from_stock 2 1"]["target"]) == (
        [["c:1:stock.2"]],
        "z:build.hearts.1",
    )
    assert found["from_hand 1H 1"]["steps"] == [["c:0:hand.0", "c:1:hand.0"]]
    assert found["discard 4S"]["target"] == "z:discard.0.spades"


def test_cards_that_a_move_only_clears_away_are_not_clicked():
    zones = {"pile": ["9C"], "hand.0": ["KC"], "hand.1": ["4C"], "hand.2": ["4D"]}
    found = by_move(view_of("president", zones, 3, "played", vars={"leader": 2}))
    assert (found["play K 1"]["steps"], found["pass"]["steps"]) == ([["c:0:hand.0"]], [])


def test_asking_for_a_rank_is_a_card_of_it_and_a_seat():
    view = rulekit.load("go-fish", players=3).new(seed=1).view(0)
    for gesture in gestures(view, 0):
        _, seat, rank = gesture["move"].split()
        held = [
            f"c:{i}:hand.0"
            for i, card in enumerate(view.zones["hand.0"].cards)
            if card[:-1] == rank
        ]
        assert (gesture["steps"], gesture["target"]) == ([held], f"s:{seat}")


@pytest.mark.parametrize(
    ("zones", "card", "rule"),
    [
        ({"hand.0": ["4C", "9C"], "pile": ["8H"]}, "c:0:hand.0", "higher"),
        ({"hand.0": ["4C", "9C"], "pile": ["7H"]}, "c:1:hand.0", "under_seven"),
        ({"hand.0": ["9C"], "down.0": ["4C"], "pile": ["8H"]}, "c:0:down.0", "when"),
        ({"hand.0": ["9C"], "pile": ["8H"]}, "c:0:pile", "last_resort"),
        ({"hand.0": ["9C"], "pile": ["8H"]}, "c:0:hand.1", None),
        ({"hand.0": ["4C"], "up.0": ["9C"], "pile": ["8H"]}, "c:0:up.0", "rank"),
        ({"hand.0": ["4C"], "up.0": ["4D"], "pile": ["8H"]}, "c:0:up.0", "rank"),
        ({"hand.0": ["9C"], "up.0": ["9D"], "pile": ["8H"]}, "c:0:up.0", "rank"),
        ({"up.0": ["4C", "9D"], "pile": ["8H"]}, "c:0:up.0", "higher"),
    ],
)
def test_a_refused_card_names_its_rule(zones, card, rule):
    assert explain(shiesta(zones), 0, card, None)["rule"] == rule


def test_a_refusal_depends_on_where_the_card_was_aimed():
    view = cquence()
    assert "needs a 4" in explain(view, 0, "c:0:hand.0", "build.hearts.0")["text"]
    assert "1 to 5" in explain(view, 0, "c:1:discard.0.spades", None)["text"]
    assert "cannot go there" in explain(view, 0, "c:0:hand.0", "draw")["text"]
    assert "A rival's cards" in explain(view, 0, "c:1:stock.1", None)["text"]
    assert "for spades" in explain(view, 0, "c:0:hand.0", "discard.0.spades")["text"]
    assert "not yours" in explain(view, 0, "c:0:hand.0", "discard.1.hearts")["text"]


def test_a_wrong_lay_off_is_not_refused_as_a_new_meld():
    zones = {"hand.0": ["KC", "9S"], "hand.1": ["2C"], "meld.0": ["4D", "5D", "6D"]}
    view = view_of("rummy", zones, rest="stock", phase="melding")
    assert explain(view, 0, "c:0:hand.0", "meld.0")["rule"] == "run"
    assert explain(view, 0, "c:0:hand.0", "meld.1")["rule"] == "three, three"


@pytest.mark.parametrize("name", bundled_games())
def test_no_refusal_of_a_bundled_game_names_a_key_of_its_file(name):
    state = list(states_of(bundled(name), 1, limit=9))[-1]
    if state.over:
        state = bundled(name).new(1)
    view = state.view(state.player)
    asked = [{"action": button["action"]} for button in standing_buttons(view, True)]
    asked = [each for each in asked if view.why_not(each["action"])]
    tops = [f"c:{zone.size - 1}:{name}" for name, zone in view.zones.items() if zone.size]
    for request in asked + [{"card": card, "zone": None} for card in tops[:8]]:
        assert not re.search("[`_]", answer_why(view, request)["text"])


@pytest.mark.parametrize(
    ("action", "asks"),
    [
        ("{do: end game}", True),
        ("{do: end game, confirm: false}", False),
        ("{do: {if: turns > 1, then: end game}}", False),
        ("{confirm: true}", True),
    ],
)
def test_a_move_that_ends_the_game_asks_first_unless_the_file_says(action, asks):
    game = load_text(
        f"rulekit: 1\nextends: shiesta\nphases: {{exchange: {{actions: {{quit: {action}}}}}}}"
    )
    found = by_move(game.new(1).view(0))
    assert [move for move in found if found[move]["confirm"]] == ["quit"] * asks


def test_layouts_follow_from_the_zones_unless_they_have_a_hint(tmp_path):
    path = tmp_path / "plain.yaml"
    path.write_text(
        "rulekit: 1\nplayers: 2\nranks: [1, 2, 3]\nsuits: [red]\n"
        "zones:\n  deck: {seen_by: nobody}\n  heap: {seen_by: all}\n"
        "  spare: {seen_by: all, layout: aside}\n"
        "  held: {per: player, seen_by: owner}\n  blind: {per: player, seen_by: nobody}\n"
        "  shown: {per: player, seen_by: all, sorted: true, lies_on: blind}\n"
        "deal: {from: deck, each_player: {blind: 1}}\n"
        "phases:\n  play:\n    actions:\n      turn:\n        choose: {card: me.blind}\n"
        "        do: move card to heap\n"
        "ending: {when: heap}\n"
    )
    zones = describe_board(rulekit.load(path).program, 0)["zones"]
    assert {zone["family"]: zone["layout"] for zone in zones} == {
        "deck": "stack",
        "heap": "pile",
        "spare": "aside",
        "held": "fan",
        "blind": "row",
        "shown": "row",
    }
    assert [(zone["name"], zone["seat"]) for zone in zones if zone["hand"]] == [
        ("held.0", 0),
        ("held.1", 1),
    ]
