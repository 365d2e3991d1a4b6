"""The legal moves, numbered and grouped by action."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from rulekit.cli.terminal.screen import Screen, flow, hanging, padded
from rulekit.cli.terminal.style import text
from rulekit.game import Move, View
from rulekit.program.machine import Action, Parameter
from rulekit.program.types import Kind

_ROWS_AN_ACTION = 5
_ROWS_WHEN_ASKED = 16


def actions_of(view: View) -> dict[str, Action]:
    """The actions of the phase that is being played."""
    phase = next(phase for phase in view.game.program.phases if phase.name == view.phase)
    return {action.name: action for action in phase.actions}


def usage(action: Action) -> str:
    """How an action is typed: `play RANK COUNT`."""
    return " ".join([action.name, *(parameter.name.upper() for parameter in action.parameters)])


class Menu:
    """A move keeps its number however the list is narrowed."""

    def __init__(self, view: View, screen: Screen) -> None:
        self.screen = screen
        self.actions = actions_of(view)
        self.moves = list(view.moves())
        self.numbers = {move: number for number, move in enumerate(self.moves, 1)}

    def draw(self, only: Sequence[Move] | None = None) -> list[Text]:
        """All the moves, or `only` some. A long list is cut short, with a way to see the rest."""
        moves = self.moves if only is None else only
        groups = [(self.actions[name], list(run)) for name, run in groupby(moves, _action_name)]
        labels = [text(usage(action), "dim") for action, _ in groups]
        indent = 3 + max(
            (label.cell_len for label, (a, _) in zip(labels, groups, strict=True) if a.parameters),
            default=-2,
        )
        beside = indent <= self.screen.width * 0.4
        most_rows = _ROWS_AN_ACTION if only is None else _ROWS_WHEN_ASKED
        rows: list[Text] = []
        for label, (action, group) in zip(labels, groups, strict=True):
            label = Text.assemble(" ", label if action.parameters else "")
            if beside:
                width = self.screen.width - indent
                rows += hanging(label, self._items(action, group, width, most_rows), indent)
            else:
                items = self._items(action, group, self.screen.width - 3, most_rows)
                rows += [label] * bool(action.parameters) + hanging(Text(), items, 3)
        return rows

    def name(self, move: Move) -> Text:
        """A move as it is typed, with its cards in colour."""
        return Text(" ").join([text(move.action), *self._arguments(move)])

    def _items(self, action: Action, moves: list[Move], width: int, most_rows: int) -> list[Text]:
        # No row holds more moves than it has characters, so the others need not be drawn.
        items = [self._item(move) for move in moves[: width * most_rows]]
        widest = max(item.cell_len for item in items)
        across = max(1, (width + 2) // (widest + 2))
        if len(moves) <= across * most_rows:
            return flow((padded(item, widest) for item in items), width, gap=2)
        shown = across * (most_rows - 1)
        rows = flow((padded(item, widest) for item in items[:shown]), width, gap=2)
        last = moves[-1]
        start = self._narrowing(moves, most_rows)
        advice = f"Type `{start}` to list some." if start else "Type any of them."
        more = [Text("... up to", "dim"), self._item(last), text(advice, "dim")]
        return rows + flow(more, width, gap=2)

    def _narrowing(self, moves: list[Move], most_rows: int) -> str | None:
        """The shortest beginning of the last move that would list moves which are not shown."""
        last = moves[-1]
        if most_rows < _ROWS_WHEN_ASKED:
            return last.action
        for length in range(1, len(last.arguments)):
            if moves[0].arguments[:length] != last.arguments[:length]:
                return " ".join([last.action, *last.arguments[:length]])
        return None

    def _item(self, move: Move) -> Text:
        digits = len(str(len(self.moves)))
        number = Text(f"{self.numbers[move]:>{digits}})", "bold cyan")
        return Text(" ").join([number, *(self._arguments(move) or [text(move.action)])])

    def _arguments(self, move: Move) -> list[Text]:
        parameters = self.actions[move.action].parameters
        return list(map(self._argument, parameters, move.arguments))

    def _argument(self, parameter: Parameter, argument: str) -> Text:
        if parameter.mode != "position" and parameter.kind in (Kind.CARD, Kind.FACE):
            return self.screen.style.card(argument)
        return self.screen.style.suit(argument) if parameter.kind is Kind.SUIT else text(argument)


def _action_name(move: Move) -> str:
    return move.action
