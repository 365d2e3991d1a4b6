"""Everyone hears that a `say` ran, so one that runs on a secret gets a warning."""

import pytest
import yaml

import rulekit
from tests.support.checking import RULES

SAY = {"say": "Aha"}
QUEEN = "QH in me.hand"
PROCEDURES = {
    "shout": SAY,
    "relay": "run shout",
    "judge(card)": {"if": "card.rank == Q", "then": SAY},
    "lay(cards)": "move cards to pile",
}


def when(condition, *then, otherwise=None):
    step = {"if": condition, "then": list(then or [SAY])}
    return step | {"else": otherwise} if otherwise else step


def each(clauses, *body):
    return {"for": clauses, "do": list(body or [SAY])}


@pytest.fixture
def warns(tmp_path):
    def check(steps, choose=None, phase=None, **sections):
        action = {"do": steps} | ({"choose": choose} if choose else {})
        phases = {"play": (phase or {}) | {"actions": {"act": action}}}
        path = tmp_path / "game.yaml"
        rules = RULES | {"procedures": PROCEDURES, "phases": phases} | sections
        path.write_text(yaml.safe_dump(rules, sort_keys=False))
        found = rulekit.validate(path)
        assert [d.message for d in found if d.severity == "error"] == []
        return "say-leak" in {d.code for d in found}

    return check


LEAKS = [
    when(QUEEN),
    when("fate > 0"),
    when("me.bid > 0"),
    when("QH in me.rack"),
    when(QUEEN, "add 1 to fate", otherwise=SAY),
    when(QUEEN, when("x > 0")),
    when("x > 0", when(QUEEN)),
    when("pace == hearts", when(QUEEN)),
    when(f"pace == hearts and {QUEEN}"),
    when(QUEEN, "run relay"),
    "run judge(draw.top)",
    each("r in distinct(c.rank for c in me.hand)"),
    each("p in players if QH in p.hand"),
    each("n in 1..me.bid"),
    each("c in me.hand", when("c.rank == Q")),
    each("c in sorted(c for c in me.hand if c.rank == Q)"),
    {"while": "fate < 3", "do": ["add 1 to fate", SAY]},
    ["let n = fate + 1", "let m = n * 2", when("m > 2")],
    ["pick n from 1..6", "set fate to n", when("n == 6")],
    # What happens beside it is hidden, or happens anyway, or does not show how often.
    when(QUEEN, SAY, "add 1 to me.bid"),
    when(QUEEN, SAY, "add 0 to x"),
    when(QUEEN, SAY, "show me.hand to next"),
    when(QUEEN, SAY, when("x > 0", "reverse")),
    when(QUEEN, SAY, "keep turn", otherwise="keep turn"),
    [when(QUEEN, SAY, "keep turn"), "keep turn"],
    when(QUEEN, "reverse", when("fate > 0")),
    when(QUEEN, when("fate > 0", SAY, otherwise="add 0 to x")),
    each("c in me.hand if c.rank == Q", SAY, "set x to 1"),
    each("p in players", when("QH in p.hand", SAY, "end game")),
    each("r in distinct(c.rank for c in me.hand)", "add 1 to x", when("r == Q")),
    # Other cards were shown, or not to all, or not always.
    ["show next.hand", when(QUEEN)],
    ["show me.hand to next", when(QUEEN)],
    [when("x > 0", "show me.hand"), when(QUEEN)],
    ["show me.hand", when(f"{QUEEN} and fate > 0")],
    ["show me.hand", "deal 1 from draw to me.hand", when(QUEEN)],
    ["show draw.top", "shuffle draw", when("draw.top.rank == Q")],
    ["show draw.top", when("QH in draw")],
    ["show next.hand", "reverse", when("QH in next.hand")],
    ["pick c from draw", "show c", when("QH in draw")],
    ["let c = draw.top", "move c to me.hand", when("c.rank == Q")],
    ["let c = draw.top", "move c under me.stock", when("c.rank == Q")],
]
HARMLESS = [
    SAY,
    when("x > 0"),
    when("size(me.hand) > 1"),
    when("next.stock.top.rank == Q"),
    each("c in me.hand"),
    each("c in sorted(me.hand)"),
    [when(QUEEN, "add 1 to fate"), SAY],
    "run judge(pile.top)",
    # All can watch something else that happens just then.
    when(QUEEN, SAY, "add 1 to x"),
    when(QUEEN, SAY, "end game"),
    when(QUEEN, "reverse", when("x > 0")),
    when(QUEEN, when("fate > 0", SAY, "deal 1 from draw to me.hand")),
    when(QUEEN, SAY, otherwise="keep turn"),
    when(QUEEN, SAY, when("x > 0", "reverse", otherwise="skip")),
    each("c in me.hand if c.rank == Q", SAY, "move c to draw"),
    {"while": "draw and draw.top.rank != Q", "do": ["deal 1 from draw to me.hand", SAY]},
    # The secret is made public in the same move.
    ["show me.hand", "add 1 to x", when(QUEEN)],
    [when(QUEEN), "show me.hand"],
    ["show draw", when("draw.top.rank == Q")],
    ["show draw.top", "run judge(draw.top)"],
    ["show me.hand", each("r in distinct(c.rank for c in me.hand)", when("r == Q"))],
    ["show me.hand", each("c in me.hand", when("c.rank == Q"))],
    each("p in players", "show p.hand", when("QH in p.hand")),
    ["let c = draw.top", "run lay([c])", when("c.rank == Q")],
    ["let c = draw.top", "deal 1 from draw to pile", when("c.rank == Q")],
    ["let c = draw.top", "move c to me.stock", when("c.rank == Q")],
    ["let n = size(c for c in draw if c.rank == Q)", "move draw to pile", when("n > 1")],
    ["pick c from (c for c in draw if c.rank != 2)", "move c to pile", when("c.rank == Q")],
    ["pick n from 1..4", "set x to n", "let m = n + 1", when("m == 3")],
    ["pick n from 1..4", "add n to x", when("n == 3")],
    [f"set x to 1 if {QUEEN} else 0", when("x == 1")],
]


