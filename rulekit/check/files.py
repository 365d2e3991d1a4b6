"""Checks a game's files together: their merged rules, and what each does to those it extends."""

from collections.abc import Iterable

from rulekit.check.compiler import check_rules
from rulekit.check.context import Mention
from rulekit.check.variants.blame import Checker, with_blame
from rulekit.check.variants.meant_entries import with_meant_entries
from rulekit.check.variants.overrides import override_warnings
from rulekit.diagnostics import Diagnostic, Diagnostics, Span
from rulekit.syntax import Bundle, model, parse

# Comparing files takes more than linear time. This is about ten times the largest bundled game.
_MOST_NODES = 20_000


def check_files(
    bundle: Bundle, diagnostics: Diagnostics
) -> tuple[model.RuleFile | None, dict[Span, Mention]]:
    """Reports all that `validate` does. Gives what `parse` and `check_rules` give."""
    found = Diagnostics()
    rules = parse(bundle, found)
    mentions = check_rules(rules, found) if rules else {}
    if rules and not found.has_errors and _is_modest(bundle):
        for warning in override_warnings(bundle):
            found.add(warning)
    for diagnostic in at_their_causes(bundle, found, check_rules):
        diagnostics.add(diagnostic)
    return rules, mentions


def at_their_causes(
    bundle: Bundle, found: Iterable[Diagnostic], check: Checker
) -> list[Diagnostic]:
    """What `check` found in the merged rules, told of the lines that the author can mend."""
    if not _is_modest(bundle):
        return [*found]
    told = with_blame(bundle, with_meant_entries(bundle, [*found]), check)
    return sorted(told, key=lambda diagnostic: (diagnostic.file, diagnostic.span.start))


def _is_modest(bundle: Bundle) -> bool:
    return sum(file.document.nodes for file in bundle.files) <= _MOST_NODES
