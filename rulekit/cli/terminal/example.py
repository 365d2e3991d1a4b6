"""The terminal's `example` command."""

import os
from pathlib import Path

from rulekit.cli.common import report_error
from rulekit.cli.saving import unused_path
from rulekit.cli.terminal.screen import Screen
from rulekit.diagnostics import printable
from rulekit.explain.as_example import example_lines, present_example
from rulekit.files import reserved, write_atomically
from rulekit.saves import SavedGame


def write_example(saved: SavedGame, typed: str, screen: Screen, *, alone: bool) -> None:
    """To a new file if one is named. It has every card, so only a lone player is shown it."""
    name = f"{saved.game.name} at move {saved.state().moves_made + 1}"
    example = present_example(saved)
    if alone and not typed:
        screen.say("Paste this under `examples:` in the rule file.", "dim")
        # A line that the terminal folded would lose its indentation when copied.
        print(*map(printable, example_lines(name, example, screen.width - 1)), sep="\n")
        return
    named = os.path.expanduser(typed.strip("'\""))
    path = Path(named) if named else unused_path(saved.game.name, ending="example.yaml")
    try:
        with reserved(path):
            write_atomically(path, "\n".join([*example_lines(name, example), ""]))
    except FileExistsError:
        report_error(f"cannot write to {path}: it exists; choose another name")
    except (OSError, ValueError) as error:
        report_error(f"cannot write to {path}: {getattr(error, 'strerror', None) or error}")
    else:
        screen.say(f"The position is in {path}. Paste it under `examples:` in the rule file.")
