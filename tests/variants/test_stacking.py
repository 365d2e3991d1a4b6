"""House rules stack. bench/variant_pairs.py is the same check at full length."""

from unittest.mock import patch

import pytest

import rulekit
from rulekit.resources import bundled_variants
from rulekit.testing import assert_passes, runner
from tests.support.exploring import brief_default
from tests.support.stacks import BASES, GAMES, PAIRS, house_rules_of, recordings, write_stack

NEEDS_ITS_OWN_MOVES = {"suitless-wilds"}


@pytest.mark.parametrize(("one", "other"), PAIRS)
@pytest.mark.sampled
def test_a_pair_passes_and_plays_the_same_in_either_order(one, other, tmp_path):
    forward, backward = write_stack(tmp_path, one, other), write_stack(tmp_path, other, one)
    # A pair's clashes are among those of all at once, below.
    assert not rulekit.validate(forward)
    played = list(recordings(forward, 200))
    assert played == list(recordings(backward, 200))
    # Any other event is a rule error, a broken invariant or a lapsed skip or turn.
    assert {event for events, _ in played[1:-1] for event in events} <= {"finished", "capped"}


@pytest.mark.parametrize("base", GAMES)
def test_all_of_a_games_house_rules_at_once(base):
    stack = house_rules_of(base)
    assert len(stack) >= 4
    # bench/variant_pairs.py searches at full length.
    with brief_default(settings=2, play=0.1), patch.object(runner, "effort_for", lambda _: 1_200):
        report = assert_passes(base, variants=stack, strict=True)
    assert report.stack.accepted and not report.warnings and not report.lost_turns


@pytest.mark.parametrize("name", sorted(set(BASES) - NEEDS_ITS_OWN_MOVES))
def test_a_house_rule_is_short_and_brings_its_own_examples(name):
    rules, examples = bundled_variants()[name].read_text(encoding="utf-8").split("\nexamples:\n")
    lines = rules.partition("\nrulebook:\n")[0].strip().splitlines()
    assert sum(not line.lstrip().startswith("refusal:") for line in lines) <= 15
    assert "\nabout: " in rules and examples.strip()
