"""A reminder of the rules in the middle of a game, in the words of the file's `about` texts."""

from itertools import groupby

from rulekit.cli.terminal.menu import usage
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.game import View
from rulekit.live import about_action, written_actions
from rulekit.narrate.english import capitalised, words


def show_rules(view: View, screen: Screen) -> None:
    game = view.game
    program, rules = game.program, game.rules
    phase = next(phase for phase in program.phases if phase.name == view.phase)
    screen.heading(text(game.name, "bold"))
    for about in game.about, rules.ending and rules.ending.about:
        if about:
            screen.say(about.strip(), lead=" ")

    moves = [
        f"{usage(action)}: {about}" if (about := about_action(view, action)) else usage(action)
        for action in written_actions(view).values()
    ]
    _section(screen, f"Now: {words(phase.name)}. {phase.about or ''}", moves)
    rows = (rule for rule in program.rules if rule.kind == "row")
    for table, group in groupby(rows, lambda rule: rule.owner):
        texts = list(dict.fromkeys(rule.text for rule in group if rule.text))
        later = ": a later line overrides an earlier one" * (len(texts) > 1)
        _section(screen, capitalised(words(table or "")) + later, texts)
    _section(screen, "Effects", [effect.about for effect in rules.effects if effect.about])
    settings = [
        f"{n}={str(v).lower() if isinstance(v, bool) else v}" for n, v in game.options.items()
    ]
    _section(screen, "Options", [", ".join(settings)] if settings else [])


def _section(screen: Screen, title: str, items: list[str]) -> None:
    if items:
        screen.say(title.strip(), "bold", lead=" ")
    for item in items:
        screen.say(item.strip(), lead="  - ")
