"""A rule file written for version 1 of the format still loads and plays."""

from pathlib import Path

import pytest

import rulekit

SAMPLE = Path(__file__).with_name("rules-v1.yaml")


def test_it_has_no_mistakes() -> None:
    assert rulekit.validate(SAMPLE) == []


@pytest.mark.parametrize(("seed", "scores"), [(1, [58, 66, 58, 66]), (2, [60, 56, 60, 56])])
def test_it_plays_the_same_game(seed: int, scores: list[int]) -> None:
    state = rulekit.load(SAMPLE).new(seed=seed)
    while not state.over:
        state.apply(state.moves()[0])
    assert state.finished
    assert list(state.scores) == scores
