"""Finds the zones in which a card may be turned face down, and cards that were seen just before.

It follows the cards of each name through the steps of a move. It may miss that a step moves a card
that also has another name: `TurnCards` then fails, so a zone that is read whole never hides a card.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rulekit.check.context import Context
from rulekit.check.expressions.places import owner_position
from rulekit.check.values import SecretRead, item_of
from rulekit.check.visibility.say_leaks import parts
from rulekit.diagnostics import Note, Span
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import ZoneFamily
from rulekit.program.machine import Action
from rulekit.program.traverse import descendants
from rulekit.program.types import Kind


def find_covered_zones(ctx: Context, program: Program) -> dict[str, Span]:
    """Each zone that someone sees and in which a card may be turned down, with the first such step.

    It reports the steps that turn a card down too late, or in a sorted zone.
    """
    survey = _Survey(ctx, program)
    survey.arriving[0] |= survey.dealt
    # Twice, since a phase may lead to an earlier one.
    for number, phase in [*enumerate(program.phases)] * 2:
        table = survey.root(phase.enter, survey.arriving[number])
        survey.root(phase.turn_start, table.fresh)
        for way_out in () if phase.actions else phase.exits:
            survey.arriving[way_out.phase] |= table.fresh
        for action in phase.actions:
            survey.root(action.body, set(), action)
    return survey.covered


def way_round(ctx: Context, secret: SecretRead) -> tuple[str, tuple[Note, ...]] | None:
    """For a secret card in a game that turns cards: what to read instead, and why it is secret."""
    for name, family in ctx.families.items() if ctx.turns_cards else ():
        if isinstance(family, ZoneFamily) and secret.what.endswith(f"card in `{name}`"):
            zone = " ".join(secret.zone_named_at.text.split()) if secret.zone_named_at else name
            hint = f"read `face_up({zone})`"
            if not family.sorted:
                test = "card.face_up" if family.is_open else "not card.face_down"
                hint += f", or test each card first, as in `{test} and card.rank == ...`"
            if family.covered_by is None:
                return hint, ()
            if (
                family.seen_by is not s.Audience.NOBODY
                and owner_position(family.dimensions) is not None
            ):
                hint += (
                    ". Not even its owner sees a face-down card: for one that its owner may read, "
                    "move it unturned to a zone that is `seen_by: owner`, "
                    "and `turn` it `face up` later"
                )
            return hint, (
                Note(f"this step may leave a card face down in `{name}`", family.covered_by),
            )
    return None


def _shows_more(target: ZoneFamily, source: ZoneFamily) -> bool:
    return target.top_seen_by > source.seen_by or (target.seen_by_others and not source.is_open)


class _Home(NamedTuple):
    """Where a card may lie. It is `fresh` if it may have come into sight there in this move."""

    family: ZoneFamily
    fresh: bool = False


@dataclass
class _Table:
    """What may be so at one step: the homes of each slot's cards, and where fresh cards lie."""

    homes: dict[int, set[_Home]] = field(default_factory=dict)
    fresh: set[ZoneFamily] = field(default_factory=set)

    def copy(self) -> "_Table":
        return _Table(dict(self.homes), set(self.fresh))

    def include(self, other: "_Table") -> None:
        self.fresh |= other.fresh
        for slot, homes in other.homes.items():
            self.homes[slot] = self.homes.get(slot, set()) | homes

    def forget_freshness(self) -> None:
        self.fresh = set()
        self.homes = {n: {_Home(h.family) for h in homes} for n, homes in self.homes.items()}


