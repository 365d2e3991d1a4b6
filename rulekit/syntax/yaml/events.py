"""PyYAML's events, the same from libyaml and from pure Python. Nothing is ever constructed."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import yaml

_PADDING = "\ufdd0"
_SURROGATE_PAIR = re.compile(r"\\u((?i:d[89ab][0-9a-f]{2}))\\u((?i:d[c-f][0-9a-f]{2}))")
# Text copied from a web page or a chat often comes in a Markdown fence.
_FENCE = re.compile(r"^`(?=``+[a-z]* *$)", re.MULTILINE)
_ODD_SPACE = re.compile("[\t\x85\u2028\u2029\ufeff]")
_SPACES = "[ \xa0\u2000-\u200a\u202f\u3000]"
# Other spaces are kept inside text, but not where they separate YAML's own signs.
_SEPARATING_SPACE = re.compile(
    rf"^(?:-?{_SPACES})+|(?<=:){_SPACES}+|(?<!{_SPACES}){_SPACES}+$", re.MULTILINE
)
_WIDE_SPACE = re.compile(_SPACES.replace(" ", ""))
# A name that PyYAML ends at a sign keeps that meaning. Others are as in YAML 1.2, but `&&` and `*=`
# are left to be reported, and a last colon ends a key.
ANCHOR_NAME = (
    r"(?:[-0-9A-Za-z_]++(?=[?:%@`])"
    r"|[-.\w\x80-\U0010ffff](?>(?:[^\s,\[\]{}:]|:(?=[^\s,\[\]{}]))*))"
)


def smoothed(text: str) -> str:
    """`text` at the same length, with harmless constructs that a parser refuses replaced."""
    text = _ODD_SPACE.sub(" ", text)
    if "```" in text:
        text = _FENCE.sub("#", text)
    if _WIDE_SPACE.search(text):
        text = _SEPARATING_SPACE.sub(lambda match: _WIDE_SPACE.sub(" ", match[0]), text)
    return _SURROGATE_PAIR.sub(_as_one_escape, text)


def _as_one_escape(pair: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML does not join."""
    character = bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
    return f"\\U{ord(character):08x}{_PADDING * 2}"


def scalar_text(event: Any) -> str:
    text: str = event.value
    if text.isascii():
        return text
    return text.replace(_PADDING, "").encode("utf-8", "replace").decode("utf-8")


def events(text: str) -> Iterator[Any]:
    """Streams the events, so that a limit stops the parser early. Raises MarkedYAMLError."""
    given = 0
    try:
        for event in _parsed(parser_class()(text)):
            yield event
            given += 1
    except yaml.MarkedYAMLError as error:
        if error.context not in ("while scanning an anchor", "while scanning an alias"):
            raise
        yield from islice(_parsed(_WiderAnchors(text)), given, None)


class _WiderAnchors(yaml.BaseLoader):
    """The slower Python parser, for anchors with dots or accents, which PyYAML refuses."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._text = text

    def scan_anchor(self, TokenClass: Any) -> Any:
        name = re.compile(ANCHOR_NAME).match(self._text, self.index + 1)
        if name is None:
            return super().scan_anchor(TokenClass)  # type: ignore[no-untyped-call]
        start = self.get_mark()
        self.forward(1 + len(name[0]))
        return TokenClass(name[0], start, self.get_mark())


def _parsed(parser: Any) -> Iterator[Any]:
    try:
        while (event := parser.get_event()) is not None:
            yield event
    except (ValueError, OverflowError) as error:
        # The Python scanner hands any `\U` escape to chr().
        raise yaml.MarkedYAMLError(None, None, "unknown escape", parser.get_mark()) from error
    finally:
        parser.dispose()


@cache
def parser_class() -> Any:
    """libyaml's parser, if it is there and counts characters: some builds count bytes."""
    if yaml.__with_libyaml__:
        *_, last = yaml.parse("é\n", yaml.CBaseLoader)
        if last.end_mark and last.end_mark.index == 2:
            return yaml.CBaseLoader
    return yaml.BaseLoader
