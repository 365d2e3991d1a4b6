"""What may follow `search:`, and how it is spent."""

import pytest

from rulekit.bots import seat_bots
from rulekit.bots.search import SearchBot, bot
from rulekit.bots.search.budget import DEFAULT_ROLLOUTS, Rollouts, Time
from rulekit.errors import BotError
from rulekit.wasm.search import Searcher
from tests.support.games import bundled, states_of


@pytest.fixture
def spent(monkeypatch):
    """How many rollouts each call into the module has played."""
    calls, entered = [], []
    set_candidates, try_moves = Searcher.set_candidates, Searcher.try_moves

    def noting_moves(self, moves):
        entered[:] = moves
        set_candidates(self, moves)

    def noting_rollouts(self, samples):
        calls.append(len(samples) * len(entered))
        try_moves(self, samples)

    monkeypatch.setattr(Searcher, "set_candidates", noting_moves)
    monkeypatch.setattr(Searcher, "try_moves", noting_rollouts)
    return calls


def first_move(chooser, seed=1):
    state = bundled("hearts").new(seed)
    return state, seat_bots(chooser, state.game, seed)[0].choose(state)


@pytest.mark.parametrize(
    ("name", "budget"),
    [
        ("search", Rollouts(DEFAULT_ROLLOUTS)),
        ("search:500", Rollouts(500)),
        ("Search: 10_000 ", Rollouts(10_000)),
        ("search:10ms", Time(0.01)),
        ("search:2.5 MS", Time(0.0025)),
        ("search:1s", Time(1)),
        ("search:.5s", Time(0.5)),
    ],
)
def test_a_budget_is_read(name, budget):
    assert seat_bots(name, bundled("hearts"), 1)[0].bot.budget == budget


@pytest.mark.parametrize(
    "text", ["", "0", "-5", "1.5", "0ms", "10 min", "9999s", "1e3", "9" * 5000]
)
def test_a_bad_budget_is_refused(text):
    with pytest.raises(BotError, match="is no budget for the search bot: give") as caught:
        seat_bots(f"search:{text}", bundled("hearts"), 1)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize("rollouts", [1, 7, 30, 500, 9_000])
def test_rollouts_are_used_up_and_never_exceeded(rollouts, spent):
    first_move(f"search:{rollouts}")
    assert rollouts - 2 < sum(spent) <= rollouts


def test_with_nothing_to_spend_it_takes_the_advice():
    state, move = first_move("search:1")
    assert state.advice()[state.moves().index(move)] == max(state.advice())


@pytest.mark.parametrize("seconds", [0.002, 0.05])
def test_a_time_is_used_up_and_never_exceeded(seconds, spent):
    def clock():
        return sum(spent) * 1e-5

    first_move(SearchBot(Time(seconds, clock)))
    assert 0.95 * seconds < clock() <= seconds * 1.001


def test_a_forced_move_costs_nothing(monkeypatch):
    monkeypatch.delattr(bot, "_searcher_for")
    state = next(s for s in states_of(bundled("hearts"), seed=1) if len(s.moves()) == 1)
    assert SearchBot(Rollouts(10))(state.view(state.player), None) == state.moves()[0]
