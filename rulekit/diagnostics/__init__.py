"""Places in source text, and messages about them."""

from rulekit.diagnostics.diagnostic import Diagnostic, Diagnostics, Note
from rulekit.diagnostics.render import printable, render
from rulekit.diagnostics.source import Source, Span
from rulekit.diagnostics.suggest import did_you_mean, nearest

__all__ = [
    "Diagnostic",
    "Diagnostics",
    "Note",
    "Source",
    "Span",
    "did_you_mean",
    "nearest",
    "printable",
    "render",
]
