"""`known`: memory in advice and labels, and shown cards among an answer's choices."""

import pytest

import rulekit
from rulekit.narrate.labels import labels_seen
from rulekit.table.gestures import gestures
from rulekit.table.shown_cards import shown_cards
from rulekit.testing.checks import leak_to
from rulekit.wasm import Machine
from rulekit.wasm.search.searcher import RolloutConfig, Searcher
from tests.support.agreement import engines, play_many
from tests.support.checking import with_action
from tests.support.games import load_text
from tests.support.twins import Watched

# Whoever looks before guessing is right.
PEEK = load_text("""
    rulekit: 1
    players: 2
    ranks: [1, 2, 3, 4, 5, 6, 7, 8]
    zones:
      stock: {seen_by: nobody}
      hand: {per: player, seen_by: owner}
    deal: {from: stock, each_player: {hand: 1}}
    vars: {right: {per: player, start: 0}}
    labels:
      seen: {zone: hand, when: player != me and known(zone), text: "saw {known(zone)}"}
    ending: {when: turns == 2, score: player.right, payoff: {is: player.right, min: 0, max: 1}}
    phases:
      play:
        actions:
          peek:
            advice: -1 if known(next.hand) else 5
            do: [show next.hand to me, keep turn]
          guess:
            choose: {rank: ranks}
            advice: 9 if any(c.rank == rank for c in known(next.hand)) else 0
            do: add (1 if next.hand.top.rank == rank else 0) to me.right
""")
SEARCH = load_text("""
    rulekit: 1
    players: 3
    ranks: [1, 2, 3, 4]
    deck: {pack: {copies: 5}}
    zones:
      stock: {seen_by: nobody}
      hand: {per: player, seen_by: owner}
    deal: {from: stock, each_player: {hand: 3}}
    ending: {max_moves: 12}
    answers:
      seize(player):
        choose: {card: known(player.hand)}
        advice: order(card.rank)
        do: move card under stock
      keep:
        choose:
          card: known(take_last(stock, 3))
        do: move card to me.hand
    phases:
      play:
        actions:
          search:
            choose: {player: others}
            do: [show player.hand to me, ask me to seize(player)]
          scout:
            do: ["show take_last(stock, 3) to next", ask next to keep]
""")


@pytest.mark.parametrize("game", engines(PEEK), ids=["wasm", "python"])
def test_advice_is_the_same_from_a_state_a_view_and_a_sample(game):
    state = game.new(3)
    assert state.advice() == [5, *[0] * 8]
    state.apply("peek")
    (held,) = state.position()["zones"]["hand.1"]
    wanted = [-1, *(9 * (str(rank) == held) for rank in range(1, 9))]
    sample = state.view(0).sample(1)
    assert [each.advice() for each in (state, state.view(0), sample, sample.view(0))] == [
        wanted
    ] * 4


def test_a_batch_plays_by_what_was_seen():
    assert set(Machine(PEEK.program).play_batch(1, 0, 50, ["advised"] * 2).scores) == {1}


def test_a_rollout_remembers_what_it_was_shown_and_nothing_of_the_last_one():
    searcher, state = Searcher(PEEK.program), PEEK.new(1)
    searcher.configure(RolloutConfig(epsilon=0, sense=1, turns=9, moves=9))
    searcher.set_root(state.view(0).block, 0, seed=1)

    def worths(*moves):
        searcher.set_candidates([PEEK.parse_move(move).id for move in moves])
        searcher.try_moves(range(40))
        return searcher.totals()[0]

    peeking, again, guessing = worths("peek", "peek", "guess 1")
    assert peeking == again > guessing + 10


def test_a_label_tells_what_was_seen_to_that_seat_alone():
    state = PEEK.new(3)
    state.apply("peek")
    (held,) = state.position()["zones"]["hand.1"]
    seen = [labels_seen(state.view(seat), "AB") for seat in range(2)]
    assert [[(each.place, each.pieces[-1].text) for each in labels] for labels in seen] == [
        [("hand.1", held)],
        [],
    ]


def test_shown_cards_agree_on_both_engines_and_do_not_leak():
    play_many(SEARCH, 40)
    watched = Watched(SEARCH, 2)
    for _ in watched.at_random(11):
        assert [leak_to(seat, watched.state, watched.recall) for seat in range(3)] == [None] * 3


