"""The phases as a column of boxes. Arrows skip ahead on the right, and go back on the left."""

from collections.abc import Iterator, Sequence
from html import escape

from rulekit.describe.document import Arrow, Diagram
from rulekit.diagnostics import printable

_ROW = 90
_BOX_HEIGHT = 34
_LETTER = 7.4
_LANE = 22
_MARGIN = 16


def draw(diagram: Diagram) -> str:
    detours = [arrow for arrow in diagram.arrows if arrow.target != arrow.source + 1]
    sides = {
        1: _lanes([arrow for arrow in detours if arrow.target > arrow.source]),
        -1: _lanes([arrow for arrow in detours if arrow.target <= arrow.source]),
    }
    direct = [arrow for arrow in diagram.arrows if arrow not in detours]
    half = max(55, max(map(len, diagram.phases)) * _LETTER / 2 + 16)
    reach = max(
        half + _LANE * (1 + max(len(lanes) for lanes in sides.values())),
        max((len(arrow.label) for arrow in direct), default=0) * _LETTER * 0.85 + 20,
    )
    last = len(diagram.phases) - 1
    top, bottom = _y(0) - _ROW / 2, _y(last) + _ROW / 2
    shapes = [
        f'<rect x="{-reach:g}" y="{top:g}" width="{2 * reach:g}" height="{bottom - top:g}" '
        'rx="12" fill="none" stroke="currentColor" opacity="0.25"/>',
        _box(-1, "The deal", 50, rounded=True),
        _down(_y(-1) + _BOX_HEIGHT / 2, _y(0) - _BOX_HEIGHT / 2),
        _down(bottom, _y(last + 1) - _BOX_HEIGHT / 2),
        _box(last + 1, "The end", 50, rounded=True),
    ]
    for row, name in enumerate(diagram.phases):
        shapes.append(_box(row, name, half, dashed=row in diagram.automatic))
    for arrow in direct:
        shapes.append(_down(_y(arrow.source) + _BOX_HEIGHT / 2, _y(arrow.target) - _BOX_HEIGHT / 2))
        shapes.append(_text(8, _y(arrow.source) + _ROW / 2, arrow.label, 12, "start"))
    for side, lanes in sides.items():
        for number, lane in enumerate(lanes):
            for arrow in lane:
                shapes += _detour(arrow, side, half, half + _LANE * (number + 1))
    width, height = 2 * (reach + _MARGIN), _y(last + 1) + _BOX_HEIGHT
    return (
        f'<svg role="img" aria-label="The phases of the game" width="{width:g}" '
        f'height="{height:g}" viewBox="{-width / 2:g} 0 {width:g} {height:g}">'
        f"{''.join(shapes)}</svg>"
    )


def _lanes(arrows: Sequence[Arrow]) -> list[list[Arrow]]:
    """Short arrows nearest the boxes; two share a lane only if they do not overlap."""
    lanes: list[list[Arrow]] = []
    for arrow in sorted(arrows, key=lambda each: abs(each.source - each.target)):
        free = (lane for lane in lanes if all(_rows(arrow).isdisjoint(_rows(a)) for a in lane))
        if (lane := next(free, None)) is None:
            lanes.append(lane := [])
        lane.append(arrow)
    return lanes


def _rows(arrow: Arrow) -> set[int]:
    return set(range(min(arrow.source, arrow.target), max(arrow.source, arrow.target) + 1))


def _y(row: int) -> float:
    return _BOX_HEIGHT + (row + 1) * _ROW


def _text(x: float, y: float, text: str, size: int, anchor: str, turned: bool = False) -> str:
    turn = f' transform="rotate(-90 {x:g} {y:g})"' if turned else ""
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" text-anchor="{anchor}" '
        f'dominant-baseline="central" fill="currentColor"{turn}>{escape(printable(text))}</text>'
    )


def _box(row: int, text: str, half: float, rounded: bool = False, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="4 3"' if dashed else ""
    return (
        f'<rect x="{-half:g}" y="{_y(row) - _BOX_HEIGHT / 2:g}" width="{2 * half:g}" '
        f'height="{_BOX_HEIGHT}" rx="{_BOX_HEIGHT // 2 if rounded else 5}" fill="currentColor" '
        f'fill-opacity="{0 if dashed or rounded else 0.1}" stroke="currentColor"{dashes}/>'
    ) + _text(0, _y(row), text, 14, "middle")


def _stroke(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke="currentColor" stroke-linejoin="round"/>'


def _down(start: float, end: float) -> str:
    return _stroke(f"M0 {start:g}V{end:g}m-4 -7l4 7l4 -7")


def _detour(arrow: Arrow, side: int, half: float, lane: float) -> Iterator[str]:
    start, end = _y(arrow.source) + 8 * side, _y(arrow.target) - 8 * side
    head = f"m{7 * side} -4l{-7 * side} 4l{7 * side} 4"
    yield _stroke(f"M{side * half:g} {start:g}H{side * lane:g}V{end:g}H{side * half:g}{head}")
    # Other arrows cross this lane level with the boxes, so the label goes between two of them.
    between = (arrow.source + arrow.target) // 2
    middle = _y(between) + (_ROW / 2 if arrow.source != arrow.target else 0)
    yield _text(side * (lane + 9), middle, arrow.label, 12, "middle", turned=True)
