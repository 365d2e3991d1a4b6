"""What every file in games/ and games/variants/ must do, by being there."""

import pytest

from rulekit.resources import bundled_games, bundled_variants
from rulekit.testing import assert_passes
from tests.support.exploring import brief_default
from tests.support.games import bundled

FILES = bundled_games() | bundled_variants()


@pytest.mark.parametrize("name", FILES)
def test_it_validates_with_no_warning_and_passes_a_short_test(name):
    with brief_default(settings=2, play=0.1, stepping=0.15):
        report = assert_passes(FILES[name])
    assert [warning.message for warning in report.warnings] == []
    assert [str(warning) for warning in report.lost_turns] == []
    assert report.examples > 0
    assert bundled(name).about