@pytest.mark.parametrize("game", engines(SEARCH), ids=["wasm", "python"])
@pytest.mark.parametrize(("move", "asked"), [("search 1", 0), ("scout", 1)])
def test_in_another_seat_s_sample_the_asked_seat_has_seen_the_cards(game, move, asked):
    state = game.new(1)
    state.apply(move)
    for seed in range(5):
        sample = state.view(2).sample(seed)
        view = sample.view(asked)
        assert view.advice() == sample.advice()
        assert view.sample(seed + 9).moves() == sample.moves()


def test_a_card_that_was_not_shown_is_refused():
    state = SEARCH.new(1, {"zones": {"hand.1": ["2", "1", "2"]}, "rest": "stock"})
    state.apply("search 1")
    assert [str(move) for move in state.moves()] == ["seize 1", "seize 2"]
    assert state.view(0).why_not("seize 3") is not None


def test_the_table_turns_shown_cards_up_to_be_clicked():
    zones = {"hand.0": ["1"], "hand.1": ["2", "1", "2"]}
    state = SEARCH.new(1, {"zones": zones, "rest": "stock"})
    state.apply("search 1")
    assert [shown_cards(state.view(seat)) for seat in range(3)] == [
        {"hand.1": ["1", "2", "2"]},
        {},
        {},
    ]
    steps = [each["steps"] for each in gestures(state.view(0), 0)]
    assert steps == [[["c:0:hand.1"]], [["c:1:hand.1", "c:2:hand.1"]]]


SHOW, ASK = "show next.hand to me", "ask me to seize"


@pytest.mark.parametrize(
    ("steps", "source", "accepted"),
    [
        ([SHOW, ASK], "next.hand", True),
        (["show next.hand", {"if": "x > 0", "then": ASK}], "next.hand", True),
        (["let p = next", "show p.hand to me", ASK], "next.hand", True),
        (["show me.hand to next", "ask next to seize"], "mover.hand", True),
        (["show next.stock to next", "ask next to seize"], "me.stock", True),
        (["show draw to others", "ask others together to seize"], "draw", True),
        ([{"for": "p in others", "do": ["show draw to p", "ask p to seize"]}], "draw", True),
        (["show leader.hand to me", ASK], "leader.hand", True),
        ([ASK], "next.hand", False),
        (["show next.rack to me", ASK], "next.hand", False),
        (["show next.hand to next", ASK], "next.hand", False),
        (["show next.hand to next", "ask next to seize"], "next.hand", False),
        ([SHOW, "deal 1 from draw to next.hand", ASK], "next.hand", False),
        ([SHOW, "reverse", ASK], "next.hand", False),
        (["show leader.hand to me", "set leader to next", ASK], "leader.hand", False),
        ([{"if": "x > 0", "then": SHOW}, ASK], "next.hand", False),
        ([SHOW, {"for": "n in 1..2", "do": ASK}], "next.hand", False),
        ([SHOW, ASK, ASK], "next.hand", False),
        ([SHOW, f"later {ASK}"], "next.hand", False),
        (["show draw", "ask others to seize"], "draw", False),
        (["show take(draw, 2) to me", ASK], "take(draw, 3)", False),
        (["let cards = list(draw)", "shuffle draw", "show cards to me", ASK], "draw", False),
        (
            ["let p = next", {"for": "n in 1..2", "do": ["show p.hand to me", ASK, "reverse"]}],
            "next.hand",
            False,
        ),
    ],
)
def test_only_cards_that_were_just_shown_may_be_chosen(steps, source, accepted):
    answers = {"seize": {"choose": {"card": f"known({source})"}, "do": "move card to pile"}}
    if accepted:
        program = with_action({"do": steps}, answers=answers).program
        assert program.written.answers[0].parameters[0].mode == "face"
    else:
        with pytest.raises(rulekit.RuleFileError, match="cannot depend on what a player remembers"):
            with_action({"do": steps}, answers=answers)


def test_without_known_a_shown_card_is_chosen_by_its_place():
    answers = {"keep": {"choose": {"card": "draw"}}}
    program = with_action({"do": ["show draw to me", "ask me to keep"]}, answers=answers).program
    assert program.written.answers[0].parameters[0].mode == "position"


def test_at_the_table_a_guess_is_a_button_whatever_the_player_holds():
    offered = gestures(PEEK.new(1).view(0), 0)
    assert [(each["button"], each["steps"]) for each in offered] == [(True, [])] * 9
