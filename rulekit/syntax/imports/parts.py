"""Shared parts: files that games extend, and that are no games themselves."""

from rulekit.diagnostics import Diagnostics
from rulekit.syntax.bundle import Bundle
from rulekit.syntax.model import RuleFile
from rulekit.syntax.parsing import parse
from rulekit.syntax.schema.shapes import missing_sections

_LEFT_TO_THE_GAME = ("missing-section", "missing-key")


def is_part(bundle: Bundle) -> bool:
    """Whether the file lies in a folder called `parts`, and lacks a section that games need."""
    path, roots = bundle.files[-1].path, [file.document.root for file in bundle.files]
    sections = {key for root in roots if root for key in root.pairs}
    return path is not None and path.parent.name == "parts" and bool(missing_sections(sections))


def check_form(part: Bundle, diagnostics: Diagnostics) -> RuleFile | None:
    """As `parse`, but reports only the mistakes that a game extending the part cannot fix."""
    found = Diagnostics()
    rules = parse(part, found)
    for diagnostic in found:
        if diagnostic.code not in _LEFT_TO_THE_GAME:
            diagnostics.add(diagnostic)
    return rules
