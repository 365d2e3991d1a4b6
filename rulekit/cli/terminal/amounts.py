"""A range of amounts in words: `400 to 20000; usually 400, 600 or 20000`."""

from rich.text import Text

from rulekit.cli.terminal.style import text
from rulekit.engine.notation import listing
from rulekit.game.amounts import AmountRange

_MOST_RUNS = 4
_SHORTEST_RUN = 3


def range_in_words(amounts: AmountRange) -> list[Text]:
    """The legal amounts, and then the usual ones unless those are all of them."""
    runs = amounts.runs()
    if len(runs) > _MOST_RUNS:
        legal = f"some from {runs[0][0]} to {runs[-1][-1]}"
    else:
        legal = listing([part for run in runs for part in _run_in_words(run)])
    if len(amounts.usual) in (0, len(amounts.moves)):
        return [text(legal)]
    usual = listing([move.arguments[amounts.index] for move in amounts.usual])
    return [text(legal), *(text(word, "dim") for word in f"usually {usual}".split())]


def _run_in_words(run: range) -> list[str]:
    if len(run) < _SHORTEST_RUN:
        return [str(amount) for amount in run]
    return [f"{run[0]} to {run[-1]}" + (f" in steps of {run.step}" if run.step > 1 else "")]
