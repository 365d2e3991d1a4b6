"""Warns of a `say` or a question whose condition is secret, since every seat hears that it ran.

An effect under such a condition is named only to the seats that know the secret.
It gives nothing away if the secret is made public in the same move, or if a step that all can watch
runs exactly when the `say` does.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache
from math import inf
from typing import TypeVar

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.values import SecretRead, item_of
from rulekit.check.visibility.control_flow import Branch, ChangeCounts, Heard
from rulekit.diagnostics import Diagnostic, Note
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import VarFamily, ZoneFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.machine import Parameter
from rulekit.program.steps import Audience
from rulekit.program.traverse import descendants
from rulekit.program.types import Kind, ListOf

F = TypeVar("F", VarFamily, CardVarFamily, ZoneFamily)

_HINT = "if all may know, `show` the cards, or put the fact in a public var and test that"


def warn_of_say_leaks(ctx: Context) -> None:
    """Call it when all steps have been checked. Only a `say` under a secret costs anything."""
    analysis = _Analysis(ctx, through_later=True)
    for heard in ctx.control_flow.says:
        if secret := next(analysis.leaks(heard), None):
            message = f"everyone hears when this `say` runs, which depends on {secret.what}"
            found = Diagnostic("warning", "say-leak", message, heard.span, _HINT, _source(secret))
            ctx.diagnostics.add(found)


def warn_of_question_leaks(ctx: Context) -> None:
    """Likewise for `ask` and `invite`, for whom they name, and for the steps that wait on them."""
    analysis, flow = _Analysis(ctx), ctx.control_flow

    def warn(message: str, heard: Heard, secret: SecretRead, hint: str) -> None:
        found = Diagnostic("warning", "question-leak", message, heard.span, hint, _source(secret))
        ctx.diagnostics.add(found)

    hint = "ask anyway, and put the condition in the answer's `when`"
    for heard in flow.questions:
        reached = heard._replace(branch=heard.branch.parent or heard.branch)
        for what, part in (
            ("when this question is asked", reached),
            ("whom this question names", heard),
        ):
            if secret := next(analysis.leaks(part), None):
                message = f"everyone hears {what}, which depends on {secret.what}"
                warn(message, heard, secret, hint)
    hint = "put the step off anyway, and test the condition inside it"
    for heard, asked in flow.laters:
        secret = next(analysis.leaks(heard), None)
        if secret and any(
            _may_follow(question.branch, heard.branch, is_written_after=number >= asked)
            for number, question in enumerate(flow.questions)
        ):
            message = (
                "during a question, everyone can tell that this step was put off, "
                f"which depends on {secret.what}"
            )
            warn(message, heard, secret, hint)


def _source(secret: SecretRead) -> tuple[Note, ...]:
    return (Note("the secret comes from here", secret.span),)


def _may_follow(question: Branch, later: Branch, is_written_after: bool) -> bool:
    """Whether the question may be put after the `later`, in the same move."""
    asking, waiting = _leading_to(question), _leading_to(later)
    if {each.root for each in asking}.isdisjoint(each.root for each in waiting):
        return False
    if any(each.root.put_off_in for each in asking):
        return True
    if any(each.root.put_off_in for each in waiting):
        return False
    loops = {outer for each in asking for outer in each.outwards() if outer.in_loop}
    return is_written_after or any(not loops.isdisjoint(each.outwards()) for each in waiting)


def _leading_to(branch: Branch) -> set[Branch]:
    """The branch, and those that ask for its steps or put them off, however indirectly."""
    found, pending = set[Branch](), [branch]
    while pending:
        if (branch := pending.pop()) not in found:
            found.add(branch)
            root = branch.root
            pending += filter(None, [root.asked_in, *(each for each, _ in root.put_off_in)])
    return found


def secret_effects(ctx: Context) -> dict[int, s.Fire]:
    """By id, each `Fire` that is reached only under a secret, for the seats that know that too."""
    analysis, found = _Analysis(ctx, through_later=True), {}
    for heard, fire in ctx.control_flow.effects:
        indexes = {each.slot: n for n, each in enumerate(heard.branch.root.parameters)}
        audience, arguments = fire.audience, set(fire.arguments)
        for secret in analysis.leaks(heard):
            if secret.slot in indexes and not secret.sources:
                arguments.add(indexes[secret.slot])
            else:
                audience = min(audience, secret.audience)
            found[id(fire)] = replace(fire, audience=audience, arguments=(*sorted(arguments),))
    return found


def public_by_now(ctx: Context, branch: Branch) -> Callable[[SecretRead], bool]:
    """Tells whether the steps checked so far are sure to have made a secret public in `branch`."""
    analysis = _Analysis(ctx)
    public = set[Hashable]().union(*(analysis._revealed(b, inf) for b in branch.outwards()))
    return lambda secret: analysis._is_public(secret, ctx.control_flow.now, public)


def secret_choice(parameter: Parameter) -> SecretRead:
    what, audience = f"the secret choice `{parameter.name}`", parameter.audience
    return SecretRead(max(audience, Audience.OWNER), what, parameter.span, slot=parameter.slot)


class _Analysis:
    """`through_later`, the steps that are put off count as if they were run on the spot."""

    def __init__(self, ctx: Context, through_later: bool = False) -> None:
        self._ctx, self._origins = ctx, ctx.control_flow.origins
        self._through_later, self._inside = through_later, set[Branch]()
        self._everyone = Audience.TEAM if ctx.teams == 1 else Audience.ALL
        if ctx.players == 1:
            self._everyone = Audience.OWNER
        self._revealed, self._signs = cache(self._revealed_in), cache(self._signs_of)

    def leaks(self, heard: Heard) -> Iterator[SecretRead]:
        """The secrets that it would give away, innermost first.

        What is shown only after a further question comes too late to excuse it.
        """
        pending: list[tuple[Branch, float, list[e.Expr]]] = [(heard.branch, heard.questions, [])]
        followed = set[int]()
        while pending:
            branch, until, shown_later = pending.pop()
            path = list(branch.outwards())
            guards = [(inner, list(self._secrets(inner, path[-1]))) for inner in path]
            callers = path[-1].put_off_in if self._through_later else []
            if not (callers or any(secrets for _, secrets in guards)):
                continue
            public = self._with_sources([(each, ChangeCounts()) for each in shown_later])
            public.update(*(self._revealed(inner, until) for inner in path))
            for inner, secrets in guards[:-1]:
                signs = self._signs(inner)
                others = [self._signs(rival) for rival in inner.rivals if rival is not inner]
                if signs and signs not in others:
                    break
                # The rivals may show which was taken, but not that the choice was reached.
                if signs or not (others and all(others)):
                    yield from (x for x in secrets if not self._is_public(x, inner.moment, public))
            else:
                for caller, step in callers:
                    if id(step) not in followed:
                        followed.add(id(step))
                        deferred = self._ctx.deferred[step.deferred]
                        pairs = zip(deferred.slots if deferred else (), step.values, strict=False)
                        pending.append((caller, inf, [x for to, x in pairs if to.slot in public]))

    def _secrets(self, branch: Branch, root: Branch) -> Iterator[SecretRead]:
        yield from (each for each in branch.guard.secrets if each.audience < self._everyone)
        for index, parameter in enumerate(root.parameters):
            if index in branch.guard.arguments and parameter.audience < self._everyone:
                yield secret_choice(parameter)

    def _is_public(self, secret: SecretRead, moment: ChangeCounts, public: set[Hashable]) -> bool:
        pending, seen = [(secret, moment)], set[int]()
        while pending:
            secret, moment = pending.pop()
            if id(secret) in seen or secret.slot in public or secret.audience >= self._everyone:
                continue
            seen.add(id(secret))
            if secret.slot in self._origins:
                moment = self._origins[secret.slot].moment
            if secret.sources:
                pending += [(source, moment) for source in secret.sources]
            elif secret.holder is None or not self._lie_among(secret.holder, moment, public):
                return False
        return True

    def _lie_among(self, cards: e.Expr, moment: ChangeCounts, public: set[Hashable]) -> bool:
        pending, seen = [(cards, moment)], set(public)
        while pending:
            cards, moment = pending.pop()
            if (key := _identity(cards, moment)) in seen or isinstance(cards, e.Const):
                continue
            seen.add(key)
            if isinstance(cards, e.Local) and cards.slot in self._origins:
                pending.append(self._origins[cards.slot][:2])
            elif isinstance(cards, e.Item | e.Slice | e.Distinct):
                pending.append((cards.items, moment))
            elif isinstance(cards, e.Difference):
                pending.append((cards.left, moment))
            elif inner := parts(cards):
                pending += [(part, moment) for part in inner]
            else:
                return False
        return True

    def _revealed_in(self, branch: Branch, until: float) -> set[Hashable]:
        """The identities of the cards and values that all are sure to see if `branch` runs.

        Only the steps with at most `until` questions before them count.
        """
        found = set[Hashable]()
        for then, otherwise in branch.forks:
            found |= self._revealed(then, until) & self._revealed(otherwise, until)
        steps = [placed for placed in branch.steps if placed.moment.questions <= until]
        shown = [(x, moment) for step, _, moment in steps if (x := self._shown_by(step))]
        return found | self._with_sources(shown)

    def _with_sources(self, pending: list[tuple[e.Expr, ChangeCounts]]) -> set[Hashable]:
        found = set[Hashable]()
        while pending:
            value, moment = pending.pop()
            if (key := _identity(value, moment)) in found:
                continue
            found.add(key)
            pending += [(part, moment) for part in parts(value)]
            origin = self._origins.get(value.slot) if isinstance(value, e.Local) else None
            if origin and origin.whole:
                pending.append(origin[:2])
        return found

    def _shown_by(self, step: s.Step) -> e.Expr | None:
        if isinstance(step, s.Show) and self._is_watched(step):
            return step.cards
        if isinstance(step, s.TurnCards | s.MoveCards) and step.turning:
            return step.cards if step.turning.face_up else None
        if isinstance(step, s.MoveCards):
            single = not step.under and not isinstance(step.cards.type, ListOf)
            return step.cards if self._is_open(step.zone, on_top=single) else None
        if isinstance(step, s.Draw):
            is_open = step.turning.face_up if step.turning else self._is_open(step.target, True)
            if not is_open or item_of(step.count.type).low < 1:
                return None
            cards = ListOf(self._ctx.type_of(Kind.CARD), len(self._ctx.deck.cards))
            return build.item_at(e.Cards(cards, step.source), build.number(-1))
        if isinstance(step, s.Assign) and self._is_watched(step):
            return _added(step) or step.value
        return None

    def _signs_of(self, branch: Branch) -> set[str]:
        """The text of the branch's public steps, which show every seat how often it ran."""
        steps = [placed for placed in branch.steps if self._is_watched(placed.step)]
        around = [placed.step for outer in list(branch.outwards())[1:] for placed in outer.steps]
        signs = {
            " ".join(span.text.split())
            for step, span, _ in steps
            if not (_is_idempotent(step) and (branch.in_loop or step in around))
        }
        self._inside.add(branch)
        for step, _, _ in branch.steps if self._through_later else ():
            if isinstance(step, s.Later):
                root = self._ctx.control_flow.put_off[step.deferred][0]
                signs |= set() if root in self._inside else self._signs(root)
        for then, otherwise in branch.forks:
            if self._signs(then) and self._signs(otherwise):
                signs |= self._signs(then) | self._signs(otherwise)
        self._inside.discard(branch)
        return signs

    def _is_watched(self, step: s.Step) -> bool:
        if isinstance(step, s.Show):
            return step.players == build.every(self._ctx.type_of(Kind.PLAYER))
        if isinstance(step, s.Assign):
            families = self._families(VarFamily, step.cell)
            changes = _added(step) != build.number(0)
            return changes and all(family.seen_by >= self._everyone for family in families)
        if isinstance(step, s.SetCardVar):
            on_cards = self._families(CardVarFamily, step.column)
            return all(family.seen_by is Audience.ALL for family in on_cards)
        return not isinstance(step, s.Say | s.Bind | s.Pick | s.Ask | s.Later)

    def _is_open(self, zone: e.Expr, on_top: bool) -> bool:
        return all(
            max(family.seen_by, family.top_seen_by if on_top else Audience.NOBODY) >= self._everyone
            for family in self._families(ZoneFamily, zone)
        )

    def _families(self, sort: type[F], index: e.Expr) -> Iterator[F]:
        bounds = item_of(index.type)
        for family in self._ctx.families.values():
            overlaps = family.first <= bounds.high and bounds.low < family.first + family.count
            if isinstance(family, sort) and type(family) is sort and overlaps:
                yield family


