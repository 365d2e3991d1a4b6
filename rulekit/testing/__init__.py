"""Testing a rule file: its examples, then many games played in search of a fault."""

from rulekit.testing.clashes import Clash
from rulekit.testing.report import Failure, Report
from rulekit.testing.runner import assert_passes, run

__all__ = ["Clash", "Failure", "Report", "assert_passes", "run"]
