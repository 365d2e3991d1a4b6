"""Converts between offsets in a source and the editor's lines and columns.

pygls's own conversion also breaks lines at form feeds and U+2028, which the protocol does not.
"""

from dataclasses import dataclass

from lsprotocol import types

from rulekit.diagnostics import Source, Span

# The codec, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, slots=True)
class PositionMap:
    """`mark` is the byte-order mark that the editor counts, and the source has lost."""

    encoding: str
    mark: str = ""

    def range(self, span: Span) -> types.Range:
        start, end = (self._position(span.source, offset) for offset in (span.start, span.end))
        return types.Range(start, end)

    def offset(self, source: Source, position: types.Position) -> int:
        """A position past the end of its line, or of the file, means that end."""
        if position.line >= len(source.line_starts):
            return len(source.text)
        codec, width = _CODECS[self.encoding]
        units = max(0, position.character - (0 if position.line else self._units(self.mark)))
        data = source.line(position.line + 1).encode(codec, "replace")
        return source.line_starts[position.line] + len(
            data[: units * width].decode(codec, "ignore")
        )

    def _position(self, source: Source, offset: int) -> types.Position:
        line, column = source.locate(offset)
        before = (self.mark if line == 1 else "") + source.line(line)[: column - 1]
        return types.Position(line - 1, self._units(before))

    def _units(self, text: str) -> int:
        codec, width = _CODECS[self.encoding]
        return len(text.encode(codec, "replace")) // width
