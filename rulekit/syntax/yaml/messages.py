"""Error messages for characters that an author meant as text and that YAML treats as syntax."""

import re
from collections.abc import Collection

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Source, Span, nearest
from rulekit.syntax.yaml.tree import ScalarNode, shortened

_TAG = re.compile(r"![^\s,\]}]*")
_TIGHT_COMMENT = re.compile(r"[ \t]+(#[^\s#].*)")
_INDENT = re.compile(r"[^\S\n]*")


def report_tag(span: Span, diagnostics: Diagnostics) -> None:
    """Reports the tag on the node at `span`. Most are a `not` written as in C."""
    tag = _TAG.search(span.source.text, span.start)
    assert tag is not None
    place = Span(span.source, *tag.span())
    if tag[0].startswith(("!!", "!<")):
        message = f"`{shortened(tag[0])}` is a YAML tag, and a rule file may have none"
        diagnostics.error("yaml-tag", message, place, "delete it")
    else:
        message = "YAML reads `!` as the start of a tag, and a rule file may have none"
        diagnostics.error(
            "yaml-tag", message, place, "for the opposite of a condition, write `not`"
        )


def report_alias(
    anchor: str, anchors: Collection[str], span: Span, diagnostics: Diagnostics
) -> None:
    match = nearest(anchor, list(anchors)[:200])
    diagnostics.error(
        "unknown-alias",
        f"YAML reads `*` as an alias, but no anchor `&{shortened(anchor)}` ends before this",
        span,
        f"did you mean `*{match}`?" if match else "if this is text, put it in quotes",
    )


def report_comparison(span: Span, diagnostics: Diagnostics) -> None:
    diagnostics.error(
        "missing-left-side",
        "this comparison has no left side, so YAML reads `>` as the start of folded text",
        span,
        f"say what is compared, as in `rank {shortened(span.text)}`",
    )


def report_missing_space(span: Span, key: str, value: str, diagnostics: Diagnostics) -> None:
    diagnostics.error(
        "missing-space",
        "YAML needs a space after the colon",
        span,
        f"write `{shortened(f'{key}: {value}')}`",
    )


def report_indentation(source: Source, line_start: int, diagnostics: Diagnostics) -> None:
    indent = _INDENT.match(source.text, line_start)
    assert indent is not None
    odd = indent[0].lstrip(" ")
    what = "a tab" if odd.startswith("\t") else "a non-breaking or wide space"
    diagnostics.error(
        "bad-indentation",
        f"this line is indented with {what}",
        Span(source, indent.end() - len(odd), indent.end()),
        "indent with ordinary spaces, here and in the rest of the file",
    )


def report_nesting(span: Span, diagnostics: Diagnostics) -> None:
    message = f"lists and mappings may nest at most {limits.NESTING} deep"
    diagnostics.error("nested-too-deep", message, span)


def comment_after(scalar: ScalarNode) -> Span | None:
    """A `#word` straight after a plain scalar, which may have been meant as part of it."""
    match = None if scalar.style else _TIGHT_COMMENT.match(scalar.span.source.text, scalar.span.end)
    return Span(scalar.span.source, *match.span(1)) if match else None


def report_comment(span: Span, diagnostics: Diagnostics) -> None:
    word = re.match(r"#([\w.]+)", span.text)
    diagnostics.error(
        "cut-by-comment",
        "YAML reads `#` as the start of a comment, so the rest of this line is lost",
        span,
        f"to count cards write `size({shortened(word[1]) if word else 'zone'})`; "
        "text with a `#` needs quotes",
    )


def report_missing_value(
    key: ScalarNode, value: ScalarNode, wanted: str, diagnostics: Diagnostics
) -> None:
    if comment := comment_after(value):
        report_comment(comment, diagnostics)
    elif value.span.source.text.endswith("-", 0, value.span.start):
        dash = Span(value.span.source, value.span.start - 1, value.span.start)
        diagnostics.error(
            "missing-value", "this item is empty", dash, f"give {wanted}, or delete it"
        )
    else:
        message = f"`{shortened(key.text)}` has no value"
        diagnostics.error("missing-value", message, key.span, f"give {wanted}")
