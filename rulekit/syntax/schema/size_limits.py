"""Refuses a file that is plainly past a limit, before slower stages spend seconds on it.

These counts are lower bounds. The checker holds the exact limits.
"""

import re

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Span
from rulekit.syntax.error_limit import Abandoned
from rulekit.syntax.yaml.tree import MappingNode, SequenceNode, scalars

_COUNTED = (
    ("ranks", limits.FACES, "different faces"),
    ("suits", limits.FACES, "different faces"),
    ("zones", limits.ZONES, "zones"),
    ("vars", limits.VAR_CELLS, "var cells"),
)
_CODE_SECTIONS = (
    "require",
    "define",
    "rules",
    "procedures",
    "answers",
    "effects",
    "phases",
    "ending",
)
_NODE = re.compile(
    r"""(?!(?:and|or|not|else|in|by|to|from|under|turn|game)\b)\b\w+|"[^"]*"|'[^']*'|[-+*%<>]"""
)


def refuse_oversize(root: MappingNode, diagnostics: Diagnostics) -> None:
    """Raises Abandoned after reporting the limit."""
    for section, limit, what in _COUNTED:
        node = root.get(section)
        count = len(node.pairs) if isinstance(node, MappingNode) else 0
        count = len(node.items) if isinstance(node, SequenceNode) else count
        if count > limit:
            message = f"a game may have at most {limit:,} {what}, and this has {count:,} {section}"
            _refuse(message, root.pairs[section].key.span, diagnostics)
    if len(root.span.source.text) <= limits.INLINED_NODES:
        return
    nodes = 0
    for section in (*_CODE_SECTIONS, "invariants"):
        for scalar in scalars(root.get(section), but=("about", "say", "refusal")):
            if len(scalar.text) <= limits.EXPRESSION_CHARACTERS:
                nodes += len(_NODE.findall(scalar.text))
            if nodes > limits.INLINED_NODES:
                message = f"a game's expressions may have at most {limits.INLINED_NODES:,} parts"
                _refuse(message, scalar.span, diagnostics)


def _refuse(message: str, span: Span, diagnostics: Diagnostics) -> None:
    diagnostics.error("game-too-large", message, span)
    raise Abandoned
