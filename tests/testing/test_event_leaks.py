"""Secrets that are planted in a seat's events, and generated files that mix all kinds of secret."""

from random import Random

import pytest

from rulekit.check import compiler
from rulekit.lower import effects
from rulekit.testing import run
from tests.support.agreement import play_many
from tests.support.random_mixed import look_for_leaks, random_mixed

RULES = """
rulekit: 1
players: 2
cards: {wolf: {copies: 4}, pit: {copies: 4}}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  row: {seen_by: nobody}
deal: {from: deck, each_player: {hand: 2}}
vars: {bid: {per: player, start: 0, seen_by: owner}}
procedures:
  seal(n): set me.bid to n
  bury(rank): move (c for c in me.hand if c.rank == rank) to row
  dig: add 1 to me.bid
effects: {dug: {after: dig, do: show deck.top to me}}
phases: {main: {actions: {go: ACTION}}}
ending: {when: turns >= 4}
"""
SEALED = "{choose: {n: 1..3}, do: later run seal(n)}"
BURIED = "{choose: {rank: ranks}, do: later run bury(rank)}"
TRAP = "{choose: {card: me.hand}, do: {if: card.rank == pit, then: run dig}}"


@pytest.fixture
def hints(tmp_path):
    def of(action):
        (path := tmp_path / "game.yaml").write_text(RULES.replace("ACTION", action))
        return [(each.check, each.diagnostic.hint) for each in run(path, games=300).failures]

    return of


@pytest.mark.parametrize(("action", "word"), [(SEALED, "`n`"), (BURIED, "`rank`"), (TRAP, "`dug`")])
def test_a_secret_that_the_checker_misses_is_found_in_the_events(hints, monkeypatch, action, word):
    monkeypatch.setattr(compiler, "told_too_widely", lambda ctx: {})
    monkeypatch.setattr(effects, "secret_effects", lambda ctx: {})
    [(check, hint)] = hints(action)
    assert check == "leak" and word in hint


def test_an_argument_that_the_author_makes_public_is_no_leak(hints):
    assert hints(SEALED.replace("1..3", "{from: 1..3, seen_by: all}")) == []


@pytest.mark.parametrize("seed", [0, 2])
def test_files_that_mix_all_kinds_of_secret_leak_none(seed):
    assert look_for_leaks(random_mixed(Random(seed)).on_engine("python"), seed, 20) > 5


def test_the_engines_agree_on_such_a_file():
    play_many(random_mixed(Random(0)), 10, longest=10)


def test_the_twins_notice_an_effect_that_is_named_to_all(monkeypatch):
    monkeypatch.setattr(effects, "secret_effects", lambda ctx: {})
    with pytest.raises(AssertionError, match="dug"):
        look_for_leaks(random_mixed(Random(0)).on_engine("python"), 0, 40)
