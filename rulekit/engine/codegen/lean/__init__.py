"""The generator's short cuts, for code that tells nobody what it does.

Most come from a sorted zone being a bit set: a test of every card in it becomes a mask. A short cut
may work something out early or in another order. It never leaves out anything that can fail, and
never touches anything that charges work.
"""

from rulekit.engine.codegen.lean.choices import LeanChoices
from rulekit.engine.codegen.lean.expressions import LeanExpressions
from rulekit.engine.codegen.lean.steps import LeanSteps

__all__ = ["LeanChoices", "LeanExpressions", "LeanSteps"]
