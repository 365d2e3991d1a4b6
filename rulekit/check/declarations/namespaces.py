"""Enters a file's declarations into their namespaces, before any expression is checked."""

from collections.abc import Iterable

from rulekit.check.context import ARRIVES_IN, Context, Mention, Named
from rulekit.diagnostics import Note, did_you_mean
from rulekit.program.types import Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def distinct(ctx: Context, names: Iterable[ast.Name], what: str) -> dict[str, ast.Name]:
    """The names by their text, reporting any that is given twice."""
    found: dict[str, ast.Name] = {}
    for name in names:
        if (first := found.setdefault(name.text, name)) is not name:
            message = f"there is already {what} called `{name.text}`"
            notes = (Note("first declared here", first.span),)
            ctx.diagnostics.error("duplicate-name", message, name.span, "rename one", notes)
    return found


def check_label(ctx: Context, label: ast.Name) -> None:
    """Moves are split at spaces and zone names at dots, so labels can hold neither."""
    text = label.text
    if not text or "." in text or not text.isprintable() or any(c.isspace() for c in text):
        message = f"`{text}` cannot be a label: it must be one word, without dots"
        ctx.diagnostics.error("bad-label", message, label.span, "use `_` in place of a space")


def declare_names(ctx: Context) -> None:
    rules = ctx.rules
    functions: list[model.Definition | model.RuleTable] = [*rules.define, *rules.rules]
    named: list[Named] = [*rules.options, *rules.zones, *rules.vars]
    named += [function for function in functions if not function.parameters]
    called = [function for function in functions if function.parameters]
    distinct(ctx, (entry.name for entry in named), "an option, zone, var or definition")
    distinct(ctx, (function.name for function in functions), "a definition or rule")
    ctx.names = {entry.name.text: entry for entry in reversed(named)}
    ctx.functions = {function.name.text: function for function in reversed(called)}
    ctx.procedures = {procedure.name.text: procedure for procedure in rules.procedures}
    ctx.answers = {answer.name.text: answer for answer in rules.answers}
    if decline := ctx.answers.get("decline"):
        message = "`decline` is how a player passes up any `invite`, so no answer has that name"
        ctx.diagnostics.error("reserved-word", message, decline.name.span, "rename it")
    ctx.phases = {phase.name.text: number for number, phase in enumerate(rules.phases)}
    signatures = [f.parameters for f in called] + [p.parameters for p in rules.procedures]
    for parameters in signatures + [answer.parameters for answer in rules.answers]:
        distinct(ctx, parameters, "a parameter")
    _declare_choices(ctx)
    for table in rules.rules:
        _check_rows(ctx, table)
    ranks = rules.ranks or rules.deck or rules.cards or ctx.damaged("cards")
    for section, entries in (("ranks", ranks), ("phases", rules.phases)):
        if not entries and not ctx.damaged(section):
            ctx.diagnostics.error("empty-section", f"the game has no {section}", rules.span)
    for effect in rules.effects:
        triggers = [trigger for name in effect.after for trigger in _triggers(ctx, name)]
        triggers += [(ARRIVES_IN, name.text) for name in effect.arrives_in if _is_zone(ctx, name)]
        for trigger in dict.fromkeys(triggers):
            ctx.effects.setdefault(trigger, []).append(effect)


def _check_rows(ctx: Context, table: model.RuleTable) -> None:
    if ctx.damaged("rules"):
        return
    if not table.rows:
        ctx.diagnostics.error("empty-section", f"`{table.name.text}` has no rows", table.name.span)
    elif when := table.rows[0].when:
        message = f"the first row of `{table.name.text}` is the general rule, so it has no `when`"
        hint = "put a row above this one that says what holds otherwise"
        ctx.diagnostics.error("no-general-rule", message, when.span, hint)
    for row in table.rows[1:]:
        if row.when is None:
            message = f"`{row.name.text}` has no `when`, so the rows above it never decide"
            hint = "say when it applies, or give it the name of the row that it replaces"
            ctx.diagnostics.warning("shadowed-rows", message, row.name.span, hint)


def _declare_choices(ctx: Context) -> None:
    choices = ctx.labels[Kind.CHOICE] = {}
    groups = [option.choices for option in ctx.rules.options]
    groups += [var.type for var in ctx.rules.vars if isinstance(var.type, tuple)]
    groups += [attribute.choices for attribute in ctx.rules.attributes]
    for group in groups:
        for text, name in distinct(ctx, group, "a choice").items():
            check_label(ctx, name)
            choices.setdefault(text, len(choices))


def _is_zone(ctx: Context, name: ast.Name) -> bool:
    if isinstance(zone := ctx.names.get(name.text), model.Zone):
        ctx.mention(name, zone, f"zone {name.text}")
        return True
    if not ctx.damaged("zones"):
        known, bare = [zone.name.text for zone in ctx.rules.zones], name.text.rpartition(".")[2]
        hint = did_you_mean(name.text, known)
        if bare in known:
            hint = f"write `{bare}`, and say whose in `when`, as in `player == me`"
        message = f"there is no zone called `{name.text}`"
        ctx.diagnostics.error("unknown-zone", message, name.span, hint)
    return False


def _triggers(ctx: Context, name: ast.Name) -> list[tuple[str | None, str]]:
    if procedure := ctx.procedures.get(name.text):
        ctx.mentions[name.span] = Mention("procedure", procedure.about, procedure.name.span)
        return [("", name.text)]
    actions: list[tuple[str | None, model.Action]] = [(None, each) for each in ctx.rules.answers]
    actions += [(phase.name.text, action) for phase in ctx.rules.phases for action in phase.actions]
    found = []
    for phase, action in actions:
        if name.text in (action.name.text, f"{phase or 'answers'}.{action.name.text}"):
            ctx.mentions[name.span] = Mention(
                "action" if phase else "answer", action.about, action.name.span
            )
            found.append((phase, action.name.text))
    if not found and not ctx.damaged("procedures", "phases"):
        hint = did_you_mean(name.text, [*ctx.procedures, *(a.name.text for _, a in actions)])
        if isinstance(ctx.names.get(name.text), model.Zone):
            hint = f"to follow a card's arrival there, write `arrives_in: {name.text}`"
        message = f"there is no procedure or action called `{name.text}`"
        ctx.diagnostics.error("unknown-procedure", message, name.span, hint)
    return found
