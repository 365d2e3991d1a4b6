"""A document as HTML."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from rulekit.describe.document import (
    Block,
    Diagram,
    DocumentTable,
    Heading,
    InlineCode,
    Line,
    Paragraph,
    Point,
    Points,
)
from rulekit.describe.svg import draw
from rulekit.diagnostics import printable


def fragment(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_block, blocks))


def page(title: str, blocks: Sequence[Block]) -> str:
    style = files(__package__).joinpath("rulebook.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_line([title])}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{fragment(blocks)}\n</main>\n</body>\n</html>\n"
    )


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{_line([block.text])}</h{block.level}>"
        case Paragraph():
            return f"<p>{_line(block.line)}</p>"
        case Points():
            return _points(block.points)
        case DocumentTable():
            head = "".join(f"<th>{_line([title])}</th>" for title in block.header)
            rows = ["".join(f"<td>{_line(cell)}</td>" for cell in row) for row in block.rows]
            body = "\n".join(f"<tr>{row}</tr>" for row in rows)
            return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody>\n</table>"
        case Diagram():
            return f"<figure>{draw(block)}</figure>"


def _points(points: Sequence[Point]) -> str:
    items = "".join(f"<li>{_line(point.line)}{_points(point.below)}</li>\n" for point in points)
    return f"<ul>\n{items}</ul>" if points else ""


def _line(line: Line) -> str:
    pieces = []
    for piece in line:
        if isinstance(piece, str):
            pieces.append(escape(printable(piece)))
        else:
            tag = "code" if isinstance(piece, InlineCode) else "strong"
            pieces.append(f"<{tag}>{escape(printable(piece.text))}</{tag}>")
    return "".join(pieces)
