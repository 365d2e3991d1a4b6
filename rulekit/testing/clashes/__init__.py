"""Clashes: places where one house rule of a stack undoes another."""

from rulekit.game import Game
from rulekit.testing.clashes.acceptances import Acceptances
from rulekit.testing.clashes.by_example import ExampleCheck
from rulekit.testing.clashes.by_order import order_clashes
from rulekit.testing.clashes.results import Clash, StackReport
from rulekit.testing.clashes.rivals import rivals
from rulekit.testing.clashes.stack import Stack

__all__ = ["Clash", "StackReport", "effort_for", "find_clashes"]

# Effort is the number of moves played in search of a position where an order matters.
EFFORT, QUICK_EFFORT = 60_000, 9_000
_EFFORT_PER_GAME = 300


def effort_for(games: int | None) -> int:
    """To go with a test of so many games."""
    return EFFORT if games is None else min(max(games * _EFFORT_PER_GAME, QUICK_EFFORT), EFFORT)


def find_clashes(
    game: Game, *, effort: int = EFFORT, seed: int = 0, for_author: bool = True
) -> StackReport:
    """The same arguments give the same report, and a game without house rules an empty one.

    Unless it is `for_author`, it saves the time of finding the line that breaks an example, and
    of running a single variant's base's examples.
    """
    stack = Stack(game)
    acceptances = Acceptances(stack)
    examples = ExampleCheck(stack, acceptances, blame_lines=for_author)
    examples.run_house_rules()
    if for_author:
        examples.run_base()
    pairs = [*rivals(stack)]
    found = [*examples.clashes, *order_clashes(stack, game, pairs, acceptances, effort, seed)]
    possible = {pair.name for pair in pairs} | {
        name for file in stack.house_rules for name in stack.example_names(file)
    }
    return StackReport(
        tuple(clash for clash in found if not clash.accepted),
        tuple(clash for clash in found if clash.accepted),
        tuple(examples.changed),
        tuple(examples.not_run),
        (*examples.warnings, *acceptances.idle([clash.name for clash in found], possible)),
        examples.examples,
        examples.held,
    )
