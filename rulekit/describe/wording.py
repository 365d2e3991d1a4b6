"""Names, expressions and steps as pieces of a document."""

import re
from collections.abc import Sequence

from rulekit.describe.document import InlineCode, Line, Point, Strong
from rulekit.narrate.english import capitalised, words
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_LATER = "When the rest of the move is done"
_QUESTIONS = {
    "ask": ("Ask ", "."),
    "together": ("Ask ", ", all at once and in secret."),
    "invite": ("Invite ", ", if they wish."),
}


def title(name: str) -> str:
    return capitalised(words(name))


def code(node: ast.Expr | ast.Step | ast.Template) -> InlineCode:
    return InlineCode(" ".join(node.span.text.split()))


def signature(
    entry: model.Definition | model.RuleTable | model.Procedure | model.Answer,
) -> InlineCode:
    parameters = ", ".join(parameter.text for parameter in entry.parameters)
    return InlineCode(f"{entry.name.text}({parameters})" if parameters else entry.name.text)


def about(entry: model.NamedEntry) -> Line:
    return [" ".join(entry.about.split())] if entry.about else []


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def introduced(lead: Line, steps: Sequence[Point]) -> Point:
    """Steps under the words that lead to them. A single plain step shares their line."""
    if len(steps) == 1 and not steps[0].below and isinstance(steps[0].line[0], InlineCode):
        return Point([*lead, ": ", *steps[0].line])
    return Point([*lead, ":"], steps)


def setting(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def so_many_cards(sizes: ast.Expr) -> Line:
    if re.fullmatch(r"\d+( ?\.\. ?\d+)?", text := code(sizes).text):
        return [re.sub(r" ?\.\. ?", " to ", text), " card" if text == "1" else " cards"]
    return [code(sizes), " cards"]


def step_points(steps: Sequence[ast.Step]) -> list[Point]:
    """The steps as nested points. What is only said aloud is no rule, and is left out."""
    points = []
    for step in steps:
        if isinstance(step, ast.If):
            then, otherwise = step_points(step.then), step_points(step.otherwise)
            if then:
                points.append(introduced(["If ", code(step.condition)], then))
            if otherwise:
                unless: Line = ["Otherwise"] if then else ["Unless ", code(step.condition)]
                points.append(introduced(unless, otherwise))
        elif isinstance(step, ast.For):
            loops = " for ".join(map(_clause, step.clauses))
            if body := step_points(step.body):
                points.append(introduced(["For each ", InlineCode(loops)], body))
        elif isinstance(step, ast.While):
            if body := step_points(step.body):
                points.append(introduced(["As long as ", code(step.condition)], body))
        elif isinstance(step, ast.Ask):
            points.append(Point(_question(step)))
            if otherwise := step_points(step.otherwise):
                points.append(introduced(["If nobody does"], otherwise))
        elif isinstance(step, ast.Later) and isinstance(step.step, ast.Ask):
            opening, *rest = _question(step.step)
            points.append(Point([f"{_LATER}, {str(opening).lower()}", *rest]))
        elif isinstance(step, ast.Later):
            points.append(introduced([_LATER], step_points([step.step])))
        elif not isinstance(step, ast.Say):
            points.append(Point([code(step)]))
    return points


def _question(step: ast.Ask) -> Line:
    answers: list[str | InlineCode | Strong] = []
    for answer in step.answers:
        answers += [" or " if answers else " to ", Strong(words(answer.name.text))]
        answers += [" (", code(answer), ")"] if answer.arguments else []
    opening, ending = _QUESTIONS[step.manner]
    return [opening, code(step.players), *answers, ending]


def _clause(clause: ast.Clause) -> str:
    condition = f" if {code(clause.condition).text}" if clause.condition else ""
    return f"{clause.name.text} in {code(clause.source).text}{condition}"
