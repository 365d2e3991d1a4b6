"""Charts as inline SVG. They are all of one width, so their text is of one size on the page."""

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
from markupsafe import Markup

from rulekit.diagnostics import printable
from rulekit.errors import MissingExtra
from rulekit.simulate import Estimate
from rulekit.simulate.output.wording import figure, is_share
from rulekit.simulate.results import Distribution

try:
    from matplotlib import style
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter
except ImportError:
    raise MissingExtra("The HTML report", "report") from None

INK, MUTED, GRID = "#22302b", "#66736d", "#e8e4d9"
# The colours are colour-blind safe, and lines differ in their dashes too.
COLOURS = ("#2b7a62", "#e08a1e", "#3b6fb6", "#b5486f", "#7a6a53", "#55b0c9")
_DASHES: Any = ((0, (3, 1)), "solid", (0, (1, 1)), (0, (5, 1, 1, 1)), (0, (7, 2)), (0, (2, 2)))
_WIDTH = 4.6
_MOST_BINS = 40
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rulekit",
    "text.parse_math": False,
    "font.size": 10.5,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": GRID,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": GRID,
    "xtick.color": GRID,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": INK,
    "ytick.major.size": 0,
    "legend.frameon": False,
}


@dataclass(frozen=True, slots=True)
class Mark:
    """One row of a chart. `even` is a value to hold it against, such as an even share."""

    label: str
    estimate: Estimate
    colour: str = COLOURS[0]
    even: float | None = None
    strong: bool = True


def bars(key: str, marks: Sequence[Mark]) -> Markup:
    """A bar from zero for each value of a measure, with its interval as a whisker."""

    def draw(axes: Axes) -> None:
        for row, mark in enumerate(marks):
            axes.barh(row, mark.estimate.value or 0, 0.62, color=mark.colour, alpha=0.85)
            _whisker(axes, row, mark.estimate, INK)
            if mark.even is not None:
                ends = [row - 0.5, row + 0.5]
                axes.plot([mark.even] * 2, ends, color=INK, linewidth=1, linestyle=(0, (2, 2)))
        _label_rows(axes, key, marks, signed=False)

    return _svg(draw, _rows_height(marks))


def changes(key: str, marks: Sequence[Mark]) -> Markup:
    """A dot and a whisker for each difference, filled if it stands out from noise."""

    def draw(axes: Axes) -> None:
        axes.axvline(0, color=INK, linewidth=1, linestyle=(0, (2, 2)))
        for row, mark in enumerate(marks):
            colour = mark.colour if mark.strong else MUTED
            _whisker(axes, row, mark.estimate, colour)
            fill_colour = colour if mark.strong else "white"
            axes.plot(mark.estimate.value or 0, row, "o", ms=8, color=colour, mfc=fill_colour)
        reach = max(map(abs, axes.get_xlim()))
        axes.set_xlim(-reach, reach)
        _label_rows(axes, key, marks, signed=True)

    return _svg(draw, _rows_height(marks))


def histogram(series: Mapping[str, Distribution], label: str) -> Markup:
    """The share of each series in each bin. The rarest extremes are left off."""
    low = min(each.percentile(0) or 0 for each in series.values())
    high = max(each.percentile(100) or 0 for each in series.values())
    usual = max(each.percentile(99) or 0 for each in series.values())
    if high - low > _MOST_BINS and usual > low:
        high = min(high, usual + (usual - low) // 10)
    width = ceil((high - low + 1) / _MOST_BINS)
    edges = np.arange(low, high + width + 1, width) - 0.5

    def draw(axes: Axes) -> None:
        drawn = []
        for each, colour, dashes in zip(series.values(), COLOURS, _DASHES, strict=False):
            counts = list(each.counts.values())
            shares = np.histogram(list(each.counts), edges, weights=counts)[0] / sum(counts)
            if len(series) == 1:
                axes.bar(edges[:-1] + width / 2, shares, width * 0.88, color=colour, alpha=0.85)
                continue
            axes.stairs(shares, edges, fill=True, color=colour, alpha=0.3 / len(series))
            drawn.append(axes.stairs(shares, edges, color=colour, linewidth=1.8, linestyle=dashes))
        if drawn:
            names = [_wrapped(name, 40) for name in series]
            columns = 2 if max(map(len, names)) < 22 else 1
            axes.figure.legend(drawn, names, loc="outside upper center", ncols=columns)
        axes.set_xlabel(label)
        axes.xaxis.set_major_locator(
            MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(lambda share, _: f"{share * 100:g}%")
        axes.tick_params(axis="y", labelcolor=MUTED)
        axes.grid(axis="y")

    return _svg(draw, 2.5 + (0.13 * len(series) if len(series) > 1 else 0))


def _whisker(axes: Axes, row: int, estimate: Estimate, colour: str) -> None:
    if estimate.low is not None and estimate.high is not None:
        ends = [estimate.low, estimate.high]
        axes.plot(ends, [row, row], color=colour, linewidth=1.5, marker="|", ms=7, mew=1.5)


def _label_rows(axes: Axes, key: str, marks: Sequence[Mark], *, signed: bool) -> None:
    """Names on the left, and figures on the right."""
    rows = range(len(marks))
    axes.set_yticks(rows, [_wrapped(mark.label, 20) for mark in marks])
    axes.set_ylim(len(marks) - 0.5, -0.5)
    values = axes.secondary_yaxis("right")
    values.set_yticks(rows, [figure(key, mark.estimate.value, signed=signed) for mark in marks])
    values.spines["right"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    scale, unit = (100, "" if signed else "%") if is_share(key) else (1, "")
    sign = "+" if signed else ""
    axes.xaxis.set_major_formatter(lambda x, _: f"{x * scale:{sign},.6g}{unit}" if x else "0")
    axes.grid(axis="x")


def _wrapped(label: str, width: int) -> str:
    return fill(printable(label), width, max_lines=2, placeholder="…")


def _rows_height(marks: Sequence[Mark]) -> float:
    return 0.45 + 0.42 * len(marks)


def _svg(draw: Callable[[Axes], None], height: float) -> Markup:
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser sets the text, in fonts that have the letters which matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        chart = Figure((_WIDTH, height), layout="constrained")
        draw(chart.add_subplot())
        file = io.StringIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        chart.savefig(file, format="svg", transparent=True, metadata=blank)
    svg = file.getvalue()
    # Every chart numbers its groups from one, and ids must be unique in a page.
    return Markup(re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
