"""What the checker holds questions to, and what it leaves alone."""

import pytest
import yaml

import rulekit
from tests.support.checking import RULES

QUEEN = "QH in me.hand"
SECTIONS = {
    "answers": {"block": {}, "match(card)": {"when": "card.rank == Q"}},
    "procedures": {"offer": "invite others to block", "tick": "add 1 to fate"},
}


@pytest.fixture
def codes(tmp_path):
    def check(steps, **sections):
        phases = {"play": {"actions": {"act": {"choose": {"card": "me.hand"}, "do": steps}}}}
        path = tmp_path / "game.yaml"
        rules = RULES | SECTIONS | {"phases": phases} | sections
        path.write_text(yaml.safe_dump(rules, sort_keys=False))
        return {d.code for d in rulekit.validate(path)} - {"unused-name"}

    return check


def when(condition, *then):
    return {"if": condition, "then": list(then)}


@pytest.mark.parametrize(
    "step",
    [
        when(QUEEN, "ask me to block"),
        when(QUEEN, "run offer"),
        when(QUEEN, "later run offer"),
        when("fate > 0", "later invite others to block"),
        when("card.rank == Q", "invite others to block"),
        "invite (p for p in others if QH in p.hand) to block",
        {"for": "p in others if QH in p.hand", "do": "ask p to block"},
    ],
    ids=str,
)
def test_a_question_that_depends_on_a_secret_gets_a_warning(codes, step):
    assert codes([step]) == {"question-leak"}


@pytest.mark.parametrize(
    "steps",
    [
        ["invite others to block"],
        ["invite (p for p in others if p.hand) to block"],
        [when("pile.top.rank == Q", "later invite others to block")],
        ["move card to pile", when("card.rank == Q", "ask me to block")],
        [when(QUEEN, "add 1 to x", "ask me to block")],
        [when(QUEEN, "later run tick")],
    ],
    ids=str,
)
def test_a_question_that_tells_nothing_new_gets_none(codes, steps):
    assert codes(steps) == set()


@pytest.mark.parametrize("later", ["", "later "])
@pytest.mark.parametrize(
    ("before", "found"),
    [
        ("move card to draw", {"hidden-information"}),
        ("move card to pile", set()),
        ("show card", set()),
    ],
)
def test_an_answer_reads_a_chosen_card_only_once_it_is_public(codes, later, before, found):
    assert codes([before, f"{later}invite others to match(card)"]) == found


def test_an_open_card_that_a_secret_selects_is_a_secret(codes):
    steps = ["let open = first(c for c in pile if c.rank == draw.top.rank)"]
    assert codes([*steps, "ask next to match(open)"]) == {"hidden-information"}


def test_a_player_may_be_asked_about_their_own_card(codes):
    assert codes(["ask me to match(card)"]) == set()


@pytest.mark.parametrize(
    ("home", "there", "back"),
    [
        ({"first": "leader"}, ["goto away"], ["goto play"]),
        ({"first": "players[0]"}, ["goto away"], ["redeal", "goto play"]),
        ({"turn_start": "set x to 0"}, ["keep turn", "goto away"], ["goto play"]),
    ],
)
def test_a_detour_that_restarts_nothing_by_mistake_gets_no_warning(codes, home, there, back):
    phases = {
        "play": home | {"actions": {"leave": {"do": there}}},
        "away": {"actions": {"return": {"do": back}}},
    }
    assert codes([], phases=phases) == set()
