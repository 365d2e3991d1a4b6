"""A secret stays one when it crosses `later`, an answer's arguments or an effect."""

import pytest
import yaml

from rulekit.check.compiler import check_rules
from rulekit.diagnostics import Diagnostics
from tests.support.games import load_data
from tests.support.wolves import wolves

RULES = """
rulekit: 1
players: 2
cards:
  wolf: {copies: 3, on_set: deal 1 from deck to grave}
  pit: {copies: 2, on_set: [deal 1 from deck to grave, run dig]}
  owl: {copies: 2}
attributes: {on_set: {type: steps}}
zones:
  deck: {seen_by: nobody}
  row: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  field: {per: player, seen_by: all}
  grave: {seen_by: all}
deal: {from: deck}
vars:
  bid: {per: player, start: 0, seen_by: owner}
  pot: {start: 0}
  mark: {per: card, start: 0, seen_by: owner}
procedures:
  seal(n): set me.bid to n
  relay(n): later run seal(n + 1)
  count(n): {if: n > 0, then: later run count(n - 1), else: set me.bid to 1}
  brand(n): set me.hand.top.mark to n
  post(n): [set me.bid to n, set pot to n]
  tell(n): [set me.bid to n, say: "{n}"]
  stake(n): add n to pot
  bury(rank): move (c for c in me.hand if c.rank == rank) to me.field face down
  sift(rank): {for: c in me.hand, do: {if: c.rank == rank, then: move c to row}}
  bare(rank): [show (c for c in me.hand if c.rank == rank), run bury(rank)]
  dig: add 1 to me.bid
  boo: {say: Boo}
  again: later run boo
  draw: deal 1 from deck to me.hand
  draw_boo: [run draw, run boo]
  confess(card): [show card, run boo, run dig]
  quiz: ask next to ok
  put_off_quiz: later run quiz
  name(card): [ask next to ok, move card to row]
  fetch(card): move card to me.hand
answers:
  ok: {}
  sealing(n): {do: set me.bid to n}
  burying(rank): {do: run bury(rank)}
  topping(n): {when: n < 9, do: set me.bid to n}
  capped(n): {choose: {k: 0..n}, do: set me.bid to k}
  musing: {do: {if: me.bid > 0, then: later run dig}}
effects:
  dug: {after: dig, do: show deck.top to me}
ending: {when: turns >= 9}
"""
AMOUNT, RANK, CARD = {"n": "1..5"}, {"rank": "ranks"}, {"card": "me.hand"}
HIDE = "move card to me.field face down"


def game_with(steps, choose, **effects):
    rules = yaml.safe_load(RULES)
    rules["effects"] |= effects
    actions = {"go": {"choose": choose, "do": steps}, "wait": {}}
    return load_data(rules | {"phases": {"main": {"actions": actions}}})


def played(game, move, **zones):
    """The state at the first question or after the move, and what each seat was told."""
    state = game.new(1, {"zones": {"hand.0": ["pit", "wolf"], **zones}})
    events = state.apply(move)
    return state, [events.seen_by(seat) for seat in range(2)]


def warnings(game):
    check_rules(game.rules, found := Diagnostics())
    return {each.code for each in found if not each.code.startswith("unused")}


def if_pit(*then, otherwise=None):
    return {"if": "card.rank == pit", "then": [*then]} | ({"else": otherwise} if otherwise else {})


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("later run seal(n)", False),
        ("later run relay(n)", False),
        ("later run count(n)", False),
        ("later run brand(n)", False),
        ("ask me to sealing(n)", False),
        ("ask next to sealing(n)", False),
        ("ask me to topping(n)", False),
        ("later invite others to sealing(n * 2)", False),
        ([{"if": "n > 2", "then": "later run dig"}], False),
        (["later run stake(n - 1)", "set me.bid to n"], False),
        ("later run bury(rank)", False),
        ("ask me to burying(rank)", False),
        ("run sift(rank)", False),
        ("later run sift(rank)", False),
        ("later run stake(n)", True),
        ("later run post(n)", True),
        ("later run bare(rank)", True),
        ("ask next to capped(n)", True),
        ([{"if": "n > 2", "then": "ask next to capped(3)"}], True),
    ],
    ids=str,
)
def test_an_argument_is_told_as_it_would_be_without_the_detour(steps, told):
    choose, argument = (RANK, "wolf") if "rank" in str(steps) else (AMOUNT, "4")
    _, (mine, theirs) = played(game_with(steps, choose), f"go {argument}")
    assert mine[0].arguments == (argument,)
    assert theirs[0].arguments == (argument if told else None,)


def test_nor_is_it_said_or_kept_for_the_others():
    game = game_with(["later run tell(n)", "ask next to ok"], AMOUNT)
    low, high = (played(game, f"go {n}")[0] for n in (1, 5))
    assert low.view(1).block == high.view(1).block
    assert low.view(0).block != high.view(0).block
    events = high.apply("ok")
    said = [e.parts[0].items for seat in (0, 1) for e in events.seen_by(seat) if e.kind == "say"]
    assert said == [("5",), (None,)]


