"""The checker: names, types, visibility and bounds. It turns declarations into a program."""

from rulekit.check.compiler import check_rules, compile_program

__all__ = ["check_rules", "compile_program"]
