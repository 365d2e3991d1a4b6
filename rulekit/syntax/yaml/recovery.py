"""Error recovery: explains a YAML parse error, and masks the faulty value to parse the rest."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import yaml

from rulekit.diagnostics import Diagnostics, Note, Source, Span
from rulekit.syntax.yaml import messages
from rulekit.syntax.yaml.events import ANCHOR_NAME, events
from rulekit.syntax.yaml.tree import shortened

_LINE = re.compile(
    r"(?P<indent> *+)(?P<dashes>(?>(?:- ++)*))"
    r"""(?:(?P<key>"[^"]*+"|'[^']*+'|[^\s\[{"'#&*!>|](?>(?:[^:#]|:(?=\S))*)):(?: ++|$))?"""
    r"(?P<value>.*)"
)
_JOINED = re.compile(r"([\w.-]+(?:\([\w, ]*\))?):(\S.*)")
_FLOW_MAPPING = re.compile(r"""\{ *["']?[\w .-]+["']? *:""")
_LONGEST_LINE = 10_000


@dataclass(frozen=True, slots=True)
class Mask:
    """Text to put in place of as many characters, from `start`."""

    start: int
    text: str


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    indent: int
    is_item: bool
    key: str | None
    value: str
    span: Span


def explain(error: Any, source: Source, text: str, diagnostics: Diagnostics) -> Mask | None:
    """Reports the cause of a MarkedYAMLError in `text`, which has the offsets of `source`."""
    at = min(error.problem_mark.index, len(text))
    opened = error.context_mark.index if error.context_mark else at
    context, problem = error.context or "", error.problem or ""
    here = _line(source, text, at)
    if "depth" in problem:
        # libyaml looks ahead, and may meet its own limit before it hands over any event.
        messages.report_nesting(Span(source, at, at), diagnostics)
        return None
    if "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
        start = max(text.rfind("\\", 0, at + 1), 0)
        message = "inside double quotes a backslash starts an escape, and this is not one"
        hint = "use single quotes, or write `\\\\`"
        diagnostics.error("bad-escape", message, Span(source, start, start + 2), hint)
        return Mask(start, "/") if text[start] == "\\" else None
    if "quoted scalar" in context:
        _report_unclosed(Span(source, opened, opened + 1), diagnostics)
        return None
    if "flow" in context and text[opened : opened + 1] in ("[", "{") and opened < here.start:
        _report_unclosed(Span(source, opened, opened + 1), diagnostics, Span(source, at, at))
        return None
    if "simple key" in context:
        here = _line(source, text, opened)
    before = _line_before(source, text, here)
    for line in (here, before):
        if line and (mask := _missing_space(line, diagnostics)):
            return mask
    if not _stands_alone(here.value) or (here.key and _holds_colon(here.value)):
        return _bad_value(here, diagnostics)
    if quote := _runaway_quote(source, text, here):
        _report_unclosed(quote, diagnostics)
    elif "simple key" in context or (here.value and not here.key and not here.is_item):
        message = "this line is neither `key: value` nor a list item"
        hint = "add the colon or the `- `; to continue the line above, indent it further"
        diagnostics.error("yaml-syntax", message, here.span, hint)
    elif before and (here.key or here.is_item):
        _report_alignment(here, before, source, diagnostics)
    else:
        hint = "check the brackets, quotes and indentation up to here"
        diagnostics.error("yaml-syntax", "this is not valid YAML", Span(source, at, at), hint)
    return None


def _line(source: Source, text: str, offset: int) -> _Line:
    start = text.rfind("\n", 0, offset) + 1
    content = text[start : start + _LONGEST_LINE].partition("\n")[0].rstrip()
    parts = _LINE.match(content)
    assert parts is not None
    value = "" if parts["value"].startswith("#") else parts["value"]
    span = Span(source, start + parts.start("value"), start + parts.start("value") + len(value))
    return _Line(start, len(parts["indent"]), bool(parts["dashes"]), parts["key"], value, span)


def _line_before(source: Source, text: str, line: _Line) -> _Line | None:
    end = line.start - 1
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        if text[start:end].strip()[:1] not in ("", "#"):
            return _line(source, text, start)
        end = start - 1
    return None


def _stands_alone(value: str) -> bool:
    try:
        for _ in events(f"- {value}"):
            pass
    except yaml.MarkedYAMLError:
        return False
    return True


def _holds_colon(value: str) -> bool:
    value = re.sub(rf"^&{ANCHOR_NAME} +", "", value)
    is_plain = value[:1] not in ("[", "{", '"', "'", "&")
    return is_plain and re.search(r":( |$)", value.partition(" #")[0]) is not None


def _is_one_list(value: str) -> bool:
    """Whether the bracket that opens the value is the one that ends it."""
    depths = accumulate((sign == "[") - (sign == "]") for sign in value)
    return value[0] == "[" and next((n for n, d in enumerate(depths) if not d), 0) == len(value) - 1