def test_an_argument_that_another_seat_needs_stays_public_and_the_rest_do_not():
    game = game_with(["later run seal(k)", "ask next to topping(n)"], AMOUNT | {"k": "1..2"})
    assert played(game, "go 4 2")[1][1][0].arguments == ("4", None)
    assert warnings(game) == {"told-argument"}


def test_a_card_that_waits_unseen_is_in_nobody_s_view():
    game = game_with(["let top = row.top", "later run name(top)", "ask next to ok"], AMOUNT)
    one, other = (played(game, "go 1", row=[card])[0] for card in ("owl", "wolf"))
    assert all(one.view(seat).block == other.view(seat).block for seat in range(2))


@pytest.mark.parametrize(
    "steps",
    [
        [{"for": "c in row", "do": {"if": "c.rank == owl", "then": "later run fetch(c)"}}],
        [
            "let low = row[0]",
            "let high = row[1]",
            {"if": "me.bid == 0", "then": "later run fetch(low)", "else": "later run fetch(high)"},
        ],
    ],
    ids=["in a loop", "either of two"],
)
def test_a_card_that_a_secret_puts_off_is_not_followed_by_its_place(steps):
    zones = {"row": ["owl", "wolf"]}
    state = game_with(steps, AMOUNT).new(
        1, {"zones": zones, "known": {"1": {"row": {"places": [1]}}}}
    )
    assert state.view(1).zones["row"].cards == (None, "wolf")
    state.apply("go 1")
    assert state.view(1).zones["row"].cards == (None,)


CHAIN = {"trap": {"arrives_in": "field", "when": "card.rank == pit", "do": "run dig"}}


@pytest.mark.parametrize(
    ("steps", "effects", "named"),
    [
        ([HIDE, if_pit("run dig")], {}, False),
        ([HIDE, "run card.on_set"], {}, False),
        ([HIDE, if_pit("later run dig")], {}, False),
        ([HIDE, {"for": "c in me.hand if c.rank == wolf", "do": "run dig"}], {}, False),
        ([if_pit("run dig"), "ask next to ok", "show card"], {}, False),
        ([HIDE], CHAIN, False),
        ([HIDE, "run dig"], {}, True),
        ([if_pit("run dig"), "move card to grave"], {}, True),
        ([if_pit("later run dig"), "move card to grave"], {}, True),
        ([if_pit("later run confess(card)")], {}, True),
        ([HIDE, if_pit("run draw", "run dig")], {}, True),
    ],
    ids=str,
)
def test_an_effect_is_named_to_those_who_can_tell_that_it_was_reached(steps, effects, named):
    _, seen = played(game_with(steps, CARD, **effects), "go pit")
    mine, theirs = ("dug" in [e.name for e in events if e.kind == "effect"] for events in seen)
    assert (mine, theirs) == (True, named)


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ([if_pit("later run boo")], "say-leak"),
        ([if_pit("later run again")], "say-leak"),
        (["later run again", if_pit("run again")], "say-leak"),
        ([if_pit("later run draw_boo", otherwise="later run draw")], "say-leak"),
        ([if_pit("run boo"), "ask next to ok", "show card"], "say-leak"),
        ([if_pit("later run draw_boo")], None),
        ([if_pit("later run confess(card)")], None),
        ([if_pit("later run boo"), "show card"], None),
        ([if_pit("later run put_off_quiz")], "question-leak"),
        ([if_pit("ask next to ok"), "show card"], "question-leak"),
        ([if_pit("later run dig"), "ask next to ok"], "question-leak"),
        (["later run quiz", if_pit("later run dig")], "question-leak"),
        (
            [{"for": "n in 1..2", "do": ["ask next to ok", if_pit("later run dig")]}],
            "question-leak",
        ),
        (["ask players to musing"], "question-leak"),
        (["ask next to musing"], None),
        (["ask next to ok", if_pit("later run dig")], None),
        ([if_pit("later run count(2)")], None),
        (["show card", if_pit("later run dig"), "ask next to ok"], None),
    ],
    ids=str,
)
def test_what_all_can_tell_of_a_step_that_is_put_off_gets_a_warning(steps, code):
    assert warnings(game_with(steps, CARD)) == ({code} if code else set())


@pytest.mark.parametrize(("one", "other"), [("left_of(me)", "me"), ("deck.top", "next.hand.top")])
def test_a_later_step_keeps_the_one_question_that_it_was_released_with(one, other):
    more = "procedures: {q(x): later ask me to nod(x)}\nanswers: {nod(x): {}}"
    game = wolves(f"{{do: [run q({one}), run q({other})]}}", more)
    assert len(game.program.pauses.questions) == 1
