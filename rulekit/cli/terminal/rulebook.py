"""The rulebook in the middle of a game, and then what can be done now."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.cli.terminal.menu import usage
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.describe import document as d
from rulekit.describe.rulebook import rulebook
from rulekit.game import View
from rulekit.live import about_action, written_actions
from rulekit.narrate.english import words


def show_rules(view: View, screen: Screen) -> None:
    _blocks(rulebook(view.game), screen, " ")
    screen.blank()
    screen.heading(text(f"Now: {words(view.phase)}", "bold"))
    for action in written_actions(view).values():
        about = about_action(view, action)
        screen.say(f"{usage(action)}: {about}".strip() if about else usage(action), lead="  - ")


def _blocks(blocks: Sequence[d.Block], screen: Screen, margin: str) -> None:
    for block in blocks:
        if margin == " " and not isinstance(block, d.Points):
            screen.blank()
        match block:
            case d.Heading() if block.level < 3:
                screen.heading(text(block.text, "bold"))
            case d.Heading():
                screen.say(block.text, "bold", lead=margin)
            case d.Paragraph():
                screen.say(_line(block.line, screen), lead=margin)
            case d.Points():
                _points(block.points, screen, margin + " ")
            case d.Layout():
                for label, cards in block.rows:
                    row = [label + ":", *(piece for card in cards for piece in (" ", card))]
                    screen.say(_line(row, screen), lead=margin + " ")
            case d.Box():
                _blocks(block.blocks, screen, margin + "  " * (block.role == "example"))


def _points(points: Sequence[d.Point], screen: Screen, margin: str) -> None:
    for point in points:
        screen.say(_line(point.line, screen), lead=margin + "- ")
        _points(point.below, screen, margin + "  ")


def _line(line: d.Line, screen: Screen) -> Text:
    styled = Text()
    for piece in line:
        if isinstance(piece, d.Card):
            styled.append(screen.style.card(piece.text))
        else:
            styled.append(text(piece) if isinstance(piece, str) else text(piece.text, "bold"))
    return styled
