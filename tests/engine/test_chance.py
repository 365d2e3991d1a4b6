"""Saved games depend on these numbers. They were worked out from the formulas in semantics.md."""

import pytest

from rulekit import UsageError
from rulekit.program.chance import Chance, batch_seed, shuffle, stream_start


def test_splitmix64_gives_its_published_numbers():
    chance = Chance(1234567)
    assert [chance.next64() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_streams_and_batch_seeds():
    assert [stream_start(1, stream) for stream in range(3)] == [
        13830413928045401970,
        6869446166584666695,
        8084911050856847527,
    ]
    assert [batch_seed(1, i) for i in range(3)] == [
        54697427474512,
        108968645471494,
        107552708494883,
    ]


def test_a_seats_picks_and_pick_of_one_draws_nothing():
    chance = Chance.for_seat(1, 0)
    assert [chance.pick(1) + chance.pick(100) for _ in range(6)] == [50, 8, 85, 13, 20, 70]


def test_the_tables_shuffle():
    cards = list(range(10))
    shuffle(cards, Chance(stream_start(1, 0)).pick)
    assert cards == [1, 7, 5, 4, 6, 0, 9, 2, 8, 3]


def test_a_pick_from_nothing_is_refused():
    with pytest.raises(UsageError, match="nothing to choose"):
        Chance(1).pick(0)
