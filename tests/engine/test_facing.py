"""Turned cards: both engines, secrecy, positions and views. tests/conformance has their meaning."""

import json
import pickle
import random
from pathlib import Path

import pytest

from rulekit import PositionError, RuleFileError
from rulekit.interpreter.knowledge import Observer
from rulekit.narrate import narrate
from rulekit.narrate.labels import labels_seen
from rulekit.testing.checks import leak_to
from tests.support.agreement import play_many
from tests.support.conformance import merged, read, with_steps
from tests.support.games import load_data
from tests.support.random_facing import random_facing
from tests.support.twins import Watched

BASE = read("base.yaml")
HOLE = ["deal 1 from draw to spare", "deal 1 from draw to spare face down"]


def game(steps=HOLE, **rules):
    return load_data(merged(with_steps(BASE["rules"], steps), rules)).on_engine("python")


def asking(**action):
    return game(phases={"main": {"actions": {"ask": action}}})


def first_leak(watched, moves):
    for _ in watched.at_random(moves):
        state = watched.state
        if how := leak_to(state.moves_made % state.game.players, state, watched.recall):
            return how
    return None


@pytest.mark.parametrize("number", range(2))
def test_generated_games_agree_and_keep_their_secrets(number):
    generated = random_facing(random.Random(number))
    assert play_many(generated, 60) >= 60
    watched = Watched(generated, number)
    assert first_leak(watched, 40) is None
    state = watched.state
    assert generated.new(0, state.position()).view(1) == state.view(1)


def test_the_leak_check_finds_a_face_down_card_that_is_seen(monkeypatch):
    def sees_all(observer, zone):
        return observer._state.zones[zone] if zone == 2 else honest(observer, zone)

    honest, holed = Observer.in_sight, game()
    assert first_leak(Watched(holed, 0), 3) is None
    monkeypatch.setattr(Observer, "in_sight", sees_all)
    assert "at place 1 of `spare`" in first_leak(Watched(holed, 0), 3)


def test_the_leak_check_finds_the_place_of_a_face_up_card_in_a_sorted_hand(monkeypatch):
    bared = game("turn me.hand[0] face up")
    assert first_leak(Watched(bared, 0), 3) is None
    monkeypatch.setattr(Observer, "in_view_order", lambda self, zone: self._state.zones[zone])
    assert "of `hand.0`" in first_leak(Watched(bared, 0), 3)


@pytest.mark.parametrize(
    "action",
    [
        {"when": "spare[0].face_up and spare[0].rank == J"},
        {"when": "spare.top.face_down or spare.top.rank == J"},
        {"advice": "sum(order(c.rank) if c.face_up else 5 for c in spare)"},
        {"advice": "sum(order(c.rank) for c in next.hand if c.face_up)"},
        {"when": "spare.top.face_up", "choose": {"rank": "[spare.top.rank]"}},
        {"choose": {"card": "spare"}, "require": {"up": "card.face_up", "high": "card.rank > 3"}},
    ],
    ids=str,
)
def test_a_card_that_is_tested_may_be_read(action):
    assert asking(**action)


@pytest.mark.parametrize(
    "action",
    [
        {"when": "spare.top.rank == J"},
        {"when": "spare[0].face_up and spare[1].rank == J"},
        {"when": "spare.top.face_up or spare.top.rank == J"},
        {"when": "(spare.top.face_up or zero == 0) and spare.top.rank == J"},
        {"when": "spare.top.rank == J and spare.top.face_up"},
        {"advice": "5 if spare.top.face_up else order(spare.top.rank)"},
        {"advice": "size(c for c in spare if c.face_up) + sum(order(c.rank) for c in spare)"},
        {"when": "any(not c.face_down and c.rank == J for c in next.hand)"},
        {"when": "next.hand[0].face_up"},
        {"when": "face_up(take(next.hand, 1))"},
        {"when": "any(c.rank == J for c in face_down(spare))"},
        {"choose": {"card": "spare"}, "require": {"high": "card.rank > 3", "up": "card.face_up"}},
    ],
    ids=str,
)
def test_any_other_may_not(action):
    with pytest.raises(RuleFileError) as raised:
        asking(**action)
    assert {each.code for each in raised.value.diagnostics} == {"hidden-information"}


