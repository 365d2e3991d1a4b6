"""Maps each character of a decoded scalar to its offset in the source."""

import re

from rulekit.diagnostics import Span
from rulekit.syntax.yaml.tree import ScalarNode

# Decoding folds, drops and adds white space, but keeps every other character in order. So the nth
# non-space character of the text is the nth non-space character or escape of the source.
_SOLID = re.compile(r"[^ \t\n\x85\u2028\u2029\xa0\ufeff]")
_BLANK_ESCAPE = r"[ \t\ntnNLP_]|(?:x|u00|U000000)(?i:20|09|0a|85|a0)|(?:u|U0000)(?i:202[89]|feff)"
_ESCAPE = r"u(?i:d[89ab]..)\\u....|x..|u....|U........|."
_UNITS = {
    "'": re.compile(f"''|{_SOLID.pattern}"),
    '"': re.compile(rf"\\(?P<blank>{_BLANK_ESCAPE})|\\(?:{_ESCAPE})|{_SOLID.pattern}"),
}


class Offsets:
    """Turns ranges of a scalar's text into spans. Building it takes time linear in the scalar."""

    def __init__(self, scalar: ScalarNode) -> None:
        self._source = scalar.span.source
        self._start, end = scalar.span.start, scalar.span.end
        if scalar.style in ("'", '"'):
            self._start, end = self._start + 1, end - 1
        elif scalar.style:
            header_end = self._source.text.find("\n", self._start, end)
            self._start = end if header_end < 0 else header_end + 1
        self._places: list[tuple[int, int]] | None = None
        if self._source.text[self._start : end] != scalar.text:
            self._places = self._align(scalar, end)

    def _align(self, scalar: ScalarNode, end: int) -> list[tuple[int, int]]:
        matches = _UNITS.get(scalar.style, _SOLID).finditer(self._source.text, self._start, end)
        units = (match.span() for match in matches if match.lastgroup != "blank")
        places: list[tuple[int, int]] = []
        reached = self._start
        for character in scalar.text:
            place = next(units, (end, end)) if _SOLID.match(character) else (reached, reached)
            places.append(place)
            reached = place[1]
        return [*places, (reached, reached)]

    def span(self, start: int, end: int) -> Span:
        if self._places is None:
            return Span(self._source, self._start + start, self._start + end)
        first = self._places[start][0]
        return Span(self._source, first, self._places[end - 1][1] if end > start else first)
