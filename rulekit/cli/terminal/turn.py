"""One decision of one person: the table, the moves, and whatever they type until they move.

It is given a view and never the state, so it cannot show what the seat may not see.
"""

from collections.abc import Callable, Mapping

from rich.text import Text

from rulekit.cli.terminal.board import draw_board, draw_zone
from rulekit.cli.terminal.card_list import show_cards
from rulekit.cli.terminal.keyboard import Keyboard
from rulekit.cli.terminal.menu import Menu, usage
from rulekit.cli.terminal.move_parser import MoveParser
from rulekit.cli.terminal.rulebook import show_rules
from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.diagnostics import did_you_mean, nearest
from rulekit.engine.events import Value
from rulekit.engine.labels import quoted, read_int, tidy
from rulekit.engine.notation import listing
from rulekit.engine.quotes import plain
from rulekit.errors import Quote, Refusal, RulekitError
from rulekit.game import Move, View
from rulekit.hints import Hints
from rulekit.live import DECLINE, is_invited
from rulekit.narrate.actions import tell_value
from rulekit.narrate.english import words
from rulekit.saves.move_log import can_only_decline

Command = Callable[[str], None]

_HELP = {
    "hint": "Suggest a move",
    "rules": "Explain the game, and what can be done now",
    "look ZONE": "Show all that you know of a pile, such as what lies under its top card",
    "log": "Tell the last moves again",
    "table": "Draw the table and the moves again",
    "undo": "Go back to your last decision. Other people at the keyboard must agree",
    "example [FILE]": "Write this position, with every hidden card, as an example for a rule file",
    "save [FILE]": "Save the game and play on",
    "quit": "Leave, with an offer to save. So do Ctrl-C and Ctrl-D",
}
_CARDS_HELP = {
    "cards [WHICH]": "Read all the cards, those in a zone such as `hand`, or one by name"
}
_SYNONYMS = {"?": "help", "moves": "table", "exit": "quit"}


class StartOver(Exception):
    """The person puts back the cards of the set that they were picking."""


