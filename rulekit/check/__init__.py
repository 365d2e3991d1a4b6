"""The checker: names, types, visibility and bounds. It turns declarations into a program."""

from rulekit.check.compiler import check_rules, compile_program, fill_rulebook
from rulekit.check.files import check_files

__all__ = ["check_files", "check_rules", "compile_program", "fill_rulebook"]
