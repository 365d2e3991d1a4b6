import json
import pickle
from pathlib import Path

import pytest

from rulekit import PositionError
from tests.support.conformance import merged, read
from tests.support.games import bundled, load_data, states_of
from tests.support.playthroughs import zone_line

FORMATS = Path(__file__).parent.parent / "formats"
VARS = {
    "mood": {"type": ["calm", "cross"], "start": "calm"},
    "trump": {"type": "suit"},
    "best": {"type": "card"},
    "bid": {"start": 0, "min": 0, "max": 12},
}


@pytest.fixture(scope="module")
def game():
    return load_data(
        merged(read("base.yaml")["rules"], {"vars": VARS, "ending": {"max_moves": 50}})
    )


def test_a_position_as_typed_is_the_clean_one(game):
    clean = {
        "phase": "main",
        "player": 2,
        "direction": -1,
        "zones": {"pile": ["JS", "2H"], "hand.1": ["3C", "joker"], "spare": [], "hand.2": ["4C"]},
        "vars": {"out.1": True, "bid": 10, "trump": "hearts", "best": "JC", "who": None},
        "known": {"0": {"hand.1": {"cards": ["3C"]}}},
    }
    typed = {
        "Phase": " Main ",
        "player": "02",
        "direction": "−1",
        "turns": None,
        "zones": {"PILE": ["j♠️", " 02h "], "hand.01": "Joker, 3c", "spare": None, "hand.2": "4♣"},
        "vars": {"out.1": "Yes", "bid": "010", "trump": "♥", "best": "jc", "who": "none"},
        "known": {0: {"hand.1": ["3c"]}},
    }
    assert game.new(1, typed).position() == game.new(1, clean).position()


def test_every_key_may_be_left_out_and_no_steps_run(game):
    position = game.new(1, {}).position()
    assert len(position["zones"]["draw"]) == 14
    assert (position["player"], position["known"], position["vars"]["two"]) == (0, {}, 2)
    assert list(game.new(1, {}).opening) == []


def test_unlisted_cards_are_shuffled_by_the_seed(game):
    draws = [game.new(seed, {}).position()["zones"]["draw"] for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_the_rest_goes_under_the_listed_cards(game):
    pile = game.new(1, {"zones": {"pile": ["JS"]}, "rest": "pile"}).position()["zones"]["pile"]
    assert (len(pile), pile[-1]) == (14, "JS")


@pytest.mark.parametrize(
    ("position", "over", "finished"),
    [
        ({"vars": {"count": 99}}, True, True),
        ({"vars": {"count": 99}, "over": False}, False, False),
        ({"over": "true"}, True, True),
        ({"finished": True}, True, True),
        ({"finished": False}, False, False),
        ({"moves_made": 50}, True, False),
        ({"over": True, "finished": False}, True, False),
    ],
)
def test_whether_the_game_is_over(game, position, over, finished):
    state = game.new(1, position)
    assert (state.over, state.finished, state.player is None) == (over, finished, over)


@pytest.mark.parametrize(
    ("position", "path", "words"),
    [
        ([], (), "must be a mapping"),
        ({"version": 2, "novelty": 1}, ("version",), "update rulekit"),
        ({"zone": {}}, ("zone",), "did you mean `zones`?"),
        ({"phase": "mian"}, ("phase",), "did you mean `main`?"),
        ({"player": 4}, ("player",), "from 0 to 3"),
        ({"player": True}, ("player",), "from 0 to 3"),
        ({"turns": 10**5000}, ("turns",), "a huge number"),
        ({"direction": 0}, ("direction",), "1 or -1"),
        ({"over": False, "finished": True}, ("over",), "must be true"),
        ({"zones": []}, ("zones",), "must be a mapping"),
        ({"zones": {"hand.4": []}}, ("zones", "hand.4"), "no zone `hand.4`"),
        ({"zones": {"pile": [], "Pile": []}}, ("zones", "Pile"), "given twice"),
        ({"zones": {"pile": {}}}, ("zones", "pile"), "must be a list"),
        ({"zones": {"pile": ["2C", "QS"]}}, ("zones", "pile", 1), "no card `QS`"),
        ({"zones": {"pile": ["\x1b[2J"]}}, ("zones", "pile", 0), "no card `\ufffd[2J`"),
        ({"zones": {"pile": ["4H"] * 3}}, ("zones", "pile", 2), "the deck has only 2"),
        ({"zones": {"draw": ["2C"]}}, ("zones",), "no zone has 2H, 2S"),
        ({"rest": "floor"}, ("rest",), "no zone `floor`"),
        ({"vars": {"cont": 1}}, ("vars", "cont"), "did you mean `count`?"),
        ({"vars": {"bid": 13}}, ("vars", "bid"), "from 0 to 12"),
        ({"vars": {"count": None}}, ("vars", "count"), "not nothing"),
        ({"vars": {"count": 1.5}}, ("vars", "count"), "whole number"),
        ({"vars": {"out.0": 1}}, ("vars", "out.0"), "true or false"),
        ({"vars": {"mood": "crass"}}, ("vars", "mood"), "did you mean `cross`?"),
        ({"vars": {"trump": "heart"}}, ("vars", "trump"), "did you mean `hearts`?"),
        ({"known": {"7": {}}}, ("known", "7"), "no seat `7`"),
        ({"known": {"0": {"hand.1": ["2C"]}}}, ("known", "0", "hand.1", 0), "cannot know"),
        (
            {"known": {0: {"draw": {"places": [14]}}}},
            ("known", "0", "draw", "places", 0),
            "no place",
        ),
        (
            {"zones": {"hand.1": ["2C"]}, "known": {"0": {"hand.1": {"places": [0]}}}},
            ("known", "0", "hand.1", "places", 0),
            "only in unsorted zones",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_position_names_the_mistake_and_its_path(game, position, path, words):
    with pytest.raises(PositionError) as raised:
        game.new(1, position)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.path == path
    assert words in str(error)


def test_a_phase_without_actions_is_refused():
    with pytest.raises(PositionError, match="nobody moves in `scoring`"):
        bundled("cquence").new(1, {"phase": "scoring"})


@pytest.mark.parametrize("name", ["shiesta", "kuhn-poker"])
def test_a_final_position_round_trips(name):
    *_, end = states_of(bundled(name), seed=1, limit=5_000)
    twin = end.game.new(2, end.position())
    assert end.over and twin.position() == end.position()
    assert (twin.scores, twin.winners, twin.payoffs) == (end.scores, end.winners, end.payoffs)
    assert end.view(0).sample(3).view(0) == end.view(0)


def test_a_position_of_version_1_still_opens():
    position = json.loads((FORMATS / "position-1.json").read_text(encoding="utf-8"))
    state = load_data(read("base.yaml")["rules"]).new(1, position)
    assert state.position() == position
    assert zone_line(state.view(2).zones["draw"]) == "? ? ? ? 3C"
    assert zone_line(state.view(2).zones["hand.1"]) == "? ? ? ? + 2H JH"


def test_a_phase_that_only_asks_is_entered_and_waits_for_its_answers():
    game = bundled("picnic")
    hands = {"hand.0": ["egg", "tea"], "hand.1": ["cake", "tart"]}
    state = game.new(0, {"zones": hands})
    assert list(state.actors) == [0, 1]
    assert list(map(str, state.moves())) == ["pick egg", "pick tea"]
    assert game.new(0, state.position()).position() == state.position()
    with pytest.raises(PositionError, match="set `phase` to one of `drafting`"):
        game.new(0, {"phase": "packing_up"})
