"""Reads the sections that say how play goes: functions, effects, phases and the ending."""

from collections.abc import Iterator

from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.model.fields import Fields, label
from rulekit.syntax.model.names import signature, single_word, usable_name
from rulekit.syntax.model.read_setup import one_of
from rulekit.syntax.model.read_steps import steps
from rulekit.syntax.yaml.tree import listed


def conditions(section: Fields) -> tuple[model.NamedExpr, ...]:
    return tuple(
        model.NamedExpr(
            label(entry.key),
            entry.about,
            entry.needed_expression("is", "give the condition", is_condition=True),
            entry.source_text("is"),
            refusal=entry.template("refusal"),
        )
        for entry in section.entries()
    )


def definitions(section: Fields) -> Iterator[model.Definition]:
    for entry in section.entries():
        head = signature(entry, "a definition")
        value = entry.needed_expression("is", "give the expression")
        if head:
            yield model.Definition(head[0], entry.about, head[1], value)


def rules(section: Fields) -> Iterator[model.RuleTable]:
    for entry in section.entries():
        head = signature(entry, "a rule")
        rows = tuple(_rows(entry))
        if entry.damaged and not rows:
            rows = (model.RuleRow(label(entry.key), None, None, ast.Invalid(entry.key.span), ""),)
        if head:
            yield model.RuleTable(head[0], entry.about, head[1], rows)


def _rows(rule: Fields) -> Iterator[model.RuleRow]:
    is_doubtful = False
    for index, row in enumerate(rule.entries(but="about")):
        when = row.condition("when")
        # After a row that could not be read, it cannot be told which one is the general rule.
        is_doubtful |= row.damaged
        if when is None and index > 0 and is_doubtful:
            when = ast.Invalid(row.key.span)
        value = row.needed_expression("is", "give the answer for when this row decides")
        text, refusal = row.source_text("is"), row.template("refusal")
        yield model.RuleRow(label(row.key), row.about, when, value, text, refusal=refusal)


def _when(entry: Fields) -> ast.Expr | None:
    if entry.damaged and "when" not in entry:
        return ast.Invalid(entry.key.span)
    return entry.condition("when")


def procedures(section: Fields) -> Iterator[model.Procedure]:
    for entry in section.entries():
        head = signature(entry, "a procedure")
        entry.need("do", "give the procedure's steps")
        body = steps(entry, "do")
        if head:
            talks = bool(entry.truth("commentary"))
            yield model.Procedure(head[0], entry.about, head[1], body, talks)


_TRIGGERS = {
    "after": "name the procedure or action that it follows",
    "arrives_in": "name the zone that a card arrives in",
}


def effects(section: Fields) -> Iterator[model.Effect]:
    for entry in section.entries():
        if "arrives_in" not in entry:
            entry.need("after", _TRIGGERS["after"] + ", or a zone with `arrives_in`")
        elif "after" in entry:
            message = "an effect has `after` or `arrives_in`, not both"
            hint = "write two effects or, to drop an inherited key, set it to `remove`"
            entry.diagnostics.error("misplaced", message, entry.pairs["arrives_in"].key.span, hint)
        entry.need("do", "give the effect's steps")
        after, zones = entry.names("after"), entry.names("arrives_in")
        when, body = _when(entry), steps(entry, "do")
        for key, hint in _TRIGGERS.items():
            if key in entry and not listed(entry.node(key)):
                span = entry.pairs[key].key.span
                entry.diagnostics.error("missing-value", f"`{key}` has no value", span, hint)
        if bool(after) != bool(zones):
            yield model.Effect(label(entry.key), entry.about, after, when, body, zones)
        else:
            entry.lose()


def phases(section: Fields) -> Iterator[model.Phase]:
    for entry in section.entries():
        yield model.Phase(
            single_word(entry, "a phase", hyphens=False),
            entry.about,
            entry.expression("first"),
            steps(entry, "enter"),
            steps(entry, "turn_start") if "turn_start" in entry else (),
            entry.condition("sits_out"),
            tuple(
                _action(action, single_word(action, "an action", hyphens=True))
                for action in entry.child("actions").entries()
            ),
            tuple(map(_exit, entry.child("exits").entries())),
            bool(entry.truth("starts_deal")),
        )


def answers(section: Fields) -> Iterator[model.Answer]:
    for entry in section.entries():
        head = signature(entry, "an answer")
        action = _action(entry, head[0] if head else label(entry.key))
        if head:
            parts = {name: getattr(action, name) for name in action.__dataclass_fields__}
            yield model.Answer(**parts, parameters=head[1])


def _action(entry: Fields, name: ast.Name) -> model.Action:
    choose = entry.child("choose")
    choices = [_choice(choice) for choice in choose.entries()]
    action = model.Action(
        name,
        entry.about,
        entry.condition("when"),
        tuple(choice for choice in choices if choice),
        conditions(entry.child("require")),
        steps(entry, "do"),
        entry.condition("last_resort"),
        entry.template("say"),
        entry.expression("advice"),
        confirm=entry.truth("confirm"),
        refusal=entry.template("refusal"),
    )
    if choose.damaged or None in choices:
        # Any name in it might be the parameter that was lost.
        body = (ast.Invalid(name.span),)
        return model.Action(name, entry.about, action.when, (), (), body, None, None, None)
    return action


def _choice(entry: Fields) -> model.Choose | None:
    name = usable_name(entry, "a parameter")
    source = entry.needed_expression("from", "give the list or zone to choose from")
    text, seen_by = entry.source_text("from"), one_of(entry, "seen_by")
    usual, some = entry.expression("usual"), entry.expression("some")
    refusal = entry.template("refusal")
    if name is None:
        return None
    return model.Choose(name, entry.about, source, text, seen_by, usual, some, refusal=refusal)


def _exit(entry: Fields) -> model.Exit:
    entry.need("goto", "name the phase to enter")
    return model.Exit(label(entry.key), entry.about, _when(entry), entry.name("goto"))


def ending(fields: Fields) -> model.Ending:
    payoff = None
    if "payoff" in fields:
        parts = fields.child("payoff")
        hint = "a payoff has `is`, `min` and `max`"
        payoff = model.Payoff(*(parts.needed_expression(k, hint) for k in ("is", "min", "max")))
    return model.Ending(
        fields.key.span,
        fields.about,
        _when(fields),
        fields.expression("score"),
        fields.condition("winner"),
        fields.expression("max_moves"),
        payoff,
        fields.text("score_name"),
    )


def labels(section: Fields) -> Iterator[model.Label]:
    for entry in section.entries():
        entry.need("text", "give the words to show")
        text = None if entry.damaged else entry.template("text")
        place = entry.name("zone"), one_of(entry, "per")
        yield model.Label(label(entry.key), entry.about, *place, _when(entry), text)


def measures(section: Fields) -> Iterator[model.Measure]:
    for entry in section.entries():
        name = single_word(entry, "a measure", hyphens=True)
        value = entry.needed_expression("is", "give the expression to record")
        at: model.MeasuredAt = one_of(entry, "at") or "end"
        yield model.Measure(name, entry.about, value, entry.source_text("is"), at)
