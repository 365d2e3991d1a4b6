"""Plays many games between bots: how fair and how long they are, and what a rule changed."""

from rulekit.simulate.api import compare, simulate
from rulekit.simulate.errors import FailedGame, Interrupted, WorkerError, WriteError
from rulekit.simulate.estimates import Estimate
from rulekit.simulate.recorded import CardReport, CardRow, OwnMeasure, ValueGroup, WinsBy
from rulekit.simulate.results import Comparison, Contrast, Simulation

__all__ = [
    "CardReport",
    "CardRow",
    "Comparison",
    "Contrast",
    "Estimate",
    "FailedGame",
    "Interrupted",
    "OwnMeasure",
    "Simulation",
    "ValueGroup",
    "WinsBy",
    "WorkerError",
    "WriteError",
    "compare",
    "simulate",
]
