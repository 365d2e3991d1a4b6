"""The features of the forecast, a linear value function: card counts from one seat's side."""

from collections import defaultdict
from collections.abc import Hashable

from rulekit.engine.layout import bit_set
from rulekit.program import Program
from rulekit.program.board import Zone
from rulekit.program.types import Kind
from rulekit.wasm.assembly import Bits
from rulekit.wasm.generate.context import Code, Unit, routine

# Fitting the weights takes time cubic in this.
_MOST = 96
_CONSTANT, _ON_TURN, _FIRST_COUNT = range(3)


def _relation(program: Program, zone: Zone, seat: int) -> str:
    for dimension, owner in zip(zone.family.dimensions, zone.subscripts, strict=True):
        if dimension.kind is Kind.PLAYER and owner == seat:
            return "own"
        if dimension.kind in (Kind.PLAYER, Kind.TEAM):
            return "team" if owner % program.teams == seat % program.teams else "rival"
    return "shared"


class Features:
    """For each kind of zone, how many cards the seat, its team, its rivals and the table have.

    As far as there is room, the seat's own are counted rank by rank.
    """

    def __init__(self, unit: Unit) -> None:
        program = unit.program
        # For each kind of zone and relation to it, each seat's zones.
        kinds: dict[Hashable, list[list[int]]] = defaultdict(
            lambda: [[] for _ in range(program.players)]
        )
        by_rank: dict[Hashable, None] = {}
        for seat in range(program.players):
            for number, zone in enumerate(program.zones):
                key = zone.family.name, _relation(program, zone, seat)
                kinds[key][seat].append(number)
                if key[1] == "own" and unit.visibility.zones[number] >> seat & 1:
                    by_rank[key] = None
        ranks = program.deck.card_ranks
        self.ranks = [
            bit_set(card for card, held in enumerate(ranks) if held == rank)
            for rank in sorted(set(ranks))
        ]
        self.sized: list[list[list[int]]] = []
        self.ranked: list[list[list[int]]] = []
        self.count = _FIRST_COUNT + min(len(kinds), _MOST - _FIRST_COUNT)
        for kind, zones in list(kinds.items())[: self.count - _FIRST_COUNT]:
            if kind in by_rank and self.count + len(self.ranks) - 1 <= _MOST:
                self.ranked.append(zones)
                self.count += len(self.ranks) - 1
            else:
                self.sized.append(zones)
        self.values = unit.memory.ints(self.count)


@routine(1)
def measure(c: Code, features: Features) -> None:
    """Takes a seat, and fills in `features.values`."""
    f, layout, memory, values = c.f, c.layout, c.unit.memory, features.values
    seat, width = f.parameters[0], layout.card_words
    f.set(values[_CONSTANT], 1)
    f.set(values[_ON_TURN], layout.player.eq(seat))
    place = _FIRST_COUNT
    for zones in (*features.sized, *features.ranked):
        # Every seat has as many zones of a kind as the next, unless the teams are uneven.
        starts = [sum(map(len, zones[:before])) for before in range(len(zones) + 1)]
        bounds, numbers = memory.int_table(starts), memory.int_table([n for z in zones for n in z])
        with c.scope():
            if place < _FIRST_COUNT + len(features.sized):
                size = f.counter()
                with f.count(bounds[seat + 1], bounds[seat]) as index:
                    f.add(size, layout.sizes[numbers[index]])
                f.set(values[place], size)
                place += 1
                continue
            held = Bits.of(0, width).variable(f)
            with f.count(bounds[seat + 1], bounds[seat]) as index:
                held.assign(f, held | layout.cards_in(f.keep(numbers[index])))
            for rank in features.ranks:
                f.set(values[place], (held & Bits.of(rank, width)).count())
                place += 1
