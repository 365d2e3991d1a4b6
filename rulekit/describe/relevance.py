"""Which parts of a rule file are rules of the game, with these players and options."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass

from rulekit.diagnostics import Span
from rulekit.game import Game
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Action, Phase
from rulekit.program.traverse import Node, descendants
from rulekit.syntax import model
from rulekit.syntax.expr import ast

# Advice and `say` text do not affect play.
_NOT_RULES = ("advice", "say", "refusal", "template", "payoff")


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


def _roots(action: Action) -> list[Node]:
    if never(action.when.condition):
        return []
    return [action.when.condition, *(c.condition for c in action.require), *action.body]


def _reached(game: Game, roots: list[Node]) -> Iterator[Node]:
    """The nodes inside the roots, and those of the answers and `later` steps that they lead to."""
    program, put_off = game.program.written, set[int]()
    while roots:
        nodes, roots = list(descendants(*roots)), []
        yield from nodes
        for node in nodes:
            if isinstance(node, s.Ask):
                roots += [root for n in node.answers for root in _roots(program.answers[n])]
            elif isinstance(node, s.Later) and node.deferred not in put_off:
                put_off.add(node.deferred)
                roots += program.deferred[node.deferred].body


def _parts(game: Game, phase: Phase) -> Iterator[Node]:
    of_actions = (root for action in phase.actions for root in _roots(action))
    return _reached(game, [*phase.enter, *phase.turn_start, *of_actions])


def is_automatic(game: Game, phase: Phase) -> bool:
    return not phase.actions and not any(isinstance(n, s.Ask) for n in _parts(game, phase))


def ways_out(game: Game, phase: Phase) -> dict[int, list[str]]:
    """The phases that one leads to, with the names of the actions and exits that do."""
    ways: dict[int, list[str]] = {
        node.phase: [] for node in _parts(game, phase) if isinstance(node, s.Goto)
    }
    for action in phase.actions:
        for target in {n.phase for n in _reached(game, [*action.body]) if isinstance(n, s.Goto)}:
            ways.get(target, []).append(action.name)
    for exit_ in phase.exits:
        if not never(exit_.when):
            ways.setdefault(exit_.phase, []).append(game.program.rules[exit_.rule].name)
            if isinstance(exit_.when, e.Const):
                break
    return ways


def _in_order_of_play(game: Game) -> list[int]:
    """Reverse postorder, so that only the arrows that start something again point back."""
    phases, finished, seen = game.program.written.phases, [], {0}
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
    program, rules = game.program.written, game.program.rules
    live = {number for number, rule in enumerate(rules) if rule.kind == "row"}
    rows: dict[int, bool] = {}
    for phase in (program.phases[number] for number in reached):
        live |= {action.rule for action in phase.actions if not never(action.when.condition)}
        live |= {exit_.rule for exit_ in phase.exits if not never(exit_.when)}
        for node in _parts(game, phase):
            if isinstance(node, s.Fire):
                live.add(node.rule)
            elif isinstance(node, s.Ask):
                answers = (program.answers[number] for number in node.answers)
                live |= {answer.rule for answer in answers if not never(answer.when.condition)}
            elif isinstance(node, e.Row):
                rows[node.rule] = rows.get(node.rule, False) or not never(node.when)
    live -= {rule for rule, may_hold in rows.items() if not may_hold}
    # An answer that nothing asks for has no rule.
    spans = {rule.span for rule in rules} | {answer.name.span for answer in game.rules.answers}
    return spans - {rules[number].span for number in live}


def names_in(root: object) -> Iterator[str]:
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
    live = tuple(each for each in (*rules.effects, *rules.answers) if each.name.span not in idle)
    phases = tuple(rules.phases[number] for number in reached)
    pending, names = list(names_in((phases, live, rules.zones, rules.ending))), set()
    while pending:
        if (name := pending.pop()) not in names:
            names.add(name)
            pending += names_in(tuple(entries.get(name, ())))
    return Relevance(reached, idle, names)
