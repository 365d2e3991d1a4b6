"""What every file in games/ and games/variants/ must do, by being there."""

import pytest

import rulekit
from rulekit.resources import bundled_games, bundled_variants
from rulekit.testing import assert_passes

FILES = bundled_games() | bundled_variants()


@pytest.mark.parametrize("name", FILES)
def test_it_validates_with_no_warning_and_passes_a_short_test(name):
    report = assert_passes(FILES[name], games=2)
    assert [warning.message for warning in report.warnings] == []
    assert report.examples > 0
    assert rulekit.load(name).about
