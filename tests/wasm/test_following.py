"""The quick comparison of bench/agreement.py passes the engines, and can tell them apart."""

import pytest

from tests.support.following import follow_many
from tests.support.games import bundled


def test_the_engines_agree():
    assert follow_many(bundled("shiesta"), 500) >= 500


def test_another_rule_is_noticed(monkeypatch):
    game = bundled("shiesta").configured()
    monkeypatch.setattr(game, "new", game.configured(options={"equal_ranks": True}).new)
    with pytest.raises(AssertionError, match="the legal moves"):
        follow_many(game, 500)
