"""Which legal moves are sent to the page. Of a range of amounts, only a few are, with its runs."""

from rulekit.game import Move, View
from rulekit.game.amounts import split_amounts
from rulekit.table.layout import Json

_MOST_BUTTONS = 24


def moves_to_send(view: View) -> dict[Move, Json | None]:
    """By ascending id. A move that stands for a range has the amount's `index` and its `runs`.

    A run is its first amount, its last and the step. A range has at least two moves, so that
    picking a card never settles the amount too.
    """
    single, ranges = split_amounts(view, _MOST_BUTTONS)
    sent: dict[Move, Json | None] = dict.fromkeys(single)
    for amounts in ranges:
        ends = [amounts.moves[0], amounts.moves[-1]]
        shown = {*amounts.usual, *(ends if len(amounts.usual) < len(ends) else ())}
        runs = [[run[0], run[-1], run.step] for run in amounts.runs()]
        is_whole = len(shown) == len(amounts.moves)
        sent |= dict.fromkeys(shown, None if is_whole else {"index": amounts.index, "runs": runs})
    return {move: sent[move] for move in sorted(sent, key=lambda move: move.id)}
