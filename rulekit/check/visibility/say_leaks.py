"""Warns of a `say` or a question whose condition is secret, since every seat hears that it ran.

It gives nothing away if the secret is made public in the same move, or if a step that all can watch
runs exactly when the `say` does.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import TypeVar

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.values import SecretRead, item_of
from rulekit.check.visibility.control_flow import Branch, ChangeCounts
from rulekit.diagnostics import Diagnostic, Note, Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import VarFamily, ZoneFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.steps import Audience
from rulekit.program.traverse import descendants
from rulekit.program.types import Kind, ListOf

F = TypeVar("F", VarFamily, CardVarFamily, ZoneFamily)

_HINT = "if all may know, `show` the cards, or put the fact in a public var and test that"


def warn_of_say_leaks(ctx: Context) -> None:
    """Call it when all steps have been checked. Only a `say` under a secret costs anything."""
    analysis = _Analysis(ctx)
    for branch, span in ctx.control_flow.says:
        if secret := analysis.leak(branch):
            message = f"everyone hears when this `say` runs, which depends on {secret.what}"
            notes = (Note("the secret comes from here", secret.span),)
            ctx.diagnostics.add(Diagnostic("warning", "say-leak", message, span, _HINT, notes))


def warn_of_question_leaks(ctx: Context) -> None:
    """Likewise for `ask` and `invite`, also when put off, and for whom they name."""
    analysis, hint = _Analysis(ctx), "ask anyway, and put the condition in the answer's `when`"

    def warn(heard: str, secret: SecretRead, span: Span) -> None:
        message = f"everyone hears {heard}, which depends on {secret.what}"
        notes = (Note("the secret comes from here", secret.span),)
        ctx.diagnostics.add(Diagnostic("warning", "question-leak", message, span, hint, notes))

    for branch, span in ctx.control_flow.questions:
        if branch.parent and (secret := analysis.leak(branch.parent)):
            warn("when this question is asked", secret, span)
        elif secret := analysis.leak(branch):
            warn("whom this question names", secret, span)


def public_by_now(ctx: Context, branch: Branch) -> Callable[[SecretRead], bool]:
    """Tells whether the steps checked so far are sure to have made a secret public in `branch`."""
    analysis = _Analysis(ctx)
    public = set[Hashable]().union(*map(analysis._revealed, branch.outwards()))
    return lambda secret: analysis._is_public(secret, ctx.control_flow.now, public)


class _Analysis:
    def __init__(self, ctx: Context) -> None:
        self._ctx, self._origins = ctx, ctx.control_flow.origins
        self._everyone = Audience.TEAM if ctx.teams == 1 else Audience.ALL
        if ctx.players == 1:
            self._everyone = Audience.OWNER
        self._revealed, self._signs = cache(self._revealed_in), cache(self._signs_of)

    def leak(self, branch: Branch) -> SecretRead | None:
        """The innermost secret that a `say` in `branch` would give away."""
        path = list(branch.outwards())
        guards = [(inner, list(self._secrets(inner, path[-1]))) for inner in path]
        if not any(secrets for _, secrets in guards):
            return None
        public = set[Hashable]().union(*map(self._revealed, path))
        for inner, secrets in guards:
            if self._signs(inner) != (self._signs(inner.other) if inner.other else set()):
                if self._signs(inner):
                    return None
                # The other side shows which was taken, but not that the `if` was reached.
                continue
            for secret in secrets:
                if not self._is_public(secret, inner.moment, public):
                    return secret
        return None

    def _secrets(self, branch: Branch, root: Branch) -> Iterator[SecretRead]:
        yield from (each for each in branch.guard.secrets if each.audience < self._everyone)
        for index, parameter in enumerate(root.parameters):
            if index in branch.guard.arguments and parameter.audience < self._everyone:
                what = f"the secret choice `{parameter.name}`"
                yield SecretRead(parameter.audience, what, parameter.span, slot=parameter.slot)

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

    def _revealed_in(self, branch: Branch) -> set[Hashable]:
        """The identities of the cards and values that all are sure to see if `branch` runs."""
        found = set[Hashable]()
        for then, otherwise in branch.forks:
            found |= self._revealed(then) & self._revealed(otherwise)
        pending = [(x, moment) for step, _, moment in branch.steps if (x := self._shown_by(step))]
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
        for then, otherwise in branch.forks:
            if self._signs(then) and self._signs(otherwise):
                signs |= self._signs(then) | self._signs(otherwise)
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
