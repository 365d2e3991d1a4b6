import functools
import random

import pytest

from rulekit.narrate import consequences, narrate
from tests.support.games import load_text

NAMES = ["North", "East", "South"]
RULES = """
rulekit: 1
players: 3
ranks: [1, 2, 3, 4, 5]
suits: [C, D, H]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
  down: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 4}}
vars:
  points: {per: player, start: 0}
answers:
  pay:
    choose: {card: me.hand}
    do: move card to mover.hand
  bid:
    choose: {n: 0..3}
    do: set me.points to n
  block:
    choose: {card: me.hand}
    require: {same: pile and card.rank == pile.top.rank}
    say: "{me} blocks {mover} with {card}"
    do: move card to pile
effects:
  blocking:
    about: Anyone may block.
    after: lay
    do: later invite others to block
  refilling:
    after: lay
    do: later run refill
procedures:
  refill: deal 1 from stock to me.hand
phases:
  play:
    actions:
      lay:
        choose: {card: me.hand}
        do: move card to pile
      collect:
        do: ask others to pay
      open:
        do: ask players together to bid
      meld:
        choose:
          cards: {some: 2..3, from: me.hand}
        do: move cards to pile
      bury:
        choose:
          cards: {some: 2, from: me.hand}
        do: move cards to me.down
ending: {max_moves: 40, score: player.points}
"""
HANDS = {"hand.0": ["1C", "2C", "3C"], "hand.1": ["1D", "4D"], "hand.2": ["1H", "5H"]}


@functools.cache
def game(rules=RULES):
    return load_text(rules)


def told(moves, you, rules=RULES, **hands):
    zones = HANDS | {f"hand.{name[-1]}": cards for name, cards in hands.items()}
    position = {"phase": "play", "zones": zones | {"stock": ["5C"]}, "rest": "down.2"}
    state, program = game(rules).new(1, position), game(rules).program
    seen = [state.apply(move).seen_by(you) for move in moves]
    return [line.plain for events in seen for line in narrate(events, program, NAMES, you)]


def test_a_question_is_told_and_then_its_answer():
    assert told(["collect", "pay 4D", "pay 5H"], 2) == [
        "North collects.",
        "East is asked to pay.",
        "East pays a card.",
        "You are asked to pay.",
        "You pay 5H.",
    ]


def test_answers_given_together_are_told_one_by_one_once_all_are_in():
    assert told(["open", "bid 1", "bid 2", "bid 0"], 1) == [
        "North opens.",
        "Everyone is asked to bid, all at once.",
        "You choose: bid 2.",
        "North bids 1.",
        "Points: now 1 for North.",
        "You bid 2.",
        "Points: now 2 for you.",
        "South bids 0.",
    ]


def test_the_referee_hears_each_answer_once():
    state = game().new(1)
    events = [event for move in ["open", "bid 0", "bid 0", "bid 0"] for event in state.apply(move)]
    lines = [line.plain for line in narrate(events, game().program, NAMES)]
    assert lines[2:] == [f"{name} bids 0." for name in NAMES]


def test_consequences_keep_the_answers_that_a_move_sets_off():
    state = game().new(1)
    *_, last = [state.apply(move) for move in ["open", "bid 0", "bid 0", "bid 0"]]
    lines = consequences(list(last), game().program, NAMES)
    assert [line.plain for line in lines] == [f"{name} bids 0." for name in NAMES]


def test_an_answer_has_its_own_say():
    assert told(["lay 1C", "decline", "block 1H"], 1) == [
        "North lays 1C.",
        "South blocks North with 1H.",
        "North draws a card.",
    ]


@pytest.mark.parametrize("you", [0, 1, 2])
def test_a_decline_reads_the_same_as_being_unable(you):
    unable = told(["lay 1C"], you, hand1=["2D", "4D"], hand2=["2H", "5H"])
    assert told(["lay 1C", "decline", "decline"], you) == unable
    assert len(unable) == 2


def test_a_games_own_action_called_decline_is_told():
    assert told(["decline"], 1, RULES.replace("collect:", "decline:"))[0] == "North declines."


def test_a_set_is_told_once_and_whole():
    assert told(["meld 3C ...", "meld 1C ...", "meld done"], 0) == ["You meld 1C 3C."]
    assert told(["meld 1C 2C 3C"], 1) == ["North melds 1C 2C 3C."]
    assert told(["bury 1C 2C"], 1) == ["North buries 2 cards."]


@pytest.mark.parametrize(
    ("what", "heard"), [("cards", "2 cards"), ("[c for c in cards if c.suit == C]", "a card")]
)
def test_a_say_tells_the_size_of_a_hidden_set_but_not_of_a_list_made_from_it(what, heard):
    rules = RULES.replace("bury:", f'bury:\n        say: "{{me}} hides {{{what}}}"')
    assert told(["bury 1C 2C"], 1, rules)[0] == f"North hides {heard}."


def test_whole_games_are_told_the_same_however_their_events_are_grouped():
    program = game().program
    for seed in range(3):
        state, chance, moves = game().new(seed), random.Random(seed), []
        while not state.over:
            moves.append(state.apply(chance.choice(state.moves())))
        for seat in range(3):
            seen = [events.seen_by(seat) for events in moves]
            apart = [line for events in seen for line in narrate(events, program, NAMES, seat)]
            assert narrate([e for events in seen for e in events], program, NAMES, seat) == apart
            assert not any("declin" in line.plain for line in apart)
