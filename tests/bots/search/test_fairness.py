"""The search bot goes by its view and its seed, and by nothing else."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from rulekit.bots import play_out, seat_bots
from rulekit.program.chance import TABLE_STREAM, stream_start
from rulekit.wasm.search import Searcher
from tests.support.games import GAMES, bundled, load_text, states_of
from tests.support.twins import Watched, every_hand, plant_in_views, with_the_same_past

SECRETS = """
rulekit: 1
name: Secrets
players: 2
ranks: [1, 2, 3]
suits: [hearts]
deck:
  pack: {copies: 2}
zones:
  draw: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
deal: {from: draw}
vars:
  guess: {per: player, start: 4, min: 4, max: 6, seen_by: owner}
  tally: {start: 7, seen_by: nobody}
phases:
  play:
    actions:
      take: {do: deal 1 from draw to me.hand}
      stop: {do: end game}
ending: {when: not draw, score: player.guess + tally, winner: highest}
"""


def choices_in(game, count):
    states = (state for state in states_of(game, seed=3, limit=90) if len(state.moves()) > 1)
    return list(islice(states, 0, None, 7))[:count]


def choice(state, seed):
    return seat_bots("search:60", state.game, seed)[state.player].choose(state)


def choices_beside_twins(name):
    """The bot's move in a position, and in one with other unseen cards."""
    watched, changed = Watched(bundled(name), seed=3), 0
    state = watched.state
    turns = (number for number in watched.at_random(90) if len(state.moves()) > 1)
    for number in islice(turns, 0, 42, 7):
        move = choice(state.game.new(0, state.position()), number)
        for seed in range(3):
            other = watched.twin(state.player, seed)
            changed += other.position()["zones"] != state.position()["zones"]
            yield move, choice(other, number)
    assert changed


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_changing_unseen_cards_never_changes_the_move(name):
    for move, other in choices_beside_twins(name):
        assert move == other


@pytest.mark.parametrize("name", ["hearts", "go-fish", "shiesta"])
def test_nor_does_it_after_the_same_history(name):
    pairs = [
        (choice(s, 1), choice(twin, 1)) for s, _, twin in with_the_same_past(bundled(name), 2, 21)
    ]
    assert pairs and all(move == other for move, other in pairs)


def test_the_twins_notice_a_bot_that_sees_every_hand(monkeypatch):
    plant_in_views(monkeypatch, every_hand)
    assert any(move != other for move, other in choices_beside_twins("hearts"))


def test_the_seed_does_change_the_move():
    state = bundled("hearts").new(1)
    assert len({choice(state, seed) for seed in range(20)}) > 1


def rollout_sample(view, seed):
    """The state that the searcher's rollouts begin from, with the generator that made it."""
    searcher = Searcher(view.game.program)
    searcher.set_root(view.block, view.seat, 0)
    instance = searcher._instance
    instance.view(instance.layout.chance)[0] = stream_start(seed, TABLE_STREAM)
    instance.call("deal")
    return view.game.tables.layout.unpack(instance.block.tobytes())


@pytest.mark.parametrize("name", ["shiesta", "cquence-teams", "go-fish", "klondike", "hearts"])
def test_plain_rollouts_begin_from_the_views_own_stand_ins(name):
    game = bundled(name)
    for state in choices_in(game, 12):
        view = state.view(state.player)
        sample = rollout_sample(view, 5)
        assert replace(sample, known=[]) == replace(view.stand_in(5).snapshot(), known=[])
        assert sample.fits(game.program) and view.stand_in(5).view(view.seat) == view


def test_samples_are_spread_evenly():
    position = {
        "zones": {"hand.0": ["1H"], "hand.1": ["3H", "2H"]},
        "known": {"0": {"hand.1": {"cards": ["3H"]}}},
    }
    view, count = load_text(SECRETS).new(1, position).view(0), 1_200
    samples = [view.sample(seed).position() for seed in range(count)]
    # Beside the known 3H lies one of 1H, 2H, 2H and 3H, and either may be on top.
    hands = {"3H 1H": 1, "1H 3H": 1, "3H 2H": 2, "2H 3H": 2, "3H 3H": 2}
    for part, shares in (
        (lambda sample: " ".join(sample["zones"]["hand.1"]), hands),
        (lambda sample: sample["zones"]["draw"][-1], {"1H": 1, "2H": 2, "3H": 1}),
        (lambda sample: tuple(sample["vars"].values()), {(4, n, 7): 1 for n in (4, 5, 6)}),
    ):
        found, total = Counter(map(part, samples)), sum(shares.values())
        assert found.keys() == shares.keys()
        assert all(abs(found[key] / count - shares[key] / total) < 0.05 for key in shares)


def test_threads_and_earlier_games_change_nothing():
    def play(game, seed):
        moves = play_out(game.new(seed), seat_bots("search:100", game, seed))
        return [str(move) for move, _ in islice(moves, 25)]

    game, untouched = bundled("cquence"), bundled("cquence").configured(players=4)
    alone = [play(game, seed) for seed in reversed(range(6))][::-1]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, [untouched] * 6, range(6))) == alone
