"""Commentary for games that say little or nothing for themselves."""

import pytest

import rulekit
from rulekit.engine.events import Acted, Changed, Moved, Said, Shown, Value
from rulekit.narrate import consequences, narrate
from tests.support.games import load_data

NAMES = ["North", "East", "South"]
GAME = """\
rulekit: 1
extends: standard-pack
players: 3
zones:
  shoe: {seen_by: nobody}
  waste: {seen_by: all}
  hand: {per: player, seen_by: owner}
  up: {per: [player, 2], seen_by: all}
deal: {from: shoe, each_player: {hand: 1}}
vars:
  out: {per: player, start: false}
phases:
  main:
    actions:
      prince: {choose: {target: players}, do: set target.out to true}
      take: {choose: {target: players}, do: reverse}
      replace: {choose: {spot: 0..1}, do: reverse}
      found: {choose: {card: me.hand}, do: move card to waste}
ending: {when: turns == 3, score: 0 if player.out else 1}
"""
NORTH, EAST = Value("player", ("0",)), Value("player", ("1",))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("narrate") / "game.yaml"
    path.write_text(GAME)
    return rulekit.load(path)


@pytest.mark.parametrize(
    ("events", "sentences"),
    [
        (
            [Acted(0, "prince", ("0",)), Moved(("2H",), "hand.0", "waste", False)],
            "North: prince North. 2H goes from North's hand to the waste.",
        ),
        (
            [Acted(0, "take", ("1",)), Moved(("2H",), "shoe", "up.0.1", False)],
            "North takes East. 2H goes from the shoe to North's up pile 1.",
        ),
        (
            [Acted(0, "replace", ("1",)), Moved(("2H",), "up.0.1", "waste", False)],
            "North: replace 1. 2H goes from North's up pile 1 to the waste.",
        ),
        (
            [Acted(0, "found", ("2H",)), Moved(("2H",), "hand.0", "waste", False)],
            "North: found 2H, from their hand to the waste.",
        ),
        (
            [
                Said((NORTH, " draws ", Value("card", ("2H",)), " from ", EAST), True),
                Moved((None,), "hand.1", "hand.0", False),
            ],
            "North draws 2H from East.",
        ),
        ([Changed("out.1", True)], "East is marked as out."),
        ([Changed("out.2", False)], "You are no longer marked as out."),
        ([Said((EAST, " is out"), False), Changed("out.1", True)], "East is out."),
        ([Shown(("2H",), "hand.2", (1,))], "East privately sees 2H in your hand."),
        ([Shown(("2H",), "hand.0", (2,))], "You privately see 2H in North's hand."),
        ([Shown(("2H",), "shoe", (0, 1))], "North and East privately see 2H in the shoe."),
        ([Shown(("2H",), "hand.0")], "North shows 2H."),
    ],
)
def test_sentences(game, events, sentences):
    assert " ".join(line.plain for line in narrate(events, game.program, NAMES, 2)) == sentences


def test_a_say_about_the_mover_is_kept_among_the_consequences(game):
    events = [Said((NORTH, " plays"), True), Said((NORTH, " pegs 1"), False)]
    assert [line.plain for line in narrate(events, game.program, NAMES)] == [
        "North plays and pegs 1."
    ]
    assert [line.plain for line in consequences(events, game.program, NAMES)] == ["North pegs 1."]


def test_a_bare_verb_is_not_said_twice():
    game = rulekit.load("rummy")
    state = game.new(1, {"phase": "drawing", "zones": {"discards": ["4C"], "hand.0": ["9H"]}})
    lines = narrate(state.apply("take").seen_by(1), game.program, NAMES)
    assert lines[0].plain == "North takes 4C from the discards."


def test_a_restock_is_not_told_as_the_players_own_doing():
    zones = {"stock": {"seen_by": "nobody", "restock": "pile"}, "pile": {"seen_by": "all"}}
    phases = {"main": {"actions": {"flip": {"do": "deal 1 from stock to pile"}}}}
    rules = {"rulekit": 1, "players": 3, "ranks": [2], "suits": ["hearts"], "zones": zones}
    game = load_data({**rules, "deal": {"from": "pile"}, "phases": phases, "ending": {"score": 0}})
    lines = narrate(game.new(1).apply("flip"), game.program, NAMES)
    assert [line.plain for line in lines] == [
        "North flips.",
        "2H goes from the pile to the stock.",
        "The stock is shuffled.",
        "2H goes from the stock to the pile.",
    ]
