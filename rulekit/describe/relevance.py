"""Which parts of a rule file are rules of the game, with these players and options."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass

from rulekit.diagnostics import Span
from rulekit.game import Game
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Phase
from rulekit.program.traverse import Node, descendants
from rulekit.syntax import model
from rulekit.syntax.expr import ast

# Advice and `say` text do not affect play.
_NOT_RULES = ("advice", "say", "template", "payoff")


@dataclass(frozen=True)
class Relevance:
    """`phases` can be reached, `idle` entries never apply, and the rules use `names`."""

    phases: list[int]
    idle: set[Span]
    names: set[str]

    def applies(self, entry: model.NamedEntry) -> bool:
        return entry.name.span not in self.idle


def never(condition: e.Expr) -> bool:
    return isinstance(condition, e.Const) and not condition.value


def _parts(phase: Phase) -> Iterator[Node]:
    roots: list[Node] = [*phase.enter, *phase.turn_start]
    for action in phase.actions:
        if not never(action.when.condition):
            roots += [action.when.condition, *(c.condition for c in action.require), *action.body]
    return descendants(*roots)


def ways_out(game: Game, phase: Phase) -> dict[int, list[str]]:
    """The phases that one leads to, with the names of the actions and exits that do."""
    ways: dict[int, list[str]] = {n.phase: [] for n in _parts(phase) if isinstance(n, s.Goto)}
    for action in phase.actions:
        for target in {n.phase for n in descendants(*action.body) if isinstance(n, s.Goto)}:
            ways.get(target, []).append(action.name)
    for exit_ in phase.exits:
        if not never(exit_.when):
            ways.setdefault(exit_.phase, []).append(game.program.rules[exit_.rule].name)
            if isinstance(exit_.when, e.Const):
                break
    return ways


def _in_order_of_play(game: Game) -> list[int]:
    """Reverse postorder, so that only the arrows that start something again point back."""
    phases, finished, seen = game.program.phases, [], {0}
    stack = [(0, list(ways_out(game, phases[0])))]
    while stack:
        _, onward = stack[-1]
        if not onward:
            finished.append(stack.pop()[0])
        elif (target := onward.pop()) not in seen:
            seen.add(target)
            stack.append((target, list(ways_out(game, phases[target]))))
    return finished[::-1]


def _idle(game: Game, reached: list[int]) -> set[Span]:
    rules = game.program.rules
    live = {number for number, rule in enumerate(rules) if rule.kind == "row"}
    rows: dict[int, bool] = {}
    for phase in (game.program.phases[number] for number in reached):
        live |= {action.rule for action in phase.actions if not never(action.when.condition)}
        live |= {exit_.rule for exit_ in phase.exits if not never(exit_.when)}
        for node in _parts(phase):
            if isinstance(node, s.Fire):
                live.add(node.rule)
            elif isinstance(node, e.Row):
                rows[node.rule] = rows.get(node.rule, False) or not never(node.when)
    live -= {rule for rule, may_hold in rows.items() if not may_hold}
    return {rule.span for rule in rules} - {rules[number].span for number in live}


def _names_in(root: object) -> Iterator[str]:
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            yield node.text
        elif isinstance(node, tuple):
            pending += node
        elif is_dataclass(node) and not isinstance(node, Span):
            skipped = (*_NOT_RULES, "name") if isinstance(node, model.NamedEntry) else _NOT_RULES
            pending += [getattr(node, f.name) for f in fields(node) if f.name not in skipped]


def relevance(game: Game) -> Relevance:
    rules, reached = game.rules, _in_order_of_play(game)
    idle = _idle(game, reached)
    entries: dict[str, list[model.NamedEntry]] = {}
    for entry in (*rules.define, *rules.rules, *rules.procedures):
        entries.setdefault(entry.name.text, []).append(entry)
    effects = tuple(effect for effect in rules.effects if effect.name.span not in idle)
    phases = tuple(rules.phases[number] for number in reached)
    pending, names = list(_names_in((phases, effects, rules.zones, rules.ending))), set()
    while pending:
        if (name := pending.pop()) not in names:
            names.add(name)
            pending += _names_in(tuple(entries.get(name, ())))
    return Relevance(reached, idle, names)
