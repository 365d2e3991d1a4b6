"""Code that deals anew whatever one seat cannot see, by the same law as `View.sample`."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulekit import limits
from rulekit.program.board import VarFamily
from rulekit.wasm.assembly import I32, I64
from rulekit.wasm.assembly.bits import WORD
from rulekit.wasm.generate import chance
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.instance import Instance

_NO_PLACE = -1


@dataclass(frozen=True, slots=True)
class Unseen:
    """Places in one zone of a snapshot, counted from the bottom.

    The cards at `unknown` could be any of the unknown cards of all zones. Those at `unplaced` are
    known to be in this zone, but could lie at any of these places.
    """

    zone: int
    unknown: Sequence[int]
    unplaced: Sequence[int] = ()


class Gaps:
    """A state with its unknown cards lifted out, and the gaps that they leave."""

    def __init__(self, unit: Unit) -> None:
        memory, cards = unit.memory, len(unit.program.deck.cards)
        self.state = memory.ints(unit.layout.size, 1)
        self.counts = memory.ints(2)
        # A lifted card, the zone of its gap, and the gap's index in `Layout.order` if it has one.
        self.cards, self.zones, self.places = (memory.ints(cards) for _ in range(3))
        # Indexes in `Layout.order` whose cards are then mixed, and where each one's group begins.
        self.mixed, self.groups = memory.ints(cards), memory.ints(cards)

    def lift(
        self, instance: Instance[Any], zones: Sequence[Sequence[int]], unseen: Sequence[Unseen]
    ) -> None:
        """Takes over the state in the instance's memory, whose cards are `zones`."""
        layout, view = instance.layout, instance.view
        cards, homes, places, mixed, groups = (array("i") for _ in range(5))
        sets = view(layout.sets)
        for part in unseen:
            lifted = [zones[part.zone][place] for place in part.unknown]
            for card in lifted:
                sets[part.zone * layout.card_words + card // WORD] ^= 1 << card % WORD
            cards.extend(lifted)
            homes.extend([part.zone] * len(lifted))
            if instance.program.zones[part.zone].family.sorted:
                places.extend([_NO_PLACE] * len(lifted))
                continue
            start = layout.order_starts[part.zone]
            places.extend([start + place for place in part.unknown])
            if part.unplaced:
                group = [start + place for place in (*part.unknown, *part.unplaced)]
                groups.extend([len(mixed)] * len(group))
                mixed.extend(group)
        view(self.state)[:] = view(layout.block)
        view(self.counts)[:] = array("i", (len(cards), len(mixed)))
        targets = (self.cards, self.zones, self.places, self.mixed, self.groups)
        for target, values in zip(targets, (cards, homes, places, mixed, groups), strict=True):
            view(target)[: len(values)] = values


@routine(1)
def deal_unseen(c: Code, gaps: Gaps) -> None:
    """Takes a seat. Makes the state a fresh sample, drawing on the generator in `Layout.chance`."""
    f, layout = c.f, c.layout
    generator = f.variable(layout.chance[0])
    f.copy(layout.start, gaps.state.address, layout.size)
    pack = f.scratch(gaps.cards.length)
    f.copy(pack.address, gaps.cards.address, gaps.counts[0] * pack.width)
    with f.count(-1, gaps.counts[0] - 1, -1) as gap:
        drawn = pack[chance.pick_of_several(f, generator, gap + 1)]
        card, zone = f.keep(drawn), f.keep(gaps.zones[gap])
        f.set(drawn, pack[gap])
        f.set(layout.home[card], zone)
        word = layout.sets[f.keep(zone * layout.card_words + card // WORD)]
        f.set(word, word | I64.of(1) << card.unsigned())
        with f.when(gaps.places[gap].ne(_NO_PLACE)):
            f.set(layout.order[gaps.places[gap]], card)
    with f.count(gaps.counts[1]) as index:
        first = f.keep(gaps.groups[index])
        other = first + chance.pick_of_several(f, generator, index - first + 1)
        here, there = layout.order[gaps.mixed[index]], layout.order[gaps.mixed[other]]
        held = f.keep(here)
        f.set(here, there)
        f.set(there, held)
    for family in c.program.var_families:
        _guess_secrets(c, family, f.parameters[0], generator)
    f.set(layout.chance[0], generator)


def _guess_secrets(c: Code, family: VarFamily, seat: I32, generator: I64) -> None:
    f, memory, low, high = c.f, c.unit.memory, family.type.low, family.type.high
    viewers = [cell.viewers for cell in c.program.cells[family.first :][: family.count]]
    unbounded = low > high or low == limits.MIN_INT or high == limits.MAX_INT
    if set(viewers) <= {(1 << c.program.players) - 1} or (unbounded and not family.choices):
        return
    count = I32.of(len(family.choices) or high - low + 1)
    with f.count(family.count) as cell:
        hidden = (memory.int_table(viewers)[cell] >> seat & 1).is_zero()
        with f.when(hidden):
            picked = chance.pick_of_several(f, generator, count)
            value = memory.int_table(family.choices)[picked] if family.choices else picked + low
            f.set(c.layout.cells[cell + family.first], value)