@pytest.mark.parametrize("steps", LEAKS, ids=str)
def test_a_say_that_runs_on_a_secret_is_warned_of(warns, steps):
    assert warns(steps)


@pytest.mark.parametrize("steps", HARMLESS, ids=str)
def test_there_is_no_warning_where_the_seats_can_tell_anyway(warns, steps):
    assert not warns(steps)


@pytest.mark.parametrize(
    ("choose", "steps", "leaks"),
    [
        ({"n": "1..3"}, ["set me.bid to n", when("n > 1")], True),
        ({"n": {"from": "1..3", "seen_by": "team"}}, when("n > 1"), True),
        ({"n": "1..3"}, ["set x to n", when("n > 1")], False),
        ({"card": "me.hand"}, ["move card to draw", "run judge(card)"], True),
        ({"card": "me.hand"}, ["show me.hand", "run judge(card)"], True),
        ({"card": "me.hand"}, ["run lay([card])", "run judge(card)"], False),
        ({"card": "pile"}, ["move card to draw", "run judge(card)"], False),
        ({"card": "draw"}, "run judge(card)", True),
        ({"card": "draw"}, ["show card", "run judge(card)"], False),
        (
            {"card": "me.hand"},
            [when("x > 0", "move card to pile", otherwise="show card"), "run judge(card)"],
            False,
        ),
    ],
    ids=str,
)
def test_an_argument_is_a_secret_unless_all_are_told_it(warns, choose, steps, leaks):
    assert warns(steps, choose) == leaks


@pytest.mark.parametrize("after", ["act", "lay"])
@pytest.mark.parametrize(("condition", "leaks"), [(QUEEN, True), ("x > 0", False)])
def test_the_when_of_an_effect_counts(warns, after, condition, leaks):
    effects = {"aha": {"after": after, "when": condition, "do": "run relay"}}
    assert warns("run lay(pile)", effects=effects) == leaks


def test_an_effect_is_as_secret_as_the_call_that_it_follows(warns):
    effects = {"aha": {"after": "note", "do": SAY}}
    procedures = {"note": "add 1 to fate"}
    assert warns(when(QUEEN, "run note"), effects=effects, procedures=procedures)


@pytest.mark.parametrize("key", ["enter", "turn_start"])
def test_the_steps_of_a_phase_count(warns, key):
    assert warns("reverse", phase={key: when(QUEEN)})


@pytest.mark.parametrize(
    ("players", "condition", "leaks"),
    [(1, QUEEN, False), (1, "QH in draw", True), (2, "QH in me.rack", False), (2, QUEEN, True)],
)
def test_what_every_seat_sees_is_no_secret(warns, players, condition, leaks):
    assert warns(when(condition), players=players, teams=1) == leaks
