"""The legal moves, numbered and grouped by action."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile

from rich.text import Text

from rulekit.cli.terminal.amounts import range_in_words
from rulekit.cli.terminal.counters import beside
from rulekit.cli.terminal.numbering import leading_number, number_moves
from rulekit.cli.terminal.previews import Previews
from rulekit.cli.terminal.screen import Screen, flow, hanging, padded
from rulekit.cli.terminal.style import text
from rulekit.engine.events import Moved
from rulekit.engine.labels import face_of
from rulekit.engine.notation import parameters_for
from rulekit.game import Move, View
from rulekit.game.amounts import split_amounts
from rulekit.game.twins import Twins
from rulekit.live import about_action, written_actions
from rulekit.narrate.english import words
from rulekit.narrate.subscripts import subscripted_by
from rulekit.narrate.wording import Wording, owner_of
from rulekit.program.machine import Action, Parameter
from rulekit.program.types import Kind

_ROWS = 14
_FEWEST_ROWS_AN_ACTION = 3
_ROWS_WHEN_ASKED = 16
_CARDS_PREVIEWED = 4
_MOST_AMOUNTS_LISTED = 500


def usage(action: Action) -> str:
    """How an action is typed: `play RANK COUNT`, or `meld CARDS...`."""
    names = (parameter.name.upper() for parameter in action.parameters)
    return " ".join([action.name, *names]) + "..." * action.picks_a_set


class Menu:
    """A move keeps its number however the list is narrowed. The moves of `ranges` have none."""

    def __init__(self, view: View, screen: Screen) -> None:
        self.view = view
        self.screen = screen
        self.actions = written_actions(view)
        single, self.ranges = split_amounts(view, _MOST_AMOUNTS_LISTED)
        self.moves = sorted(single, key=self._order)
        self.wording = Wording(screen.program, screen.names)
        self._twins = Twins(view)
        self.previews: dict[Move, Text] = {}
        previews = Previews(view)
        for name, run in groupby(self.moves, _action_name):
            action = self.actions[name]
            # An answer or a pick may do nothing yet.
            is_whole = not (view.question or action.picks_a_set)
            if is_whole and any(parameter.mode != "face" for parameter in action.parameters):
                self.previews |= self._worded(previews.of(list(run)))
        self.numbers = number_moves({move: self._label(move).plain for move in self.moves})
        self.moves = list(self.numbers)
        self.by_number = {number: move for move, number in self.numbers.items()}
        self.legal = [*self.moves, *(move for each in self.ranges for move in each.moves)]
        self._digits = len(str(max(self.by_number, default=0)))

    def starting_with(self, number: int) -> list[Move]:
        """The moves that are listed as `number` and perhaps more, whatever their own numbers."""
        found = [move for move in self.moves if leading_number(self._label(move).plain) == number]
        first = str(number)
        return found + [m for m in self.legal[len(self.moves) :] if m.arguments[0] == first]

    def draw(self, only: Sequence[Move] | None = None) -> list[Text]:
        """All the moves, or `only` some. A long list is cut short, with a way to see the rest."""
        moves = self.legal if only is None else only
        groups = [(self.actions[name], list(run)) for name, run in groupby(moves, _action_name)]
        labels = [text(usage(action), "dim") for action, _ in groups]
        indent = 3 + max(
            (label.cell_len for label, (a, _) in zip(labels, groups, strict=True) if a.parameters),
            default=-2,
        )
        is_beside = indent <= self.screen.width * 0.4
        usual = max(_FEWEST_ROWS_AN_ACTION, _ROWS // max(2, len(groups)))
        most_rows = usual if only is None else _ROWS_WHEN_ASKED
        rows: list[Text] = []
        for label, (action, group) in zip(labels, groups, strict=True):
            label = Text.assemble(" ", label if action.parameters else "")
            if is_beside:
                width = self.screen.width - indent
                rows += hanging(label, self._items(action, group, width, most_rows), indent)
            else:
                items = self._items(action, group, self.screen.width - 3, most_rows)
                rows += [label] * bool(action.parameters) + hanging(Text(), items, 3)
        return rows

    def name(self, move: Move) -> Text:
        """A move as it is typed, with its cards in colour."""
        return Text(" ").join([text(move.action), *self._arguments(move)])

    def _order(self, move: Move) -> tuple[int, list[tuple[int, int]], int]:
        """As the file has them, but with cards in the order in which the hand is drawn."""
        action = self.actions[move.action]
        leading = takewhile(lambda parameter: parameter.mode == "face", action.parameters)
        if _is_done(action, move):
            return action.first_id, [], move.id
        cards = move.arguments[: len(list(leading))]
        return action.first_id, [self.screen.style.order(face_of(card)) for card in cards], move.id

    def _items(self, action: Action, moves: list[Move], width: int, most_rows: int) -> list[Text]:
        if moves[0] not in self.numbers:
            return self._ranges(set(moves), width, most_rows)
        # No row holds more moves than it has characters, so the others need not be drawn.
        items = [self._item(move) for move in moves[: width * most_rows]]
        if not action.parameters and (about := about_action(self.view, action)):
            explained = Text.assemble(items[0], "  ", text(about.split(". ")[0].strip(), "dim"))
            return [explained] if explained.cell_len <= width else items
        widest = max(item.cell_len for item in items)
        across = max(1, (width + 2) // (widest + 2))
        if len(moves) <= across * most_rows:
            return flow((padded(item, widest) for item in items), width, gap=2)
        shown = across * (most_rows - 1)
        rows = flow((padded(item, widest) for item in items[:shown]), width, gap=2)
        last = moves[-1]
        start = self._narrowing(moves, most_rows)
        advice = f"Type `{start}` to list some." if start else "Type any of them."
        advice = f"Type `{start}`." if len(advice) > width and start else advice
        more = [Text("... up to", "dim"), self._item(last), text(advice, "dim")]
        return rows + flow(more, width, gap=2)

    def _ranges(self, wanted: set[Move], width: int, most_rows: int) -> list[Text]:
        """A row for each range, with its other arguments in their places."""
        found = [each for each in self.ranges if not wanted.isdisjoint(each.moves)]
        rows = []
        for each in found[:most_rows]:
            amounts = each.among(wanted)
            parts = self._arguments(amounts.moves[0], True)
            legal, *usual = range_in_words(amounts)
            parts[amounts.index] = legal
            rows += flow([Text(", ").join(parts) + (";" if usual else ""), *usual], width, gap=1)
        if left_out := found[most_rows:]:
            rows += [text(f"... and {len(left_out)} more like these", "dim")]
        return rows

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
        number = Text(f"{self.numbers[move]:>{self._digits}})", "bold cyan")
        return Text(" ").join([number, self._label(move)])

    def _label(self, move: Move) -> Text:
        return self.previews.get(move) or self._spelt_out(move) or text(move.action)

    def _spelt_out(self, move: Move) -> Text:
        parts = self._arguments(move, True)
        return Text(", " if any(" " in part.plain for part in parts) else " ").join(parts)

    def _worded(self, shifts: Mapping[Move, Moved]) -> dict[Move, Text]:
        """The cards, and where they go if that may differ. Arguments tell apart any that match."""
        style = self.screen.style
        varies = len({shift.target for shift in shifts.values()}) > 1
        worded = {}
        for move, shift in shifts.items():
            parts = [style.card(card) for card in shift.cards if card]
            if len(parts) > _CARDS_PREVIEWED:
                parts[1:-1] = [Text("..", "dim")]
            target = self.wording.zones[shift.target]
            if varies or (target.family.count > 1 and owner_of(target) is None):
                which = style.pieces(self.wording.subscripts(target), short=True)
                place = [text(words(target.family.name)), which]
                parts += [Text(style.glyph("→", "->"), "dim"), *filter(None, place)]
            worded[move] = Text(" ").join(parts)
        times = Counter(told.plain for told in worded.values())
        for move, told in worded.items():
            if times[told.plain] > 1:
                told.append(Text.assemble(" (", self._spelt_out(move), ")"))
        return worded

    def _arguments(self, move: Move, spelt_out: bool = False) -> list[Text]:
        action, given = self.actions[move.action], move.arguments
        suffix = given[-1:] if action.picks_a_set and given[-1:] in (("...",), ("done",)) else ()
        given = given[: len(given) - len(suffix)]
        pairs = zip(parameters_for(action, len(given)), given, strict=True)
        texts = [self._argument(parameter, argument, spelt_out) for parameter, argument in pairs]
        for index, shown in enumerate(texts if spelt_out else ()):
            shown.append(self._counters(action, given, index))
        return texts + [text(word, "dim" if word == "..." else "") for word in suffix]

    def _counters(self, action: Action, given: Sequence[str], index: int) -> Text:
        """The values on the card that an argument names, which tell it from its twins."""
        earlier = given[: min(index, len(action.parameters) - 1)]
        for zone, place in self._twins.places(action, earlier, given[index])[:1]:
            if values := self.view.zones[zone].vars:
                return beside(values[place], self.screen.style, self.wording)
        return Text()

    def _argument(self, parameter: Parameter, argument: str, spelt_out: bool) -> Text:
        if spelt_out and parameter.mode == "position":
            return Text(f"place {argument}")
        pile = subscripted_by(self.screen.program).get(parameter.slot) if spelt_out else None
        if pile and pile.family.columns:
            return text(f"{words(parameter.name)} {argument}")
        if spelt_out and parameter.kind is Kind.PLAYER:
            return self.screen.style.pieces([self.wording.name(int(argument))])
        if parameter.mode == "face" or parameter.kind is Kind.FACE:
            face = face_of(argument)
            return Text.assemble(self.screen.style.card(face), argument.removeprefix(face))
        if parameter.kind is Kind.RANK:
            return text(self.screen.program.deck.title(argument))
        return self.screen.style.suit(argument) if parameter.kind is Kind.SUIT else text(argument)


def _is_done(action: Action, move: Move) -> bool:
    return action.picks_a_set and move.arguments[-1:] == ("done",)


def _action_name(move: Move) -> str:
    return move.action