class Turn:
    """`commands` are those that need more than the view. Each takes the rest of the line."""

    def __init__(
        self, view: View, screen: Screen, commands: Mapping[str, Command], hints: Hints
    ) -> None:
        self.hints = hints
        self.view = view
        self.screen = screen
        self.scene = Scene.of(view)
        self.menu = Menu(view, screen)
        self.reader = MoveParser(view, self.menu)
        self.commands: dict[str, Command] = {
            "help": self._help,
            "hint": self._hint,
            "rules": lambda _: show_rules(view, screen),
            "look": self._look,
            "table": lambda _: self._draw(),
            **({"back": _start_over} if view.picked else {}),
            **commands,
        }
        if screen.program.deck.printings:
            self.commands["cards"] = lambda asked: show_cards(asked, self.scene, screen)

    def choose(self, keyboard: Keyboard) -> Move:
        """Asks until a legal move, a pick or a whole set is given. Raises Leaving or StartOver."""
        if self.view.picked:
            self._draw_choices()
        else:
            self._draw()
        default = self._default()
        enter = "" if default is None else " (Enter)"
        enter = " (Enter declines)" if default and default.action == DECLINE else enter
        while True:
            move = self._understand(keyboard.ask(f"Your move{enter}> "))
            if move is not None:
                return move

    def _default(self) -> Move | None:
        """What Enter does. It declines, so that one who cannot answer presses the same key."""
        moves = self.menu.legal
        if is_invited(self.view) and not self.view.picked:
            return next(move for move in moves if move.action == DECLINE)
        return moves[0] if len(moves) == 1 else None

    def _draw(self) -> None:
        screen, view = self.screen, self.view
        facts = []
        if sum(bool(phase.actions) for phase in screen.program.phases) > 1:
            facts.append(words(view.phase))
        facts.append(f"move {view.moves_made + 1}")
        if view.direction < 0 and screen.program.players > 2:
            facts.append("anticlockwise")
        screen.blank()
        screen.heading(Text.assemble(text(view.game.name, "bold"), text(": " + ", ".join(facts))))
        screen.print(*draw_board(self.scene, screen), Text())
        self._draw_choices()

    def _draw_choices(self) -> None:
        screen, view = self.screen, self.view
        if view.picked:
            cards = Text(" ").join(map(screen.style.card, view.picked))
            screen.say(Text.assemble("Picked: ", cards, (". Type back to start over.", "dim")))
        elif question := view.question:
            what = listing([words(answer) for answer in question.answers])
            lead = "may" if is_invited(view) else "are asked to"
            lead = "cannot" if can_only_decline(view) else lead
            unseen = ", at the same time as the others" * (question.manner == "together")
            asked = text(f"You {lead} {what}{unseen * (len(question.players) > 1)}.", "bold")
            screen.print(*asked.wrap(screen.console, screen.width))
        screen.print(*self.menu.draw())
        if "cards" in self.commands and view.moves_made < screen.program.players:
            screen.say("Type `cards` to read the cards.", "dim")

    def _understand(self, typed: str) -> Move | None:
        if not tidy(typed):
            if default := self._default():
                return default
            self.screen.say("Type a number from the list, a move, or help.", "dim")
            return None
        if (number := read_int(typed.rstrip(".)"))) is not None:
            return self._numbered_move(number, marked=typed.endswith(")"))
        word, *rest = typed.split(maxsplit=1)
        name = word.casefold().lstrip("/:")
        name = _SYNONYMS.get(name, name)
        # A game may have an action called `look` or `save`; `/save` is then the command.
        if name in self.commands and word.casefold() not in self.menu.actions:
            self.commands[name]("".join(rest))
            return None
        return self._typed_move(typed)

    def _numbered_move(self, number: int, *, marked: bool) -> Move | None:
        """The move with this menu number, unless the number could be an argument and has no `)`."""
        menu = self.menu
        move = menu.by_number.get(number)
        alike = [] if marked else menu.starting_with(number)
        if move is not None and (not alike or move in alike):
            return move
        if move is not None:
            how = f"Type its number with the bracket, as `{number})`"
            whole = "" if alike[0] in menu.numbers else f", or a whole move, as `{alike[0]}`"
            self.screen.say(f"Which do you mean? {how}{whole}.")
            self.screen.print(*menu.draw([m for m in menu.legal if m == move or m in alike]))
        elif len(alike) == 1:
            return alike[0]
        elif alike:
            self.screen.print(*menu.draw(alike))
        elif not menu.ranges and list(menu.by_number) == list(range(1, len(menu.moves) + 1)):
            self._complain(f"There is no move {number}: they run from 1 to {len(menu.moves)}.")
        elif refusals := self.reader.refusals(str(number)):
            self._refuse(refusals)
        else:
            self._complain(f"There is no move {number}.")
        return None

    def _typed_move(self, typed: str) -> Move | None:
        found = self.reader.matches(typed)
        # One letter is too easily a slip, or a `q` for quit, to play a card by.
        if len(found) == 1 and (len(typed) > 1 or typed == str(found[0])):
            return found[0]
        if found:
            # A whole set is listed by the pick that begins it.
            listed = {self.view.game.move(move.id) for move in found}
            self.screen.print(*self.menu.draw([m for m in self.menu.legal if m in listed]))
        elif refusals := self.reader.refusals(typed):
            self._refuse(refusals)
        elif guess := nearest(typed.split()[0], [*self.menu.actions, *self.commands]):
            self._complain(f"{quoted(typed)} is not a move here. Did you mean `{guess}`?")
        else:
            self._complain(f"{quoted(typed)} is not a move here. Type a number, or help.")
        return None

    def _refuse(self, refusals: list[tuple[str, Refusal]]) -> None:
        told = set()
        for move, refusal in refusals:
            if refusal.text not in told:
                told.add(refusal.text)
                refused = text(f"{quoted(move)} is refused: ", "bright_red")
                rule = text(f" [{refusal.name}]", "dim")
                self.screen.say(Text.assemble(refused, self._styled(refusal), rule))

    def _styled(self, refusal: Refusal) -> Text:
        """The cards that it quotes look as they do on the table."""
        said = [
            self.screen.style.pieces(tell_value(Value(part.kind, part.items), self.menu.wording))
            if isinstance(part, Quote) and part.kind in ("card", "rank")
            else text(plain([part]))
            for part in refusal.sentence
        ]
        return Text.assemble(*said, text(refusal.text.removeprefix(plain(refusal.sentence))))

    def _complain(self, message: str) -> None:
        self.screen.say(message, "bright_red")

    def _help(self, _: str) -> None:
        move = self.menu.legal[-1 if self.menu.ranges else 0]
        action = self.menu.actions[move.action]
        typing = f"Type a move, as {usage(action)}. Its start, or just a card, may be enough"
        numbered = {str(n): "Make the move with that number" for n in [*self.menu.by_number][:1]}
        sets = {
            usage(each): "Type all the cards of a set, or pick them one by one and then `done`"
            for each in self.menu.actions.values()
            if each.picks_a_set
        }
        cards = _CARDS_HELP if "cards" in self.commands else {}
        entries = {**numbered, str(move): typing, **sets, **cards, **_HELP}
        indent = min(max(map(len, entries)), self.screen.width // 3)
        for typed, meaning in entries.items():
            self.screen.say(meaning, lead=f" {text(typed).plain:<{indent}}  ")

    def _hint(self, _: str) -> None:
        try:
            best = self.view.game.parse_move(self.hints.hint(self.view), self.view.phase)
        except RulekitError as error:
            self._complain(f"There is no hint: {error}")
            return
        number = f"{self.menu.numbers[best]}) " if best in self.menu.numbers else ""
        self.screen.say(Text.assemble(f"Try {number}", self.menu.name(best)))

    def _look(self, asked: str) -> None:
        program = self.screen.program
        wanted = ".".join(tidy(asked).casefold().split())
        zones = [
            zone
            for zone in program.zones
            if not wanted or f"{zone.name.casefold()}.".startswith(f"{wanted}.")
        ]
        if not zones:
            hint = did_you_mean(asked, (family.name for family in program.zone_families))
            self._complain(f"There is no zone {quoted(asked)}{f'; {hint}' if hint else '.'}")
        for zone in zones:
            if wanted or self.scene.zones[zone.name].size:
                self.screen.print(*draw_zone(zone, self.scene, self.screen))


def _start_over(_: str) -> None:
    raise StartOver
