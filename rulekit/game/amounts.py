"""Legal moves that differ only in an amount, gathered into ranges for menus."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from rulekit.engine.moves import Move
from rulekit.errors import RuleError
from rulekit.game.view import View
from rulekit.program.machine import Action
from rulekit.program.types import Kind

_MOST_USUAL = 12


@dataclass(frozen=True, slots=True)
class AmountRange:
    """`moves` differ only in argument `index`, which rises. `usual` are a few of them, or none."""

    index: int
    moves: list[Move]
    usual: list[Move]

    def among(self, wanted: set[Move]) -> "AmountRange":
        moves, usual = ([m for m in some if m in wanted] for some in (self.moves, self.usual))
        return AmountRange(self.index, moves, usual)

    def runs(self) -> list[range]:
        """The amounts, as evenly spaced runs."""
        runs: list[range] = []
        for amount in (int(move.arguments[self.index]) for move in self.moves):
            last = runs[-1] if runs else range(0)
            if len(last) == 1:
                runs[-1] = range(last.start, amount + 1, amount - last.start)
            elif last and amount == last[-1] + last.step:
                runs[-1] = range(last.start, amount + 1, last.step)
            else:
                runs.append(range(amount, amount + 1))
        return runs


def split_amounts(view: View, most_listed: int) -> tuple[list[Move], list[AmountRange]]:
    """The legal moves to be listed one by one, and the rest as ranges.

    An int parameter makes ranges if it has `usual`, or more than `most_listed` legal values. A rule
    error in `usual` only leaves the ranges without usual moves: bots and `rulekit test` report it.
    """
    single: list[Move] = []
    ranges: list[AmountRange] = []
    usual = _usual_moves(view)
    for _, run in groupby(view.moves(), lambda move: move.action):
        moves = list(run)
        action = view.game.tables.moves.actions[moves[0].id]
        if (index := _amount_index(action, moves, most_listed)) is None:
            single += moves
            continue
        alike = defaultdict(list)
        for move in moves:
            alike[move.arguments[:index], move.arguments[index + 1 :]].append(move)
        for group in alike.values():
            few = [move for move in group if move in usual]
            ranges.append(AmountRange(index, group, few if len(few) <= _MOST_USUAL else []))
    return single, ranges


def _usual_moves(view: View) -> set[Move]:
    try:
        return set(view.usual_moves())
    except RuleError:
        return set()


def _amount_index(action: Action, moves: list[Move], most_listed: int) -> int | None:
    """Which parameter is the amount. Of several, it is the one with the most legal values."""
    counts = {
        index: len({move.arguments[index] for move in moves})
        for index, parameter in enumerate(action.parameters)
        if parameter.kind is Kind.INT and parameter.mode == "value"
    }
    wide = [n for n, count in counts.items() if action.parameters[n].usual or count > most_listed]
    return max(wide, key=counts.__getitem__, default=None)