def _identity(value: e.Expr, moment: ChangeCounts) -> Hashable:
    """A key that two expressions share only if their values are equal. A name's is its slot."""
    if isinstance(value, e.Local):
        return value.slot
    kinds = set(map(type, descendants(value)))
    reads_vars = not kinds.isdisjoint((e.Cell, e.CardVar, e.NextSeat))
    reads_cards = not kinds.isdisjoint((e.Cards, e.CardVar, e.Lies))
    return value, reads_cards and moment.cards, reads_vars and moment.vars


def parts(value: e.Expr) -> tuple[e.Expr, ...]:
    """The expressions whose items, together and apart from none, are exactly those of `value`."""
    match value:
        case e.Cast() | e.Ensure():
            return (value.operand,)
        case e.Concat():
            return value.left, value.right
        case e.Reversed():
            return (value.items,)
        case e.Items():
            return value.items
        case e.Fold(
            reducer="list",
            clauses=[e.Each() as each, e.Only() as only],
            element=e.Cast(operand=e.Local() as item),
        ) if item.slot == each.slot and only.condition == build.is_some(item):
            return (each.items,)
    return ()


def _added(step: s.Assign) -> e.Expr | None:
    """What an `add` adds."""
    value = step.value
    while isinstance(value, e.Cast | e.Ensure):
        value = value.operand
    if isinstance(value, e.Cell) and value.index == step.cell:
        return build.number(0)
    if isinstance(value, e.Arithmetic) and value.operator == "+":
        old = value.left
        return value.right if isinstance(old, e.Cell) and old.index == step.cell else None
    return None


def _is_idempotent(step: s.Step) -> bool:
    """Whether running it again shows nothing more."""
    if isinstance(step, s.Assign):
        return isinstance(step.cell, e.Const) and isinstance(step.value, e.Const)
    if isinstance(step, s.SetCardVar):
        return isinstance(step.value, e.Const)
    return isinstance(step, s.KeepTurn | s.GiveTurn | s.Goto | s.EndGame)
