"""Reads `cards: kingdom.csv` as the mapping that it stands for, with spans in the CSV file."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Source, Span, nearest
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.yaml.composer import report_duplicate
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    Node,
    Pair,
    ScalarNode,
    SequenceNode,
    canonical,
    shortened,
)

CARD_KEYS = ("title", "text", "copies", "suits")
Row = list[ScalarNode]

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FENCE = re.compile("`{3,}|~{3,}")
_TOTALS = ("total", "totals", "sum")
_COUNTS = ("qty", "quantity", "count", "amount", "number", "num", "how_many", "#")
_ITEMS = {"suits": re.compile(r'[^\s,;"]+'), "steps": re.compile(r"[^\s;][^\n;]*")}


def file_named(root: MappingNode | None) -> ScalarNode | None:
    """The value of `cards`, if it names a file."""
    node = root.get("cards") if root else None
    is_text = isinstance(node, ScalarNode) and not node.is_null and node.text.strip() != "remove"
    return node if is_text and isinstance(node, ScalarNode) else None


def read(source: Source, attributes: Mapping[str, bool], diagnostics: Diagnostics) -> Node:
    """`attributes` says of each declared attribute whether it holds steps."""
    whole = Span(source, 0, len(source.text))
    rows = _table(source, diagnostics)
    if rows is None:
        return Broken(whole)
    header, cards = rows[0], MappingNode(whole, {})
    keys = _columns(header, rows[1:], attributes, diagnostics)
    for row in rows[1:]:
        stop_if_swamped(diagnostics, row[0].span)
        filled = [(place, cell) for place, cell in enumerate(row) if cell.text]
        pairs = {keys[place].text: (keys[place], cell) for place, cell in filled if place in keys}
        if stray := next((cell for place, cell in filled if place >= len(header)), None):
            message = f"this row has more cells than the header's {len(header)}"
            hint = "a cell that holds the separator goes in double quotes"
            diagnostics.error("bad-card-list", message, stray.span, hint)
            cards.damaged = True
        if "name" not in pairs:
            if pairs:
                message, first = "this row has no `name`", next(iter(pairs.values()))[1]
                diagnostics.error("bad-card-list", message, first.span, "name it or delete it")
                cards.damaged = True
            continue
        _, name = pairs.pop("name")
        if name.text.casefold() in _TOTALS and "title" not in pairs:
            hint = "delete the row or, if it is a card, give it a `title`"
            diagnostics.error("bad-card-list", "this looks like a row of totals", name.span, hint)
        values = {
            text: Pair(key, _value(cell, "steps" if attributes.get(text) else text))
            for text, (key, cell) in pairs.items()
            if not stray
        }
        entry = Pair(name, MappingNode(name.span, values))
        if (earlier := cards.pairs.setdefault(canonical(name.text), entry)) is not entry:
            report_duplicate(name.text, name.span, earlier.key.span, diagnostics)
    return cards


def _heading(text: str) -> str:
    return canonical(text).casefold().replace(" ", "_")


def _table(source: Source, diagnostics: Diagnostics) -> list[Row] | None:
    """The rows from the header on. The separator is the one that gives a `name` column."""
    if found := _UNPRINTABLE.search(source.text):
        message = f"the control character U+{ord(found[0]):04X} cannot stand in a card list"
        diagnostics.error("bad-character", message, Span(source, *found.span()), "delete it")
        return None
    headers = [_header(source, separator) for separator in ",;\t"]
    _, start, separator = max(headers, key=lambda header: header[0])
    if start is None:
        message, hint = "this list has no `name` column", "add one, with a word for each card"
        diagnostics.error("bad-card-list", message, Span(source, 0, len(source.line(1))), hint)
        return None
    rows, reached = [], start
    try:
        for row in _rows(source, start, separator, strict=True):
            reached = row[-1].span.end + 1
            if _FENCE.fullmatch(row[0].text) and not any(cell.text for cell in row[1:]):
                # The list was pasted from Markdown. What follows its fence is prose.
                _warn_of_rows_after(source, reached, separator, diagnostics)
                break
            rows += [row] if any(cell.text for cell in row) else []
            if len(rows) > limits.CARDS:
                message = f"a deck may have at most {limits.FACES} different cards"
                diagnostics.error("game-too-large", message, row[0].span)
                return None
    except csv.Error:
        reached = source.text.find('"', reached) if '"' in source.text[reached:] else reached
        message = "the quotes in this row do not pair up, or a cell is too long"
        hint = 'a quoted cell ends with `"`, and one inside it is written `""`'
        diagnostics.error("bad-card-list", message, Span(source, reached, reached + 1), hint)
        return None
    return rows


def _warn_of_rows_after(source: Source, start: int, separator: str, found: Diagnostics) -> None:
    if row := re.compile(f"(?m)^.*{separator}.*{separator}.*").search(source.text, start):
        message = "this comes after the Markdown fence that ends the list, so it is ignored"
        hint = "if it is a card, delete the fence"
        found.warning("after-fence", message, Span(source, *row.span()), hint)


def _header(source: Source, separator: str) -> tuple[int, int | None, str]:
    """How many columns the header has with this separator, and where its line starts."""
    try:
        for row in _rows(source, 0, separator, strict=False):
            if any(_heading(cell.text) == "name" for cell in row):
                return len(row), source.line_starts[row[0].span.line - 1], separator
    except csv.Error:
        pass
    return 0, None, separator


def _rows(source: Source, start: int, separator: str, strict: bool) -> Iterator[Row]:
    text, lines = source.text, io.StringIO(source.text[start:])
    at = start
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
        row = []
        for cell in cells:
            while text[at : at + 1] == " ":
                at += 1
            # The reader gives no places, but a cell's length in the file follows from its text.
            is_quoted = text[at : at + 1] == '"'
            end = at + len(cell) + is_quoted * (2 + cell.count('"'))
            span = Span(source, at, end if is_quoted else at + len(cell.rstrip()))
            row.append(ScalarNode(span, cell.strip(), '"' * is_quoted))
            at = end + 1
        at = start + lines.tell()
        if row:
            yield row


def _columns(
    header: Row, rows: Sequence[Row], attributes: Mapping[str, bool], diagnostics: Diagnostics
) -> dict[int, ScalarNode]:
    """The key that each column gives, as it was declared, by the column's place."""
    declared = {_heading(name): name for name in (*attributes, "name", *CARD_KEYS)}
    keys: dict[int, ScalarNode] = {}
    for place, cell in enumerate(header):
        if name := declared.get(_heading(cell.text)):
            if earlier := next((key for key in keys.values() if key.text == name), None):
                report_duplicate(name, cell.span, earlier.span, diagnostics)
            else:
                keys[place] = ScalarNode(cell.span, name)
        elif cell.text or any(row[place].text for row in rows if place < len(row)):
            which = f"`{shortened(cell.text)}`" if cell.text else f"{place + 1}, with no heading,"
            word = _heading(cell.text).rstrip(".")
            meant = "copies" if word in _COUNTS else nearest(word, declared)
            hint = f"did you mean `{declared[meant]}`?" if meant else "declare it to use it"
            message = f"the column {which} is not one of `attributes`, so it is ignored"
            diagnostics.warning("unknown-column", message, cell.span, hint)
    return keys


def _value(cell: ScalarNode, sort: str) -> Node:
    """A cell may list suits, or steps one to a line or with semicolons between."""
    if sort not in _ITEMS:
        return cell
    inside = cell.span.text[1:-1] if cell.style else cell.span.text
    start, items = cell.span.start + bool(cell.style), list[Node]()
    for found in _ITEMS[sort].finditer(inside):
        text = found[0].rstrip()
        span = Span(cell.span.source, start + found.start(), start + found.start() + len(text))
        items.append(ScalarNode(span, text.replace('""', '"') if cell.style else text))
    return SequenceNode(cell.span, items)
