"""Compiles a rule file, section by section, for one player count and set of options."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy

from rulekit.check.breakdown import Inspector, outline, without_repeats
from rulekit.check.context import Context, Mention, TooLarge
from rulekit.check.cost.inline_size import refuse_if_huge
from rulekit.check.cost.insert_charges import metered
from rulekit.check.declarations import board, deck, rulebook, unused
from rulekit.check.declarations.actions import named_check
from rulekit.check.declarations.answer_ids import with_answers
from rulekit.check.declarations.card_vars import card_vars, declare_card_vars
from rulekit.check.declarations.deal import check_deal
from rulekit.check.declarations.detours import warn_of_detours
from rulekit.check.declarations.display import check_display
from rulekit.check.declarations.measures import check_measures
from rulekit.check.declarations.merged_twins import (
    may_tell_twins_apart,
    merged_choices,
    warn_of_merged_twins,
)
from rulekit.check.declarations.namespaces import declare_names
from rulekit.check.declarations.phases import check_ending, check_phases
from rulekit.check.declarations.settings import settle_options, settle_players
from rulekit.check.declarations.wiped_vars import warn_of_wiped_vars
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.convert import as_condition
from rulekit.check.refusals import constant_refusal
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Reported
from rulekit.check.visibility.handing_on import told_too_widely
from rulekit.check.visibility.say_leaks import warn_of_question_leaks, warn_of_say_leaks
from rulekit.check.visibility.turned_down import find_covered_zones
from rulekit.diagnostics import Diagnostic, Diagnostics, Span
from rulekit.errors import RuleFileError, SettingError
from rulekit.interpreter.expressions import Evaluator
from rulekit.program.machine import Program
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.gc_pause import collector_paused

# If the rules are valid, these codes blame the requested players or options.
_SETTING_CODES = ("refused-setting", "short-deal")
_DEFINITIONS_OPENED = 3


@collector_paused()
def compile_program(
    rules: model.RuleFile,
    players: int | None,
    options: Mapping[str, object],
    lower: Callable[[Context, Program], Program],
    as_released: bool = False,
) -> Program:
    """Raises SettingError if the game refuses the players or options, else RuleFileError.

    Work is metered once `lower` has run. Option values may be text, as typed. The cost is linear
    in the size of the inlined rules. `as_released` is only for reading older pickles.
    """
    diagnostics = Diagnostics()
    count = settle_players(rules, players, diagnostics)
    settled = settle_options(rules, options, diagnostics)
    if diagnostics.has_errors:
        raise SettingError(diagnostics)
    ctx = Context(rules, count, settled, diagnostics, as_released=as_released)
    ctx, program = _passes(ctx, stop_if_refused=True)
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    if refusals := [error for error in errors if error.code == "refused-setting"]:
        raise SettingError(refusals)
    if program is None or errors:
        only_settings = all(error.code in _SETTING_CODES for error in errors)
        raise (SettingError if only_settings else RuleFileError)(errors)
    return metered(ctx, lower(ctx, program))


@collector_paused()
def check_rules(rules: model.RuleFile, diagnostics: Diagnostics) -> dict[Span, Mention]:
    """Checks every player count at the default options, and says what each name means."""
    allowed, options = rules.players, settle_options(rules, {}, diagnostics)
    others = [n for n in range(allowed.minimum, allowed.maximum + 1) if n != allowed.default]
    usual, program = _passes(Context(rules, allowed.default, options, diagnostics), warn=True)
    if program:
        for count in others:
            if not _passes(Context(rules, count, options, diagnostics))[1]:
                break
    return usual.mentions


def declarations(rules: model.RuleFile, program: Program) -> Context:
    """A context in which to check more expressions for `program`, which was made from `rules`."""
    ctx = Context(rules, program.players, program.options, Diagnostics())
    ctx.slot_count, ctx.turns_cards = program.slot_count, program.turns_cards
    ctx.mixes_zones = program.mixes_zones
    ctx.covered = {f.name: f.covered_by for f in program.zone_families if f.covered_by}
    _settings(ctx)
    board.declare_zones(ctx)
    board.declare_vars(ctx)
    declare_card_vars(ctx)
    return ctx


def fill_rulebook(
    rules: model.RuleFile, program: Program, found: Diagnostics
) -> dict[tuple[str, str], rulebook.Filled | None]:
    """Each paragraph by its section and name. Warnings go to `found`."""
    ctx = declarations(rules, program)
    rulebook.warn_of_unknown_names(rules, found)
    return {
        (section.name.text, paragraph.name.text): rulebook.fill(ctx, paragraph, found)
        for section in rules.rulebook
        for paragraph in section.paragraphs
    }


def _passes(ctx: Context, **how: bool) -> tuple[Context, Program | None]:
    """Who sees a zone depends on the steps that turn cards, so a game with any is checked again.

    So is one that hands on an argument which proves secret, or whose twins prove to need telling
    apart. Only the last pass reports mistakes.
    """
    reported = ctx.diagnostics
    while True:
        ctx.diagnostics = copy(reported)
        program = _compile(ctx, **how)
        if not program:
            break
        if not ctx.met_turning:
            if may_tell_twins_apart(ctx, program) and any(merged_choices(ctx, program)):
                ctx = Context(ctx.rules, ctx.players, ctx.options, reported, mixes_zones=True)
                continue
            break
        covered = find_covered_zones(ctx, program) | dict(ctx.covered)
        if ctx.turns_cards and covered == ctx.covered:
            break
        ctx = Context(ctx.rules, ctx.players, ctx.options, reported)
        ctx.turns_cards, ctx.covered = True, covered
    if program and not (ctx.diagnostics.has_errors or ctx.as_released):
        ctx, program = _with_secret_arguments(ctx, program, reported, how)
    for found in ctx.diagnostics:
        reported.add(found)
    ctx.diagnostics = reported
    return ctx, program


def _with_secret_arguments(
    ctx: Context, program: Program, reported: Diagnostics, how: dict[str, bool]
) -> tuple[Context, Program]:
    """An argument stays public, with a warning, if another seat's choices depend on it."""
    groups, public = [told_too_widely(ctx)], []
    while groups and (group := groups.pop()):
        again = Context(ctx.rules, ctx.players, ctx.options, copy(reported))
        again.turns_cards, again.covered = ctx.turns_cards, ctx.covered
        again.mixes_zones = ctx.mixes_zones
        again.secret_arguments = {**ctx.secret_arguments, **group}
        if (checked := _compile(again, **how)) and not again.diagnostics.has_errors:
            ctx, program = again, checked
        elif len(group) > 1:
            groups += [{span: audience} for span, audience in group.items()]
        else:
            public += [*group]
    for span in public:
        message = f"`{span.text}` decides a secret, but everyone is told it, as an answer needs it"
        hint = "if all may know, write `{from: ..., seen_by: all}`; if not, read it only in `do`"
        ctx.diagnostics.warning("told-argument", message, span, hint)
    return ctx, program


