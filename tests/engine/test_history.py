"""`view.history`: what it holds, what it survives, and that no secret comes with it."""

import gc
import pickle
from random import Random

import pytest

from rulekit import Events, State
from rulekit.bots import play_out, seat_bots
from rulekit.engine.observations import Observation
from rulekit.game import history
from rulekit.saves import SavedGame
from tests.engine.test_api import reachable
from tests.support.games import load_text

DEALS = """
rulekit: 1
players: 2
ranks: [1, 2, 3, 4]
suits: [C, D]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal: {from: stock, each_player: {hand: 2}}
phases:
  play:
    actions:
      wait: {}
      draw: {when: stock, do: deal 1 from stock to me.hand}
      play: {choose: {card: me.hand}, do: move card to pile}
      mix: {do: shuffle stock}
      again: {when: size(pile) > 5, do: redeal}
ending: {max_moves: 200000}
"""
PAUSES = """
rulekit: 1
players: 3
ranks: [1, 2, 3, 4]
suits: [C, D]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal: {from: stock, each_player: {hand: 2}}
answers:
  block:
    choose: {card: me.hand}
    require: {high: card.rank > 2}
    do: move card to pile
phases:
  play:
    actions:
      dare: {do: [keep turn, invite others to block]}
      lay: {choose: {cards: {some: 1..2, from: me.hand}}, do: move cards to pile}
ending: {max_moves: 50}
"""


@pytest.fixture(scope="module")
def game():
    return load_text(DEALS).on_engine("wasm")


def played(game, count, chance=None):
    """A state after random moves, and a view of seat 1 with what it must tell, after each."""
    state, moves, rolls = game.new(5, chance=chance), [], Random(1)
    told, views = state.opening.seen_by(1), []
    for _ in range(count):
        moves.append(rolls.choice(state.moves()))
        move = moves[-1] if rolls.random() < 0.8 else str(moves[-1])
        told = told + state.apply(move, chance).seen_by(1)
        told = told[max(n for n, event in enumerate(told) if event.kind == "deal") :]
        views.append((state.view(1), told))
        state = state.copy() if rolls.random() < 0.3 else state
    return state, moves, views


@pytest.mark.parametrize("order", [list, lambda views: views[::-7]])
@pytest.mark.parametrize("picks", [False, True])
def test_it_is_the_masked_events_since_the_deal_whenever_it_is_read(game, order, picks):
    _, moves, views = played(game, 120, Random(2).randrange if picks else None)
    assert [str(move) for move in moves].count("again") > 1
    for view, told in order(views):
        assert view.history == told


def test_copies_go_their_own_ways(game):
    state = game.new(1)
    twins = [state, state.copy(), state.copy().copy(), state.copy().copy()]
    for twin, move in zip(twins, ["wait", "draw", "mix", "wait"], strict=True):
        twin.apply(move)
        assert [e.action for e in twin.view(0).history if e.kind == "action"] == [move]


def test_it_is_no_part_of_equality_or_json(game):
    state = played(game, 9)[0]
    view, bare = state.view(1), game.new(0, state.position()).view(1)
    assert view.history and bare.history == []
    assert (view, view.to_json(), hash(view)) == (bare, bare.to_json(), hash(bare))


@pytest.mark.parametrize("read_first", [False, True])
def test_it_survives_pickles_and_saved_games(game, read_first):
    state, moves, views = played(game, 40)
    if read_first:
        assert views[30][0].history
    view, told = views[-1]
    assert pickle.loads(pickle.dumps(state)).view(1).history == told
    assert pickle.loads(pickle.dumps(view)).history == told
    assert SavedGame(game, 5, moves).state().view(1).history == told


def test_a_bot_hears_its_rivals(game):
    heard = []

    def listener(view, chance):
        heard.append([e.action for e in view.history if e.kind == "action"])
        return "wait"

    moves = play_out(game.new(1), seat_bots([lambda view, _: "mix", listener], game, 1))
    [next(moves) for _ in range(4)]
    assert heard == [["mix"], ["mix", "wait", "mix"]]


def test_neither_the_view_nor_its_pickle_holds_a_secret(game):
    views = []
    for hidden in (["3C", "4D"], ["4D", "3C"]):
        state = game.new(
            1,
            {
                "zones": {"hand.0": ["1C"], "hand.1": hidden[:1], "stock": hidden[1:]},
                "rest": "pile",
            },
        )
        state.apply("wait")
        state.apply("draw")
        views.append(view := state.view(0))
        held = reachable([view, view.history], stop=game)
        assert [item for item in held if isinstance(item, bytes)] == [view.block]
        assert not any(isinstance(item, State | Events) or item is state._log for item in held)
        assert not any(callable(item) for item in held)
        view._seat = 1
        assert view.history == state.view(0).history != state.view(1).history
        view._seat = 0
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])


def test_it_holds_no_trace_of_the_others_declines_or_picks():
    game = load_text(PAUSES)

    def after(hand, *moves):
        zones = {"hand.0": ["1C", "1D"], "hand.1": [hand], "hand.2": ["4C"]}
        state = game.new(1, {"zones": zones})
        for seat, move in moves:
            state.apply(move, seat=seat)
        view = state.view(2)
        return view.history, [link[2:] for link in view.__getstate__().get("_history", ())]

    dare, decline, block = (0, "dare"), (1, "decline"), (2, "block 4C")
    unable = after("2C", dare, block)
    assert unable == after("3C", dare, decline, block) == after("3C", dare, block, decline)
    assert [event.kind for event in unable[0]] == ["action", "ask", "action", "move"]
    assert after("2C", dare, (2, "decline")) == after("3C", dare, (2, "decline"), decline)
    assert after("2C", dare) == after("3C", dare, decline)
    assert after("2C") == after("2C", (0, "lay 1C ..."))


def test_a_very_long_game_is_logged_read_pickled_and_freed(game):
    gc.collect()
    state, tickets = game.new(1), len(history._ISSUED)
    wait = state.moves()[0]
    for number in range(100_000):
        state.apply(wait)
        state = state.copy() if number % 4 == 0 else state
    while "again" not in map(str, state.moves()):
        state.apply(next(m for m in [*state.moves()[1:], wait] if m.action != "mix"))
    told = state.apply("again").seen_by(0)
    assert pickle.loads(pickle.dumps(state)).moves_made == state.moves_made
    assert state.view(0).history == told[1:]
    del state
    assert len(history._ISSUED) == tickets


def test_a_very_long_history_is_freed_without_recursion():
    link = None
    for _ in range(100_000):
        link = Observation(link)
    assert len(link.links()) == 100_000
    del link
