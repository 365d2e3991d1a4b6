"""The search bot in the middle of a move."""

from rulekit.bots import play_out, seat_bots
from rulekit.bots.search.history import History
from tests.support.games import load_text
from tests.support.pauses import KITCHEN, RIVAL_SETS

# Blocking wins the game, and a meld is worth its ranks. The advice knows neither.
PRIZES = (
    KITCHEN.replace("- later invite others to block(mine)", "- set me.points to 50")
    .replace("- ask next to pay or dump", "- add 17 * size(cards) - 10 to me.points")
    .replace("advice: size(cards)", "advice: 0 - size(cards)")
)


def state_with(game, second):
    hands = {"hand.0": ["1C", "2C", "3C"], "hand.1": [second, "5D"], "hand.2": ["1D", "2D"]}
    return game.new(0, {"zones": hands, "rest": "stock"})


def test_it_finds_the_winning_answer_and_the_winning_set():
    game = load_text(PRIZES)
    bots = seat_bots("search:300", game, 1)
    state = state_with(game, "4D")
    state.apply("lay 1C")
    assert str(bots[2].choose(state)) == "block 1D"
    state = state_with(game, "4D")
    state.apply("meld 1C ...")
    assert len(list(play_out(state, bots))) == 2 and state.winners == [0]


def test_it_does_not_use_who_else_can_answer():
    game = load_text(RIVAL_SETS.replace(" or dump\n            else", "\n            else"))
    able, unable = state_with(game, "1H"), state_with(game, "4D")
    able.apply("lay 1C")
    unable.apply("lay 1C")
    assert (able.actors, unable.actors) == ([1, 2], [2])
    for seed in range(8):
        one, other = (seat_bots("search:8", game, seed)[2].choose(s) for s in (able, unable))
        assert one == other


def test_a_pick_does_not_make_it_forget_the_positions_that_it_has_met():
    state, history = state_with(load_text(KITCHEN), "4D"), History()
    played = history.visit(state.view(0))
    played[7] += 1
    picking = state.copy()
    picking.apply("meld 1C ...")
    assert not history.visit(picking.view(0))
    again = state.game.new(0, state.position() | {"moves_made": 6})
    assert history.visit(again.view(0)) == {7: 1}
