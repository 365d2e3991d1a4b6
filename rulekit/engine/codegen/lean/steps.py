"""Moving cards without a search, when they are still in the zone that they were read from."""

from collections.abc import Sequence
from contextlib import nullcontext

from rulekit.engine.codegen.lean.expressions import LeanExpressions
from rulekit.engine.codegen.steps import Steps
from rulekit.engine.layout import members
from rulekit.engine.memo import Memo
from rulekit.program import expr as e
from rulekit.program import steps as st
from rulekit.program.types import INT, ListOf, Scalar
from rulekit.program.walk import descendants

_REMEMBERED_SETS = 4_096
_MOST_GUESSES = 3
_LONGEST_TRAIL = 50


class LeanSteps(Steps):
    x: LeanExpressions

    def __init__(self, x: LeanExpressions) -> None:
        super().__init__(x)
        # The sets that are moved are mostly small, and the same ones again and again.
        self._in_order = self.out.constant(Memo(members, _REMEMBERED_SETS))

    def step(self, step: st.Step) -> None:
        super().step(step)
        if not isinstance(step, st.Bind | st.When | st.Loop):
            self.x.state_changes()

    def block(self, steps: Sequence[st.Step]) -> None:
        outlined = self.out.too_deep
        super().block(steps)
        if outlined:
            self.x.state_changes()

    def move(self, step: st.MoveCards) -> None:
        x, cards, into_bits = self.x, step.cards, self.x.is_sorted(step.zone)
        if isinstance(cards, e.Items) and len(cards.items) == 1:
            cards = cards.items[0]
        elif isinstance(cards, e.Local) and isinstance(cards.type, ListOf):
            given = x.sources.get(cards.slot)
            if (
                isinstance(given, e.Items)
                and len(given.items) == 1
                and not cards.type.item.optional
            ):
                cards = e.Item(cards.type.item, cards, e.Const(INT, 0))
        if into_bits is None:
            super().move(step)
        elif isinstance(cards, e.Cards) and x.is_sorted(cards.zone) is not None:
            self._whole_zone(cards, step, into_bits)
        elif isinstance(cards.type, Scalar) and not cards.type.optional:
            self._one_card(cards, step, into_bits)
        elif x.is_bits(cards):
            self._bit_set(cards, step, into_bits)
        else:
            super().move(step)

    def _put(self, target: str, cards: str, step: st.MoveCards, into_bits: bool) -> None:
        if into_bits:
            self.out.line(f"s[{target}] |= {cards}")
        elif step.under:
            self.out.line(f"s[{target}] = {cards} + s[{target}]")
        else:
            self.out.line(f"s[{target}] += {cards}")

    def _whole_zone(self, cards: e.Cards, step: st.MoveCards, into_bits: bool) -> None:
        x, out, from_bits = self.x, self.out, self.x.is_sorted(cards.zone)
        source, target = out.atom(x.zone(cards.zone)), out.atom(x.zone(step.zone))
        held = out.store(f"s[{source}]")
        out.line(f"s[{source}] = {0 if from_bits else ()}")
        if from_bits != into_bits:
            held = f"members({held})" if from_bits else f"bit_set({held})"
        self._put(target, held, step, into_bits)

    def _one_card(self, node: e.Expr, step: st.MoveCards, into_bits: bool) -> None:
        x, out = self.x, self.out
        card, target = x.atom(node), out.atom(x.zone(step.zone))
        guesses = [(out.atom(x.zone(zone)), x.is_sorted(zone)) for zone in self._guesses(node)]
        for index, (at, is_sorted) in enumerate(guesses):
            if is_sorted:
                lift = f"s[{at}] & bit[{card}]: s[{at}] ^= bit[{card}]"
            else:
                lift = f"s[{at}][-1:] == ({card},): s[{at}] = s[{at}][:-1]"
            out.line(f"{'elif' if index else 'if'} {lift}")
        out.line(f"else: lift(s, {card}, {guesses[0][0]})" if guesses else f"lift(s, {card})")
        self._put(target, f"bit[{card}]" if into_bits else f"({card},)", step, into_bits)

    def _bit_set(self, node: e.Expr, step: st.MoveCards, into_bits: bool) -> None:
        x, out = self.x, self.out
        cards, target = out.atom(x.bits(node)), out.atom(x.zone(step.zone))
        guesses = [out.atom(x.zone(zone)) for zone in self._guesses(node) if x.is_sorted(zone)]
        for index, at in enumerate(guesses):
            out.line(
                f"{'elif' if index else 'if'} s[{at}] & {cards} == {cards}: s[{at}] ^= {cards}"
            )
        with out.block("else") if guesses else nullcontext():
            card = out.fresh()
            out.line(f"for {card} in members({cards}): lift(s, {card})")
        self._put(target, cards if into_bits else f"{self._in_order}[{cards}]", step, into_bits)

    def _guesses(self, cards: e.Expr) -> list[e.Expr]:
        """Zones that the cards may well be in, and that can safely be named here."""
        found: list[e.Expr] = []
        pending, inner_slots, guarded = [cards], set[int](), False
        for _ in range(_LONGEST_TRAIL):
            match pending.pop() if pending else None:
                case e.Cards(zone=zone):
                    found.append(zone)
                case e.Local(slot=slot) if slot in self.x.sources:
                    pending.append(self.x.sources[slot])
                case e.Let(slot=slot, body=body):
                    inner_slots.add(slot)
                    pending.append(body)
                case e.Ensure(operand=inner) | e.Cast(operand=inner):
                    pending.append(inner)
                case e.Items(items=items):
                    pending += items[:_MOST_GUESSES]
                case e.Item(items=inner) | e.Slice(items=inner) | e.Reversed(items=inner):
                    pending.append(inner)
                case e.Fold(clauses=(e.Each(slot=slot, items=inner), *_), element=e.Local()):
                    pending.append(inner)
                case e.If(then=then, otherwise=otherwise):
                    pending += [otherwise, then]
                    guarded = True
        zones = [branch for zone in found for branch in _branches(zone)]
        guarded |= len(zones) > len(found)
        return [z for z in zones if self._is_safe(z, inner_slots, guarded)][:_MOST_GUESSES]

    def _is_safe(self, zone: e.Expr, inner_slots: set[int], guarded: bool) -> bool:
        """Outside the condition that guarded it, a zone that rests on a value may not exist."""
        fact = self.x.facts(zone)
        if fact.fails or fact.slots & inner_slots or self.x.is_sorted(zone) is None:
            return False
        changing = (e.Cell, e.Cards, *([e.Local] if guarded else []))
        return not any(isinstance(node, changing) for node in descendants(zone))

    def draw(self, step: st.Draw) -> None:
        x, out = self.x, self.out
        count, source = x.atom(step.count), out.atom(x.zone(step.source))
        target, into_bits = out.atom(x.zone(step.target)), x.is_sorted(step.target)
        sources = x.zones_of(step.source)
        restocks = any(x.program.zones[zone].restock for zone in sources)
        apart = sources.isdisjoint(x.zones_of(step.target))
        with out.block(f"if {count} > 0" + f" and s[{source}]" * (not restocks)):
            in_full = f"draw(s, {count}, {source}, {target})"
            if not apart or into_bits is None or x.is_sorted(step.source) is not False:
                out.line(in_full)
                return
            held = out.store(f"s[{source}]")
            with out.block(f"if {count} == 1 and {held}"):
                out.line(f"s[{source}] = {held}[:-1]")
                out.line(
                    f"s[{target}] " + (f"|= bit[{held}[-1]]" if into_bits else f"+= {held}[-1:]")
                )
            out.line(f"else: {in_full}")


def _branches(zone: e.Expr) -> list[e.Expr]:
    assert not isinstance(zone.type, ListOf)
    return _branches(zone.then) + _branches(zone.otherwise) if isinstance(zone, e.If) else [zone]