def test_a_later_row_may_take_the_hidden_cards_off_an_earlier_one():
    rows = {"seen": {"is": "order(card.rank)"}, "unseen": {"when": "not card.face_up", "is": 5}}
    state = game(
        rules={"worth(card)": rows},
        labels={"total": "{sum(worth(c) for c in spare)}"},
        ending={"score": "sum(worth(c) for c in spare)"},
    ).new(0, BASE["given"])
    state.apply("go")
    assert state.view(1).scores == [8] * 4
    assert labels_seen(state.view(1), "abcd")[0].pieces[0].text == "8"


def test_an_attribute_of_the_authors_shadows_the_built_in():
    own = {"attributes": {"face_up": {"default": 3}}}
    state = game("set count to draw.top.face_up", **own).new(0)
    state.apply("go")
    assert state.position()["vars"]["count"] == 3


def test_a_view_says_which_places_are_turned():
    state = game([*HOLE, "turn me.hand[0] face up"]).new(0, BASE["given"])
    state.apply("go")
    own, other = state.view(0), state.view(1)
    assert (own.face_up, other.face_up) == ({"hand.0": (0,)}, {"hand.0": (3,)})
    assert other.to_json()["face_down"] == {"spare": [1]}
    assert pickle.loads(pickle.dumps(other)).block == other.block
    assert pickle.loads(pickle.dumps(state)).position() == state.position()
    assert other.sample(1).position()["face_down"] == {"spare": [1]}
    assert "face_up" not in game("skip").new(0).view(0).to_json()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"face_up": {"draw": [4]}}, "`draw` has 4 cards, so no place `4`"),
        ({"face_up": ["2S", "2S"]}, "one `2S` too many is turned"),
        ({"face_up": ["2S"], "face_down": {"draw": [0]}}, "turned twice"),
        ({"face_down": ["JH"]}, "turns a card face down in `pile`"),
    ],
)
def test_a_position_that_cannot_be(given, message):
    with pytest.raises(PositionError, match=message):
        game().new(0, BASE["given"] | given)


def test_a_stored_position_with_turned_cards_still_opens():
    sample = Path(__file__).parents[1] / "formats" / "position-1-turned.json"
    position = json.loads(sample.read_text(encoding="utf-8"))
    state = game().new(0, position)
    assert state.position() == position
    assert state.view(1).showing()["spare"] == ["JS", None]
    assert state.view(1).zones["hand.0"].cards == (None, None, None, "2C")


def test_commentary():
    turning = game([*HOLE, "turn me.hand[0] face up", "turn spare.top face up"])
    events = turning.new(0, BASE["given"]).apply("go").seen_by(1)
    assert [line.plain for line in narrate(events, turning.program, ["Al", "Bo", "Cy", "Di"])][
        1:
    ] == [
        "JS goes from the draw pile to the spare pile.",
        "A card goes face down from the draw pile to the spare pile.",
        "Al turns up 2C.",
        "4S is turned up in the spare pile.",
    ]


def test_a_turned_place_counts_among_the_listed_cards_and_not_the_rest():
    given = {"zones": {"draw": ["2C", "JH"]}, "rest": "draw", "face_up": {"draw": [0]}}
    assert game().new(0, given).view(0).showing()["draw"][-3:] == [None, "2C", None]


def test_a_card_that_has_moved_is_not_public_for_not_lying_face_down():
    say = {"say": "{c.rank if not c.face_down else none}"}
    drawing = game([*HOLE, "let c = draw.top", "move c to me.hand", say])
    events = drawing.new(0, BASE["given"]).apply("go")
    own, other = ([e for e in events.seen_by(seat) if e.kind == "say"] for seat in (0, 1))
    assert own == [e for e in events if e.kind == "say"] != other
