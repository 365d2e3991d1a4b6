"""The search bot goes by its view and its seed, and by nothing else."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from rulekit.bots import play_out, seat_bots
from rulekit.bots.search.posing import pose
from rulekit.wasm.search import Searcher
from tests.support.games import GAMES, bundled, load_text, states_of
from tests.support.twins import Watched, every_hand, plant_in_views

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
    """The bot's move in a state, and in one with other unseen cards."""
    watched, changed = Watched(bundled(name), seed=3), 0
    state = watched.state
    turns = (number for number in watched.at_random(90) if len(state.moves()) > 1)
    for number in islice(turns, 0, 42, 7):
        move = choice(state, number)
        for seed in range(3):
            other = watched.twin(state.player, seed)
            changed += other.position()["zones"] != state.position()["zones"]
            yield move, choice(other, number)
    assert changed


@pytest.mark.parametrize("name", GAMES)
def test_changing_unseen_cards_never_changes_the_move(name):
    for move, other in choices_beside_twins(name):
        assert move == other


def test_the_twins_notice_a_bot_that_sees_every_hand(monkeypatch):
    plant_in_views(monkeypatch, every_hand)
    assert any(move != other for move, other in choices_beside_twins("hearts"))


def test_the_seed_does_change_the_move():
    state = bundled("hearts").new(1)
    assert len({choice(state, seed) for seed in range(20)}) > 1


def faces(game, snapshot):
    deck = game.program.deck
    return [[deck.faces[deck.cards[card]].text for card in cards] for cards in snapshot.zones]


@pytest.mark.parametrize("name", ["shiesta", "cquence-teams", "go-fish", "klondike", "hearts"])
def test_a_sample_fits_the_view(name):
    game = bundled(name)
    searcher = Searcher(game.program)
    for state in choices_in(game, 12):
        view = state.view(state.player)
        pose(searcher, view, seed=1)
        sample = searcher.sample(5)
        assert game.restore(sample).moves() == view.moves()
        assert replace(sample, zones=(), chance=0) == replace(state.snapshot(), zones=(), chance=0)
        assert sorted(sum(sample.zones, ())) == list(range(len(game.program.deck.cards)))
        for shown, held in zip(view.zones.values(), faces(game, sample), strict=True):
            pairs = list(zip(shown.cards, held, strict=True))
            assert all(seen in (None, card) for seen, card in pairs)
            assert Counter(shown.known) <= Counter(card for seen, card in pairs if seen is None)


def test_samples_are_spread_as_the_views_own_are():
    game = load_text(SECRETS)
    position = {
        "zones": {"hand.0": ["1H"], "hand.1": ["3H", "2H"]},
        "known": {"0": {"hand.1": {"cards": ["3H"]}}},
    }
    view = game.new(1, position).view(0)
    searcher = Searcher(game.program)
    pose(searcher, view, seed=2)
    count = 1_500
    ours = [searcher.sample(number) for number in range(count)]
    theirs = [view.sample(number).snapshot() for number in range(count)]
    for part in (
        lambda sample: tuple(faces(game, sample)[2]),
        lambda sample: faces(game, sample)[0][-1],
        lambda sample: sample.cells,
    ):
        found, expected = Counter(map(part, ours)), Counter(map(part, theirs))
        assert found.keys() == expected.keys()
        assert len(found) > 2
        assert all(abs(found[key] - expected[key]) < 0.06 * count for key in expected)


def test_threads_and_earlier_games_change_nothing():
    def play(game, seed):
        moves = play_out(game.new(seed), seat_bots("search:100", game, seed))
        return [str(move) for move, _ in islice(moves, 25)]

    game, untouched = bundled("cquence"), bundled("cquence").configured(players=4)
    alone = [play(game, seed) for seed in reversed(range(6))][::-1]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, [untouched] * 6, range(6))) == alone
