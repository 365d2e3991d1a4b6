"""`rulekit test` on a file with measures."""

import pytest

from rulekit.testing import run
from tests.support.wolves import written

DRAW = "{do: deal 1 from deck to me.hand}"


@pytest.mark.parametrize("at", ["start", "deal_end", "end"])
def test_a_rule_error_in_a_measure_fails_the_test(tmp_path, at):
    path = written(
        tmp_path, DRAW, f"measures: {{share: {{at: {at}, is: 6 // size(player.field)}}}}"
    )
    (failure,) = run(path, games=1).failures
    assert (failure.check, failure.diagnostic.code) == ("rule-error", "division-by-zero")
    assert "in a measure" in str(failure)
    assert run(path, games=0).ok


def test_a_sound_measure_passes(tmp_path):
    assert run(written(tmp_path, DRAW, "measures: {share: 6 // size(player.hand)}"), games=2).ok
