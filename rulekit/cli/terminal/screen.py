"""Printing that fits the terminal's width."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from rulekit.cli.common import console
from rulekit.cli.terminal.style import Style, seat_names, text
from rulekit.narrate.lines import NEW_DEAL, Line
from rulekit.program import Program

_WIDEST = 100
_NARROWEST = 20


class Screen:
    """Standard output, for one game."""

    def __init__(self, program: Program) -> None:
        self.console = console()
        self.program = program
        self.style = Style(program)
        self.names = seat_names(program.players)
        self.after_blank = False
        self.headed: set[Line] = set()

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(self.console.width, _WIDEST))

    def print(self, *rows: Text) -> None:
        """Print rows that already fit."""
        for row in rows:
            row.rstrip()
        self.console.print(Text("\n").join(rows), soft_wrap=True)
        self.after_blank = not rows or not rows[-1]

    def blank(self) -> None:
        """One blank line, however often it is asked for."""
        if not self.after_blank:
            self.print(Text())

    def say(self, message: str | Text, style: str = "", lead: str = "") -> None:
        """A paragraph, wrapped under its first line if a person is watching."""
        body = text(message, style) if isinstance(message, str) else message
        fits = len(lead) + body.cell_len <= self.width or not self.console.is_terminal
        rows = [body] if fits else body.wrap(self.console, max(8, self.width - len(lead)))
        leads = [lead, *[" " * len(lead)] * (len(rows) - 1)]
        self.print(*(Text.assemble((a, "dim"), b) for a, b in zip(leads, rows, strict=True)))

    def heading(self, title: Text) -> None:
        dash = self.style.glyph("─", "-")
        rest = self.width - title.cell_len - 4
        if rest < 2:
            self.say(title)
        else:
            self.print(Text.assemble((dash * 2, "dim"), " ", title, " ", (dash * rest, "dim")))

    def commentary(self, lines: Iterable[Line], number: int | None = None) -> None:
        """One move's lines: its action, after its number if one is given, and the rest indented."""
        margin = 1 if number is None else 6
        for line in lines:
            styled = self.style.line(line)
            if line == NEW_DEAL:
                self.headed.clear()
            if line.role == "heading":
                # Phases that take turns within a deal would chop the commentary up.
                if line not in self.headed:
                    self.headed.add(line)
                    self.blank()
                    self.heading(styled)
            elif line.role == "result":
                self.say(styled)
            elif line.role == "action":
                self.say(styled, lead=" " if number is None else f"{number:>4}  ")
            else:
                self.say(styled, lead=" " * (margin + 2))


def flow(chunks: Iterable[Text], width: int, gap: int = 1) -> list[Text]:
    """The chunks in as few rows of `width` as hold them, in order.

    A chunk is split only if no row could hold it, and then at its spaces.
    """
    rows: list[Text] = []
    for chunk in chunks:
        if chunk.cell_len > width and " " in chunk.plain:
            rows += flow(filter(None, chunk.split(" ")), width)
        elif rows and rows[-1].cell_len + gap + chunk.cell_len <= width:
            rows[-1].append(" " * gap).append(chunk)
        else:
            rows.append(Text.assemble(chunk))
    return rows


def padded(cell: Text, width: int) -> Text:
    return Text.assemble(cell, " " * (width - cell.cell_len))


def grid(rows: Sequence[Sequence[Text]], gap: int = 2) -> list[Text]:
    """Rows of cells, with each column as wide as its widest cell."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    lines = [Text(" " * gap).join(map(padded, row, widths)) for row in rows]
    for line in lines:
        line.rstrip()
    return lines


def hanging(label: Text, rows: Sequence[Text], indent: int) -> list[Text]:
    """`rows` indented, with `label` before the first."""
    return [
        Text.assemble(padded(label if index == 0 else Text(), indent), row)
        for index, row in enumerate(rows or [Text()])
    ]
