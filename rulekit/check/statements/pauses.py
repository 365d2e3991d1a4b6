"""Checking `ask`, `invite` and `later`. An answer is inlined at each question that offers it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.declarations import actions
from rulekit.check.expressions import calls
from rulekit.check.expressions.convert import as_list_of
from rulekit.check.statements import steps
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Binding, Reads, Reported, TypedExpr, item_of, sound
from rulekit.check.visibility.argument_uses import Uses
from rulekit.check.visibility.handing_on import handed_on, secret_conditions
from rulekit.check.visibility.shown import Shown, shown_before
from rulekit.diagnostics import Span, did_you_mean
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import ZoneFamily
from rulekit.program.facts import fits
from rulekit.program.machine import Deferred
from rulekit.program.traverse import descendants
from rulekit.program.types import INT, Kind, ListOf, Scalar, Type
from rulekit.syntax import model
from rulekit.syntax.expr import ast

# A `later` inside itself is checked again for each new kind of values. The first few times they
# keep their bounds, which an answer's move ids may need. After that they are widened.
_MOST_EXACT, _MOST_WIDENINGS = 2, 6


def ask(block: StepBlock, step: ast.Ask) -> None:
    ctx = block.ctx
    _refuse_inside_subsets(block, step.span)
    if step.manner == "invite together":
        message = "`invite` has no `together`: only the first answer is played"
        hint = (
            "drop `together` or, to play every answer, write `ask ... together to ANSWER or pass`"
        )
        raise ctx.mistake("misplaced", message, step.span, hint)
    first, now = len(block.steps), ctx.control_flow.now
    given, reads = block.value(step.players)
    heard = ctx.control_flow.heard(block.inner(reads).branch, step.span)
    ctx.control_flow.questions.append(heard)
    players = None if given.broken else block.settled(as_list_of(ctx, given, Kind.PLAYER)).expr
    if isinstance(players, e.Local):
        ctx.note_secrecy(players, Reads())
    only_me = given.is_a(Kind.PLAYER) and given.side is s.Audience.OWNER
    answers, question = [], s.Ask(step.manner, players or build.NO_ITEMS, (), (), step.span)

    def shown() -> Shown:
        everyone = build.every(ctx.type_of(Kind.PLAYER))
        mover = None if ctx.in_pause else ctx.control.mover
        return shown_before(question, block.steps[first:], block.branch, now, everyone, mover)

    for call in step.answers:
        try:
            answers.append(_answer(block, call, only_me, shown))
        except Reported:
            players = None
    ctx.control_flow.now = ctx.control_flow.now._replace(questions=now.questions + 1)
    otherwise = steps.check_steps(block.inner(reads), step.otherwise)
    if players is None:
        raise Reported
    if step.manner == "ask" and build.max_length(players) > 1:
        # The next seat is asked after the steps of this one's answer.
        ctx.control_flow.questions.append(heard)
    block.steps.append(s.Ask(step.manner, players, tuple(answers), otherwise, step.span))


def _refuse_inside_subsets(block: StepBlock, span: Span) -> None:
    if any(branch.over_subsets for branch in block.branch.outwards()):
        message = "a move cannot pause inside a loop over `subsets`"
        hint = "let the player pick the set instead: `cards: {some: 2..3, from: me.hand}`"
        raise block.ctx.mistake("misplaced", message, span, hint)


def _answer(block: StepBlock, call: ast.Run, only_me: bool, shown: Callable[[], Shown]) -> int:
    """Checks the answer for this question, and gives its index in Program.answers."""
    ctx, name = block.ctx, call.name
    if (answer := ctx.answers.get(name.text)) is None:
        raise _unknown_answer(ctx, name)
    ctx.mention(name, answer, f"answer {calls.signature(name, answer.parameters)}")
    calls.check_count(ctx, name, answer.parameters, call.arguments, call.span)
    scope = {}
    for parameter, node in zip(answer.parameters, call.arguments, strict=True):
        with ctx.watching() as reads:
            value = calls.argument(ctx, parameter, node, block.scope)
        scope[parameter.text] = handed_on(block, parameter, value, reads, same_seat=only_me)
    inside = StepBlock(ctx, scope, starts_turn=block.starts_turn)
    inside.branch.asked_in = block.branch
    return check_answer(inside, answer, name.span, shown())


def check_answer(
    block: StepBlock, answer: model.Answer, asked_at: Span, shown: Shown | None = None
) -> int:
    ctx = block.ctx
    with calls.entering(ctx, answer, asked_at, answer.parameters), _in_a_pause(ctx):
        ctx.shown = shown or Shown()
        checked = actions.check_action(block, None, answer, 0)
    ctx.inlined_answers.append(checked)
    return len(ctx.inlined_answers) - 1


@contextmanager
def _in_a_pause(ctx: Context) -> Iterator[None]:
    outer, ctx.in_pause = (ctx.in_pause, ctx.shown), True
    try:
        yield
    finally:
        ctx.in_pause, ctx.shown = outer


def _unknown_answer(ctx: Context, name: ast.Name) -> Reported:
    if ctx.damaged("answers"):
        return Reported()
    hint = did_you_mean(name.text, ctx.answers) or "declare it under the top-level key `answers`"
    if name.text == "decline":
        hint = "`invite` lets a player decline; it needs no answer for that"
    elif name.text in ctx.procedures:
        hint = f"`{name.text}` is a procedure: declare an answer whose `do` runs it"
    elif any(name.text == a.name.text for phase in ctx.rules.phases for a in phase.actions):
        hint = f"`{name.text}` is an action of a phase: an answer stands under `answers`"
    message = f"there is no answer called `{name.text}`"
    return ctx.mistake("unknown-answer", message, name.span, hint)


def later(block: StepBlock, step: ast.Later) -> None:
    """The step is checked once for each kind of values that it is given, so it may recurse."""
    ctx = block.ctx
    if not isinstance(step.step, ast.Ask | ast.Run):
        message = "only an `ask`, an `invite` or a `run` can be put off"
        hint = "put the step in a procedure, and write `later run NAME`"
        raise ctx.mistake("misplaced", message, step.step.span, hint)
    given = {}
    for name in _names_in(step.step):
        if (old := block.scope.get(name.text)) and name.text not in given:
            sound(old.value)
            reads = old.reads or Reads()
            given[name.text] = handed_on(block, name, old.value, reads, same_seat=True)
    asked_before = len(ctx.control_flow.questions)
    known = ctx.laters.setdefault((id(step), id(ctx.gotos), block.starts_turn), [])
    index = next((n for n, scope in known if all(map(_serves, scope, given.values()))), None)
    if index is None:
        index = _deferred(block, step, given, known)
    flow, deferred = ctx.control_flow, ctx.deferred[index]
    inside = descendants(*deferred.body) if deferred else ()
    if isinstance(step.step, ast.Ask) or any(isinstance(node, s.Ask) for node in inside):
        flow.questions.append(flow.heard(block.inner(Reads()).branch, step.span))
    else:
        flow.laters.append((flow.heard(block.branch, step.span), asked_before))
    message = (
        f"more than {limits.LATER_STEPS:,} `later` steps ran in one move, "
        f"or more than {limits.LATER_WAITING} waited at once"
    )
    fault = e.Fault("endless-later", message, step.span, "put it under an `if` that stops holding")
    checked = s.Later(index, tuple(each.value.expr for each in given.values()), fault)
    block.steps.append(checked)
    root, being_put_off = flow.put_off[index]
    root.put_off_in.append((block.branch, checked))
    for uses in block.deciders:
        uses.handed_to.append((being_put_off, False))
    for ours, theirs in zip(given.values(), dict(known)[index], strict=True):
        for uses in (ours.reads or Reads()).given:
            uses.handed_to += [(each, True) for each in (theirs.reads or Reads()).given]


def _deferred(
    block: StepBlock,
    step: ast.Later,
    given: dict[str, Binding],
    known: list[tuple[int, list[Binding]]],
) -> int:
    ctx = block.ctx
    around = [n for n, _ in known if ctx.deferred[n] is None]
    if len(around) > _MOST_WIDENINGS:
        message = "each time round, this `later` is given values of another kind"
        raise ctx.mistake("recursion", message, step.span)
    scope, slots, widens = {}, [], len(around) > _MOST_EXACT
    for name, old in given.items():
        slots.append(ctx.new_local(_widest(ctx, old.value.type) if widens else old.value.type))
        value = replace(old.value, expr=slots[-1], labels=None if widens else old.value.labels)
        # Each assumption may call for another copy of the step, with questions of its own.
        if not any(family.seen_by_others for family in ctx.families.values()):
            value = replace(value, not_me=False)
        reads = (old.reads or Reads()).remembered(slots[-1])
        reads.given = {ctx.control_flow.uses[slots[-1].slot]}
        ctx.note_secrecy(slots[-1], reads, value.sight.faces)
        scope[name] = Binding(value.named(), old.declared, reads)
    index = len(ctx.deferred)
    ctx.deferred.append(None)
    known.append((index, list(scope.values())))
    frames, ctx.frames = ctx.frames, []
    flow, being_put_off = ctx.control_flow, Uses()
    inside = StepBlock(ctx, scope, deciders=frozenset([being_put_off]))
    inside.starts_turn, inside.branch.put_off_by = block.starts_turn, secret_conditions(block)
    flow.put_off[index], questions = (inside.branch, being_put_off), flow.now.questions
    with _in_a_pause(ctx):
        ctx.deferred[index] = Deferred(tuple(slots), steps.check_steps(inside, [step.step]))
    # Its questions come after all the steps that follow the `later`.
    ctx.frames, flow.now = frames, flow.now._replace(questions=questions)
    return index


def _serves(checked: Binding, given: Binding) -> bool:
    """Whether all that was assumed of one value holds for the other."""
    ours, theirs = checked.value, given.value
    if (ours.kind, ours.is_list) != (theirs.kind, theirs.is_list):
        return False
    return (
        fits(e.Local(theirs.item, 0), ours.item)
        and _length(theirs) <= _length(ours)
        and (ours.labels is None or ours.labels == theirs.labels)
        and ours.side <= theirs.side
        and ours.not_me <= theirs.not_me
        and ours.sight.followed >= theirs.sight.followed
        and ours.sight.faces <= theirs.sight.faces
        and ours.sight.top <= theirs.sight.top
        and ours.sight.placeless >= theirs.sight.placeless
        and (checked.reads or Reads()).audience <= (given.reads or Reads()).audience
    )


def _length(value: TypedExpr) -> int:
    return value.type.max_length if isinstance(value.type, ListOf) else 0


def _widest(ctx: Context, type_: Type) -> Type:
    item = widest = item_of(type_)
    if item.kind is Kind.INT:
        widest = INT
    elif item.kind is Kind.ZONE:
        zones = [family for family in ctx.families.values() if isinstance(family, ZoneFamily)]
        widest = Scalar(Kind.ZONE, 0, sum(family.count for family in zones) - 1)
    elif item.kind not in (Kind.BOOL, Kind.NOTHING):
        widest = ctx.type_of(item.kind)
    widest = replace(widest, optional=item.optional)
    if isinstance(type_, ListOf):
        return ListOf(widest, max(type_.max_length, len(ctx.deck.cards), ctx.players))
    return widest


def _names_in(node: object) -> Iterator[ast.Name]:
    if isinstance(node, ast.Name):
        yield node
    elif isinstance(node, tuple):
        for item in node:
            yield from _names_in(item)
    elif is_dataclass(node) and not isinstance(node, Span):
        for field in fields(node):
            if field.name != "name":
                yield from _names_in(getattr(node, field.name))