class _Survey:
    def __init__(self, ctx: Context, program: Program) -> None:
        self._ctx, self._program, self._table = ctx, program, _Table()
        self.covered: dict[str, Span] = {}
        self.arriving = [set[ZoneFamily]() for _ in range(max(1, len(program.phases)))]
        rounds = (step for step in program.deal if isinstance(step, s.DealRounds))
        self.dealt = {program.zones[zone].family for step in rounds for zone in step.targets}
        self._values: dict[int, e.Expr] = {}
        self._gotos: list[int] = []
        self._deferred: set[object] = set()

    def root(self, block: s.Block, fresh: set[ZoneFamily], action: Action | None = None) -> _Table:
        self._table, self._gotos = _Table(fresh=set(fresh)), []
        self._action(action) if action else self._block(block)
        for phase in self._gotos:
            self.arriving[phase] |= self._table.fresh
        return self._table

    def _action(self, action: Action) -> None:
        for parameter in action.parameters:
            self._table.homes[parameter.slot] = self._homes(parameter.options)
        self._block(action.body)

    def _block(self, block: s.Block) -> None:
        for step in block:
            self._step(step)

    def _either(self, *ways: s.Block | Action) -> None:
        before, after = self._table, _Table()
        for way in ways:
            self._table = before.copy()
            self._action(way) if isinstance(way, Action) else self._block(way)
            after.include(self._table)
        self._table = after

    def _step(self, step: s.Step) -> None:
        table = self._table
        if isinstance(step, s.Bind):
            table.homes[step.slot], self._values[step.slot] = self._homes(step.value), step.value
        elif isinstance(step, s.Pick):
            table.homes[step.slot] = self._homes(step.items)
        elif isinstance(step, s.When):
            self._either(step.then, step.otherwise)
        elif isinstance(step, s.Loop | s.While):
            self._bind(step.clauses if isinstance(step, s.Loop) else ())
            self._either(step.body, ())
        elif isinstance(step, s.MoveCards):
            homes = self._arrive(self._homes(step.cards), step.zone, step.turning)
            table.homes |= dict.fromkeys(self._slots_in(step.cards), homes)
        elif isinstance(step, s.Draw):
            self._arrive(self._homes(step.source), step.target, step.turning)
        elif isinstance(step, s.TurnCards) and not step.turning.face_up:
            self._turn_down(self._homes(step.cards), step.turning.span)
        elif isinstance(step, s.Redeal):
            table.fresh = set(self.dealt)
        elif isinstance(step, s.Show):
            table.forget_freshness()
        elif isinstance(step, s.Goto):
            self._gotos.append(step.phase)
        elif isinstance(step, s.Ask):
            table.forget_freshness()
            self._either(*(self._program.answers[n] for n in step.answers), step.otherwise)
        elif isinstance(step, s.Later):
            self._later(step)

    def _later(self, step: s.Later) -> None:
        deferred, outer = self._program.deferred[step.deferred], self._table
        pairs = zip(deferred.slots, step.values, strict=True)
        self._table = _Table({slot.slot: self._homes(value) for slot, value in pairs})
        self._table.forget_freshness()
        key = step.deferred, *map(frozenset, self._table.homes.values())
        if key not in self._deferred:
            self._deferred.add(key)
            self._block(deferred.body)
        self._table = outer

    def _arrive(self, sources: set[_Home], zone: e.Expr, turning: s.Turning | None) -> set[_Home]:
        targets = {home.family for home in self._homes(zone)}
        if turning and not turning.face_up:
            self._turn_down(map(_Home, targets), turning.span)
        fresh = {
            target
            for target in targets
            for source, was_fresh in sources
            if not turning and (was_fresh or _shows_more(target, source))
        }
        self._table.fresh |= fresh
        return {_Home(target, target in fresh) for target in targets}

    def _turn_down(self, homes: Iterable[_Home], span: Span) -> None:
        error = self._ctx.diagnostics.error
        for family, fresh in sorted(homes, key=lambda home: home.family.first):
            if not family.is_seen:
                continue
            if family.sorted:
                message = f"`{family.name}` is sorted, so a face-down card's place would betray it"
                hint = "remove its `sorted`; or, to undo `face up`, `move` the card to where it is"
                error("no-positions", message, span, hint)
                continue
            self.covered.setdefault(family.name, span)
            if fresh:
                message = f"the cards that have just come to `{family.name}` were seen arriving"
                hint = (
                    "write `deal N from ZONE to ZONE face down` or `move CARDS to ZONE face down`; "
                    "if they are meant to be seen first, `show` them"
                )
                error("seen-first", message, span, hint)

    def _slots_in(self, cards: e.Expr) -> set[int]:
        """The names all of whose cards are among these."""
        found, pending = set[int](), [cards]
        while pending:
            part = pending.pop()
            pending += parts(part)
            if isinstance(part, e.Local) and part.slot not in found:
                found.add(part.slot)
                pending += [self._values[part.slot]] if part.slot in self._values else []
        return found

    def _bind(self, clauses: Iterable[e.Clause]) -> None:
        for clause in clauses:
            if isinstance(clause, e.EachBestGroup):
                held = (x for x in descendants(clause.items) if isinstance(x, e.Cards | e.Local))
                self._table.homes[clause.slot] = self._all(held)
            elif not isinstance(clause, e.Only):
                self._table.homes[clause.slot] = self._homes(clause.items)

    def _all(self, nodes: Iterable[e.Expr]) -> set[_Home]:
        return set[_Home]().union(*map(self._homes, nodes))

    def _homes(self, node: e.Expr) -> set[_Home]:
        """Of cards, or of the cards that zones hold now."""
        table, of = self._table, item_of(node.type)
        if of.kind not in (Kind.CARD, Kind.ZONE):
            return set()
        match node:
            case e.Local() if node.slot in table.homes:
                return table.homes[node.slot]
            case e.Cards():
                return {_Home(h.family, h.family in table.fresh) for h in self._homes(node.zone)}
            case e.Let():
                table.homes[node.slot] = self._homes(node.value)
                return self._homes(node.body)
            case e.Fold():
                self._bind(node.clauses)
                return self._homes(node.element)
            case e.If():
                return self._all((node.then, node.otherwise))
            case e.Table():
                return self._all(row.value for row in node.rows)
            case e.Item() | e.Slice() | e.Distinct():
                return self._homes(node.items)
            case e.Difference():
                return self._homes(node.left)
        if (inner := parts(node)) and all(item_of(x.type).kind is not Kind.INT for x in inner):
            return self._all(inner)
        zones = self._program.zones[max(0, of.low) : of.high + 1] if of.kind is Kind.ZONE else ()
        return {_Home(zone.family) for zone in zones}