def _compile(ctx: Context, warn: bool = False, stop_if_refused: bool = False) -> Program | None:
    try:
        _settings(ctx)
        if stop_if_refused and any(found.code == "refused-setting" for found in ctx.diagnostics):
            return None
        return _sections(ctx, warn)
    except TooLarge:
        return None


def _settings(ctx: Context) -> None:
    declare_names(ctx)
    refuse_if_huge(ctx)
    deck.declare_ranks_and_suits(ctx)
    ctx.teams = _team_count(ctx)
    deck.build_deck(ctx)
    for entry in ctx.rules.require:
        with suppress(Reported):
            _check_requirement(ctx, entry)


def _sections(ctx: Context, warn: bool) -> Program:
    rules = ctx.rules
    zone_families, var_families = board.declare_zones(ctx), board.declare_vars(ctx)
    declare_card_vars(ctx)
    phases, leads_to = check_phases(ctx)
    zones, deal, ending = (
        board.zone_instances(ctx, zone_families),
        check_deal(ctx),
        check_ending(ctx),
    )
    invariants = tuple(named_check(ctx, entry, StepBlock(ctx)) for entry in rules.invariants)
    with ctx.reading_for("advice"):
        expectations = {
            example.name.text: tuple(
                named_check(ctx, _expected(x), StepBlock(ctx)) for x in example.expect
            )
            for example in rules.examples
        }
    display = check_display(ctx)
    check_measures(ctx)
    unused.check_uncalled(ctx)
    if not ctx.diagnostics.has_errors:
        warn_of_say_leaks(ctx)
        warn_of_question_leaks(ctx)
    if warn and not ctx.diagnostics.has_errors:
        unused.warn_of_unused(ctx, leads_to)
        warn_of_detours(ctx, phases)
        rulebook.warn_of_own_paragraphs(ctx)
    program = Program(
        name=rules.name,
        about=rules.about,
        players=ctx.players,
        teams=ctx.teams,
        options=ctx.options,
        deck=ctx.deck,
        choices=tuple(ctx.choices),
        zone_families=zone_families,
        zones=zones,
        var_families=var_families,
        cells=board.var_cells(ctx, var_families),
        deal=deal,
        phases=phases,
        ending=ending,
        rules=tuple(ctx.fireable),
        invariants=invariants,
        expectations=expectations,
        move_count=sum(action.id_count for phase in phases for action in phase.actions),
        slot_count=ctx.slot_count,
        display=display,
        card_vars=card_vars(ctx, zones),
        turns_cards=ctx.turns_cards,
        mixes_zones=ctx.mixes_zones,
    )
    program = with_answers(ctx, program)
    if warn and not ctx.diagnostics.has_errors:
        warn_of_merged_twins(ctx, program)
        warn_of_wiped_vars(ctx, program)
    return program


def _team_count(ctx: Context) -> int:
    with suppress(Reported):
        if node := ctx.rules.teams:
            return typecheck.constant_int(ctx, node, "`teams`", 1, ctx.players)
    return ctx.players


def _check_requirement(ctx: Context, entry: model.NamedExpr) -> None:
    refusal = constant_refusal(ctx, entry.refusal)
    condition = as_condition(ctx, typecheck.constant_value(ctx, entry.value, "a `require`"))
    if not typecheck.worked_out(ctx, condition, entry.value):
        settings = [f"{ctx.players} player{'s' * (ctx.players != 1)}"]
        settings += [
            f"{name}={str(value).lower()}"
            for name, value in ctx.options.items()
            if name in entry.text
        ]
        message = f"with {', '.join(settings)}, the requirement `{entry.name.text}` is not met"
        whole = Inspector(ctx, Evaluator()).explain(entry.value, {}, _DEFINITIONS_OPENED)
        hint, values = refusal or entry.about, tuple(outline(without_repeats([whole])))
        ctx.diagnostics.add(
            Diagnostic("error", "refused-setting", message, entry.value.span, hint, values=values)
        )
        ctx.deck_is_sound = False


def _expected(node: ast.Expr) -> model.NamedExpr:
    return model.NamedExpr(
        ast.Name(node.span, "expect"), None, node, " ".join(node.span.text.split())
    )