def _missing_space(line: _Line, diagnostics: Diagnostics) -> Mask | None:
    if line.is_item:
        return None
    start = line.span.start
    if not line.key and (joined := _JOINED.fullmatch(line.value)):
        messages.report_missing_space(line.span, joined[1], joined[2], diagnostics)
        return Mask(start + joined.start(2), " ".ljust(len(joined[2]), "x"))
    if not line.key and re.match(r"-[^\W\d]", line.value):
        hint = f"write `- {shortened(line.value[1:])}`"
        diagnostics.error("missing-space", "YAML needs a space after the dash", line.span, hint)
        return Mask(start + 1, " ".ljust(len(line.value) - 1, "x"))
    return None


def _bad_value(line: _Line, diagnostics: Diagnostics) -> Mask | None:
    value, span = line.value, line.span
    first = Span(span.source, span.start, span.start + 1)
    quoted = f"'{value}'" if '"' in value and "'" not in value else f'"{value}"'
    quote_it = f"write {quoted}" if len(value) < 50 else "put all of it in quotes"
    if value[0] == ">":
        messages.report_comparison(span, diagnostics)
    elif value[0] == "!":
        messages.report_tag(span, diagnostics)
    elif value[0] in "\"'" and value.count(value[0]) == 1:
        _report_unclosed(first, diagnostics)
        return None
    elif value[0] in "[{" and sum(map(value.count, "[{")) != sum(map(value.count, "]}")):
        message = "the brackets on this line do not match"
        diagnostics.error("unclosed-bracket", message, span, "close each `[` and `{` once")
        return None
    elif not line.key and not line.is_item and value[0] not in "%@`":
        message = "YAML cannot read this line"
        hint = "inside `[...]` or `{...}`, a value with brackets or commas needs quotes"
        diagnostics.error("yaml-syntax", message, span, hint)
        return None
    elif _FLOW_MAPPING.match(value):
        message = "YAML cannot read this `{...}`: a comma is missing, or a value needs quotes"
        hint = "write one key a line, without the braces"
        diagnostics.error("needs-quotes", message, span, hint)
    elif line.key and _is_one_list(value):
        message = "YAML cannot read this `[...]`: a comma is missing, or an item needs quotes"
        hint = "write one item a line, each after a dash; if it is one expression, put it in quotes"
        diagnostics.error("needs-quotes", message, span, hint)
    elif not value[0].isalnum() and not _stands_alone(value.replace(":", " ")):
        message = f"a value that starts with `{value[0]}` means something else to YAML"
        diagnostics.error("needs-quotes", message, first, quote_it)
    else:
        colon = re.search(r":( |$)", value)
        offset = span.start + (colon.start() if colon else 0)
        report_colon(Span(span.source, offset, offset + 1), value, quote_it, diagnostics)
        if value.endswith(":"):
            return None
    return Mask(span.start, "x" * len(value))


def report_colon(colon: Span, value: str, hint: str, diagnostics: Diagnostics) -> None:
    if re.search(r"\s\?.*:", value[:500]):
        hint = "write `a if condition else b` in place of `condition ? a : b`"
    message = "YAML reads `: ` as the end of a key, even in the middle of a value"
    diagnostics.error("needs-quotes", message, colon, hint)


def _runaway_quote(source: Source, text: str, line: _Line | None) -> Span | None:
    """A quote on a nearby line that was closed only by the next quoted value's opening."""
    for _ in range(200):
        if line is None or (line := _line_before(source, text, line)) is None:
            break
        if line.value[:1] in ("'", '"'):
            unclosed = line.value.count(line.value[0]) == 1
            return Span(source, line.span.start, line.span.start + 1) if unclosed else None
    return None


def _report_unclosed(opening: Span, diagnostics: Diagnostics, stop: Span | None = None) -> None:
    if stop is None:
        message = "this quote is never closed"
        diagnostics.error("unclosed-quote", message, opening, f"end the text with {opening.text}")
        return
    closing = "]" if opening.text == "[" else "}"
    diagnostics.error(
        "unclosed-bracket",
        f"this `{opening.text}` is not closed, or a comma is missing inside it",
        opening,
        f"close it with `{closing}`",
        (Note("YAML read as far as this", stop),),
    )


def _report_alignment(here: _Line, before: _Line, source: Source, diagnostics: Diagnostics) -> None:
    def first_word(line: _Line) -> Span:
        start = line.start + line.indent
        return Span(source, start, start + (1 if line.is_item else len(line.key or line.value)))

    if before.value and not before.key and not before.is_item:
        message = "this line is neither `key: value` nor a list item"
        diagnostics.error("yaml-syntax", message, before.span, "is a colon missing?")
        return
    if here.indent > before.indent and before.value:
        message = "this line is indented under one that already has a value"
        hint = "line it up with its neighbours"
    elif here.indent == before.indent and here.is_item != before.is_item:
        message = "list items and keys cannot stand side by side"
        hint = "indent this line under the key that it belongs to"
    else:
        message = "this line does not line up with the entries above it"
        hint = "entries of one list or mapping start in the same column"
    notes = (Note("the line before", first_word(before)),)
    diagnostics.error("bad-indentation", message, first_word(here), hint, notes)
