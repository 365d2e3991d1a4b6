"""Testing a rule file: its examples, then many games played in search of a fault."""

from rulekit.testing.report import Failure, Report
from rulekit.testing.runner import assert_passes, run

__all__ = ["Failure", "Report", "assert_passes", "run"]
