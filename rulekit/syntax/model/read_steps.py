"""Reads lists of steps: sentences, and mappings such as `if`, `for`, `say` and `invite`."""

from dataclasses import replace

from rulekit.syntax.expr import ast
from rulekit.syntax.model.fields import Fields
from rulekit.syntax.yaml.tree import MappingNode, Node, ScalarNode, listed

_KEYS = {
    "if": ("if", "then", "else"),
    "for": ("for", "do"),
    "while": ("while", "do"),
    "say": ("say",),
    "ask": ("ask", "else"),
    "invite": ("invite", "else"),
}
_HINTS = {
    ("if", "do"): "the steps of an `if` go under `then`",
    ("for", "then"): "the steps of a `for` go under `do`",
    ("while", "then"): "the steps of a `while` go under `do`",
    **{
        (verb, key): "what follows an answer goes under its `do`; `else` runs if nobody answered"
        for verb in ("ask", "invite")
        for key in ("then", "do")
    },
    ("if", "for"): "to filter a loop, write `for: x in xs if condition`",
}


def steps(fields: Fields, key: str) -> tuple[ast.Step, ...]:
    found = tuple(_step(fields, key, node) for node in listed(fields.node(key)))
    if key not in fields and fields.damaged:
        return (ast.Invalid(fields.key.span),)
    return found


def _step(fields: Fields, key: str, node: Node) -> ast.Step:
    if isinstance(node, ScalarNode):
        return fields.context.sentences.step(node)
    if not isinstance(node, MappingNode) or node.damaged:
        return ast.Invalid(node.span)
    head = next((name for name in _KEYS if name in node.pairs), None)
    strays = [name for name in node.pairs if name not in ("about", *_KEYS.get(head or "", ()))]
    if head is None or strays:
        _report_strays(fields, node, head, strays)
        return ast.Invalid(node.span)

    span = node.pairs[head].key.span
    step = Fields(fields.context, fields.section, node.pairs[head].key, node)
    if head == "say":
        template = step.template("say")
        return ast.Say(span, template) if template else ast.Invalid(span)
    if head in ("ask", "invite"):
        text = step.scalar(head, "`PLAYERS to ANSWER`")
        question = fields.context.sentences.question(head, text) if text else None
        otherwise = steps(step, "else")
        return replace(question, otherwise=otherwise) if question else ast.Invalid(span)
    if head == "if":
        step.need("then", "put the steps under `then:`, lined up with `if`")
        condition = step.condition("if") or ast.Invalid(span)
        return ast.If(span, condition, steps(step, "then"), steps(step, "else"))
    step.need("do", f"put the steps under `do:`, lined up with `{head}`")
    if head == "while":
        return ast.While(span, step.condition("while") or ast.Invalid(span), steps(step, "do"))
    loop = step.scalar("for", "`NAME in LIST`")
    clauses = fields.context.sentences.loop(loop) if loop else None
    body = steps(step, "do")
    return ast.For(span, clauses, body) if clauses else ast.Invalid(span)


def _report_strays(fields: Fields, node: MappingNode, head: str | None, strays: list[str]) -> None:
    if not strays:
        message = "a step that is a mapping needs `if`, `for`, `while`, `say`, `ask` or `invite`"
        fields.diagnostics.error("bad-step", message, node.span)
        return
    stray = strays[0]
    if head is None:
        owner = "for" if stray == "do" else "if"
        message = f"this `{stray}` belongs to no `{owner}`"
        hint = f"line it up under its `{owner}`, without a dash of its own"
    else:
        message = f"`{stray}` cannot stand in the same step as `{head}`"
        hint = _HINTS.get((head, stray), "start a new step with a dash")
    fields.diagnostics.error("bad-step", message, node.pairs[stray].key.span, hint)
