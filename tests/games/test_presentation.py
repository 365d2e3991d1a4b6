"""What a bundled game says can be heard, and its advice is worth following."""

import pytest

from rulekit.bots import play_out, seat_bots
from rulekit.simulate import simulate
from tests.support.games import GAMES, bundled

GAMES_OF_SKILL = [
    "hearts",
    "euchre",
    "oh-hell",
    "spades",
    "crazy-eights",
    "leduc-poker",
    "goofspiel",
]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_nothing_is_said_that_no_seat_may_hear(name):
    game = bundled(name)
    moves = play_out(game.new(1), seat_bots("advised", game, 1))
    for _, (_, events) in zip(range(150), moves, strict=False):
        heard = [
            [event for event in events.seen_by(seat) if event.kind == "say"]
            for seat in range(game.players)
        ]
        for event in events:
            assert event.kind != "say" or any(event in said for said in heard)


@pytest.mark.parametrize("name", GAMES_OF_SKILL)
def test_advice_scores_better_than_chance(name):
    game = bundled(name)
    if "single_deal" in game.options:
        game = game.configured(options={"single_deal": True})

    def total(bot):
        scores = []
        for seed in range(60):
            state = game.new(seed)
            names = [bot] + ["random"] * (game.players - 1)
            list(play_out(state, seat_bots(names, game, seed)))
            scores.append(state.scores[0] - state.scores[1])
        return -sum(scores) if game.program.ending.winner == "lowest" else sum(scores)

    assert total("advised") > total("random") + 30


@pytest.mark.parametrize(
    ("name", "games"),
    [("cheat", 20), ("big-two", 10), ("durak", 300), ("mau-mau", 300), ("picnic", 100)],
)
def test_advice_wins_more_than_its_share(name, games):
    game = bundled(name)
    bots = ["advised"] + ["random"] * (game.players - 1)
    run = simulate(game, games=games, bots=bots, rotate=False, seed=1, jobs=1, rule_sample=0)
    wins = run.to_json()["wins"]
    assert wins[0] > 1.5 * max(wins[1:])


@pytest.mark.parametrize("name", GAMES)
def test_every_action_is_explained_to_players(name):
    actions = [rule for rule in bundled(name).program.rules if rule.kind == "action"]
    assert actions and [action.name for action in actions if not action.text] == []
