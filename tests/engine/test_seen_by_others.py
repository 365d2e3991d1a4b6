"""`seen_by: others`: what the checker lets a player read, and what each seat is told."""

import pytest

import rulekit
from rulekit.game import ZoneView
from rulekit.testing.checks import leak_to
from tests.support.checking import RULES
from tests.support.games import load_data
from tests.support.twins import Watched, plant_in_views

ZONES = RULES["zones"] | {
    "brow": {"per": "player", "seen_by": "others"},
    "flag": {"per": "team", "seen_by": "others"},
}
VARS = RULES["vars"] | {"mask": {"per": "player", "start": 1, "seen_by": "others"}}
DEAL = {"from": "draw", "each_player": {"brow": 2}, "table": {"flag": 1}}


def game(action, phase=None, **sections):
    phases = {"play": {**(phase or {}), "actions": {"act": action, "wait": {}}}}
    return load_data(
        {**RULES, "zones": ZONES, "vars": VARS, "deal": DEAL, "phases": phases, **sections}
    )


def is_accepted(action, phase=None, **sections):
    try:
        game(action, phase, **sections)
    except rulekit.RuleFileError as error:
        assert {each.code for each in error.diagnostics} == {"hidden-information"}
        return False
    return True


@pytest.mark.parametrize(
    ("when", "accepted"),
    [
        ("any(QH in p.brow for p in others)", True),
        ("any(QH in p.brow for p in players if p != me)", True),
        ("QH in next.brow and next.mask == 1", True),
        ("QH in left_of(me, 3).brow", True),
        ("QH in (next if x > 0 else others[1]).brow", True),
        ("size(me.brow) == 2", True),
        ("QH in me.brow", False),
        ("me.mask == 1", False),
        ("any(QH in p.brow for p in players)", False),
        ("any(QH in p.brow for p in players if p != me or x > 0)", False),
        ("any(QH in p.brow for p in others + [me])", False),
        ("QH in left_of(me, 4).brow", False),
        ("QH in left_of(next, 3).brow", False),
        ("QH in next_after(next).brow", False),
        ("QH in (next if x > 0 else me).brow", False),
        ("any(QH in p.team.flag for p in others)", False),
        ("any(QH in p.brow for p in next.team.players)", False),
    ],
)
def test_only_another_player_s_cards_may_be_read(when, accepted):
    assert is_accepted({"when": when}) is accepted


def test_next_may_be_me_where_players_sit_out():
    assert not is_accepted({"when": "QH in next.brow"}, {"sits_out": "x == 1"})
    assert is_accepted({"when": "QH in first(others).brow"}, {"sits_out": "x == 1"})


@pytest.mark.parametrize(("asked", "accepted"), [("me", True), ("next", False)])
def test_another_player_for_the_mover_may_be_the_one_who_answers(asked, accepted):
    answers = {"look(player)": {"when": "QH in player.brow"}}
    assert is_accepted({"do": f"ask {asked} to look(next)"}, answers=answers) is accepted


def test_a_view_has_all_but_the_seat_s_own():
    view = game({}).new(1).view(1)
    hidden = {name for name, zone in view.zones.items() if None in zone.cards}
    assert hidden == {"draw", "brow.1", "flag.1"}
    assert [name for name in view.vars if "mask" in name] == ["mask.0", "mask.2", "mask.3"]


def test_words_about_a_hand_reach_all_but_its_owner():
    steps = [{"say": "{me.brow[0].rank}"}, {"say": "{QH in left_of(me).brow}"}]
    events = game({"do": steps}).new(1).apply("act")

    def told(seat):
        said = (event for event in events.seen_by(seat) if event.kind == "say")
        return [event.parts[0].items != (None,) for event in said]

    assert [told(seat) for seat in (0, 1, 2, None)] == [
        [False, True],
        [True, False],
        [True, True],
        [False, False],
    ]


def test_a_card_picked_from_a_hand_is_not_told_to_its_owner():
    state = game({"choose": {"card": "next.brow"}, "do": "move card to draw"}).new(1)
    events = state.apply(move := state.moves()[0])
    told = [events.seen_by(seat)[0].arguments for seat in (0, 1, 2, None)]
    assert told == [move.arguments, (None,), move.arguments, (None,)]


def test_the_leak_check_notices_a_view_of_one_s_own_hand(monkeypatch):
    watched = Watched(game({}), 1)
    assert leak_to(0, watched.state, watched.recall) is None

    def own_hand(view, position):
        name = f"brow.{view.seat}"
        return {"zones": view.zones | {name: ZoneView(2, tuple(position["zones"][name]))}}

    plant_in_views(monkeypatch, own_hand)
    assert "brow.0" in leak_to(0, watched.state, watched.recall)
