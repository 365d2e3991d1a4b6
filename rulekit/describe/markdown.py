"""A document as Markdown, with its diagram in Mermaid."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from rulekit.describe.document import (
    Block,
    Box,
    Card,
    Diagram,
    DocumentTable,
    Heading,
    InlineCode,
    Layout,
    Line,
    Paragraph,
    Point,
    Points,
    Strong,
)
from rulekit.diagnostics import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|(?<=\w):(?=//)|(?<=www)\.|@")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=.)])(?=\s|[-=]|$)")


def render(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(_block(block)) for block in blocks) + "\n"


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield f"{'#' * block.level} {_line([block.text])}"
        case Paragraph():
            yield _line(block.line)
        case Points():
            yield from _points(block.points, "")
        case DocumentTable():
            yield f"| {' | '.join(block.header)} |"
            yield f"|{' --- |' * len(block.header)}"
            for row in block.rows:
                yield f"| {' | '.join(_line(cell, in_table=True) for cell in row)} |"
        case Diagram():
            yield from ("```mermaid", *_mermaid(block), "```")
        case Layout():
            for label, cards in block.rows:
                between = " " if all(card.symbol or not card.suit for card in cards) else ", "
                yield f"- {_line([label, ': ', between.join(card.name for card in cards)])}"
        case Box():
            lines = render(block.blocks).splitlines()
            yield from (f"> {line}".rstrip() if block.role == "example" else line for line in lines)


def _points(points: Sequence[Point], indent: str) -> Iterator[str]:
    for point in points:
        yield f"{indent}- {_line(point.line)}"
        yield from _points(point.below, indent + "  ")


def _line(line: Line, in_table: bool = False) -> str:
    pieces = []
    # Neighbouring texts are escaped as one, since markup may span them.
    runs = groupby(line, lambda piece: isinstance(piece, str))
    joined = (["".join(map(str, run))] if is_text else run for is_text, run in runs)
    for piece in chain.from_iterable(joined):
        if isinstance(piece, InlineCode):
            text = printable(piece.text)
            fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
            text = text.replace("|", "\\|") if in_table else text
            pieces.append(f"`{text}`" if fence == "`" else f"{fence} {text} {fence}")
        elif isinstance(piece, Strong):
            pieces.append(f"**{_escaped(piece.text)}**")
        else:
            pieces.append(_escaped(piece.name if isinstance(piece, Card) else piece))
    return _STARTS_A_BLOCK.sub(r"\1\\\2", "".join(pieces).strip())


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _label(text: str) -> str:
    return '"' + re.sub(r"[^\w ,]", lambda sign: f"#{ord(sign[0])};", text) + '"'


def _mermaid(diagram: Diagram) -> Iterator[str]:
    yield "flowchart TD"
    yield "  deal([The deal]) --> p0"
    yield "  subgraph game [ ]"
    for number, name in enumerate(diagram.phases):
        shape = "{{%s}}" if number in diagram.automatic else "[%s]"
        yield f"    p{number}{shape % _label(name)}"
    for arrow in diagram.arrows:
        label = f"|{_label(arrow.label)}|" if arrow.label else ""
        yield f"    p{arrow.source} -->{label} p{arrow.target}"
    yield "  end"
    yield "  game --> over([The end])"
