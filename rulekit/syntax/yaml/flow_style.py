"""Reports what YAML misreads inside `[...]` and `{...}`: commas, and a colon without a space."""

import re

from rulekit.diagnostics import Diagnostics, Span
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.yaml.messages import report_missing_space
from rulekit.syntax.yaml.tree import Broken, Node, ScalarNode

_JOINED = re.compile(r"([\w.-]+):(\S.*)")
_COLON = re.compile(r"\s*:")


def mend_items(items: list[Node], diagnostics: Diagnostics) -> list[Node]:
    """Reports each call that was split at its commas, and leaves one Broken in its place."""
    mended: list[Node] = []
    start, unclosed = 0, 0
    for item in items:
        if not unclosed:
            start = len(mended)
        mended.append(item)
        was_open = unclosed > 0
        if isinstance(item, ScalarNode) and not item.style:
            unclosed = max(0, unclosed + item.text.count("(") - item.text.count(")"))
        if was_open and not unclosed:
            mended[start:] = [_split(mended[start], item, "[...]", diagnostics)]
    return mended


def mend_pairs(pairs: list[tuple[Node, Node]], diagnostics: Diagnostics) -> list[tuple[Node, Node]]:
    """Reports each key without a colon that is really a whole pair, or the rest of a value."""
    mended: list[tuple[Node, Node]] = []
    cut: list[Node] = []

    def close_cut() -> None:
        if cut:
            mended[-1] = (mended[-1][0], _split(mended[-1][1], cut[-1], "{...}", diagnostics))
            cut.clear()

    for key, value in pairs:
        if isinstance(key, ScalarNode) and _lacks_colon(key, value):
            if not key.style and (joined := _JOINED.fullmatch(key.text)):
                close_cut()
                report_missing_space(key.span, joined[1], joined[2], diagnostics)
                stop_if_swamped(diagnostics, key.span)
                name = Span(key.span.source, key.span.start, key.span.start + joined.end(1))
                mended.append((ScalarNode(name, joined[1]), Broken(key.span)))
                continue
            if mended and _is_unquoted_text(mended[-1][1]):
                cut.append(key)
                continue
        close_cut()
        if mended and _ends_signature(mended[-1][0], key):
            mended[-1] = (_split(mended[-1][0], key, "{...}", diagnostics), value)
        else:
            mended.append((key, value))
    close_cut()
    return mended


def _lacks_colon(key: ScalarNode, value: Node) -> bool:
    is_empty = isinstance(value, ScalarNode) and value.is_empty
    return is_empty and not _COLON.match(key.span.source.text, key.span.end)


def _is_unquoted_text(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and bool(node.text)


def _ends_signature(previous: Node, key: Node) -> bool:
    if not (isinstance(previous, ScalarNode) and isinstance(key, ScalarNode)) or previous.style:
        return False
    return previous.text.count("(") > previous.text.count(")") and key.text.endswith(")")


def _split(first: Node, last: Node, brackets: str, diagnostics: Diagnostics) -> Broken:
    span = Span(first.span.source, first.span.start, max(first.span.end, last.span.end))
    hint = "put it in quotes, or write one entry a line without the brackets"
    if len(span.text) < 60 and re.fullmatch(r"\w+(, *\w+)+", span.text):
        hint = f"for a list write `[{span.text}]`; text needs quotes"
    diagnostics.error(
        "split-at-comma",
        f"inside `{brackets}` YAML splits this at its comma",
        span,
        hint,
    )
    stop_if_swamped(diagnostics, span)
    return Broken(span)
