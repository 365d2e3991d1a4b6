"""What a player may do never depends on what that player cannot see."""

import pytest

from rulekit.program.steps import Audience
from tests.support.checking import codes_of, with_action

SEEN = [
    "QH in me.hand",
    "QH in hand[me]",
    "QH in hand_of(me)",
    "size(next.hand) > size(draw)",
    "next.stock.top.rank == Q and next.stock[-1] != QH",
    "any(QH in p.rack for p in me.team.players)",
    "QH in me.team.chest",
    "QH in (me.hand if pile else pile)",
    "draw.top != none and draw[0]",
    "size(c for c in draw) > 1",
    "me.bid > 0",
    "size(me.hand - pile - [QH]) > 1",
    "QH in me.hand - best_groups(s for s in subsets(me.hand, 2) if s[0].rank == s[1].rank)",
]
UNSEEN = [
    "QH in next.hand",
    "QH in hand_of(next)",
    "QH in players[0].hand",
    "QH in leader.hand",
    "QH in left_of(me, 0).hand",
    "QH in (me if pile else next).hand",
    "QH in (me.hand if pile else draw)",
    "QH in me.hand + draw",
    "any(QH in p.hand for p in me.team.players)",
    "QH in next.rack",
    "QH in next.team.chest",
    "me.stock[0].rank == Q",
    "take_last(me.stock, 2)[0] == QH",
    "draw.top == pile.top",
    "draw.top in pile",
    "size(distinct(draw)) > 1",
    "max(draw) != none",
    "sorted(draw)",
    "index(draw, QH)",
    "(pile.top or draw.top).suit == hearts",
    "any(s[0].rank == Q for s in subsets(draw, 2))",
    "size(draw - [QH]) > 1",
    "size(draw - pile) > 1",
    "size(pile - best_groups(s for s in subsets(draw, 2))) > 1",
    "any(QH in g for g in best_groups((s for s in subsets(pile, 2)), ([c] for c in draw)))",
    "any(g for g in best_groups(s for s in subsets(pile, 2) by next.bid))",
    "size(pile - draw) > 1",
    "size([QH] - draw) > 0",
    "QH in max(s for s in subsets(draw, 2) by size(s))",
    "max(p for p in players by [1, p.bid]) == me",
    "ignore(draw.top.rank)",
    "next.bid > 0",
    "fate > 0",
]


@pytest.mark.parametrize("condition", SEEN)
def test_the_mover_may_ask_what_the_mover_sees(condition):
    assert codes_of({"when": condition}) == []


@pytest.mark.parametrize("condition", UNSEEN)
def test_the_mover_may_not_ask_the_rest(condition):
    assert set(codes_of({"when": condition})) == {"hidden-information"}


@pytest.mark.parametrize("condition", UNSEEN)
def test_steps_may_ask_anything(condition):
    assert codes_of({"do": {"if": condition, "then": "reverse"}}) == []


@pytest.mark.parametrize(
    "action",
    [
        {"last_resort": "fate > 0"},
        {"advice": "fate"},
        {"require": {"lucky": "fate > 0"}},
        {"choose": {"rank": "list(c.rank for c in draw)"}},
        {"choose": {"card": "me.stock"}, "require": {"high": "card.rank == Q"}},
    ],
)
def test_every_key_that_shapes_the_moves_is_checked(action):
    assert codes_of(action) == ["hidden-information"]


def test_who_is_next_is_as_hidden_as_who_sits_out():
    action = {"when": "next != me"}
    assert codes_of(action, {"sits_out": "not player.hand"}) == []
    assert codes_of(action, {"sits_out": "QH in player.hand"}) == ["hidden-information"]


@pytest.mark.parametrize(
    ("steps", "audience"),
    [
        ("set x to n", Audience.ALL),
        ("set me.bid to n", Audience.OWNER),
        (["let m = n + 1", "set fate to m"], Audience.OWNER),
        ({"if": "n > 1", "then": "add 1 to me.bid"}, Audience.OWNER),
        ("move take(me.hand, n) to pile", Audience.ALL),
        ("move take(me.hand, n) to draw", Audience.OWNER),
        (["show take(me.hand, n)", "move take(me.hand, n) to draw"], Audience.ALL),
        ("deal n from draw to me.hand", Audience.ALL),
    ],
)
def test_an_argument_is_as_secret_as_what_it_decides(steps, audience):
    game = with_action({"choose": {"n": "1..2"}, "do": steps})
    assert game.program.phases[0].actions[0].parameters[0].audience is audience


@pytest.mark.parametrize(("showing", "told"), [("show draw", [0, 1]), ("show draw to me", [0])])
def test_a_value_worked_out_from_cards_is_told_to_those_who_see_them(showing, told):
    steps = ["let n = size(c for c in draw if c.rank == Q)", showing, {"say": "{n}"}]
    events = with_action({"do": steps}).new(seed=1).apply("act")

    def hears(seat):
        said = next(event for event in events.seen_by(seat) if event.kind == "say")
        return said == next(event for event in events if event.kind == "say")

    assert [seat for seat in (0, 1) if hears(seat)] == told
