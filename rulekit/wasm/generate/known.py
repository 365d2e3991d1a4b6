"""Code for `Known`: the faces that `me` knows to lie somewhere."""

from rulekit.program import expr
from rulekit.program.types import Scalar
from rulekit.wasm.assembly import Bits
from rulekit.wasm.generate import facing, lists, zones
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.sequences import Builder


def faces(c: Code, node: expr.Known, result: Builder) -> None:
    f, visibility, seat = c.f, c.unit.visibility, c.layout.player
    places, among = c.layout.known_to(seat)
    known = Bits.of(0, c.layout.card_words).variable(f)
    if isinstance(node.place.type, Scalar):
        zone = zones.zone(c, node.place).number
        held = c.layout.cards_in(zone).kept(f)
        sees = c.table(visibility.zones, zone) >> seat & 1
        known.assign(f, held.if_else(sees, held & (places | among)))
    else:
        with lists.items(c, node.place).each(f) as card:
            home = zones.ZoneRef.unknown(c, c.layout.home[card])
            on_top = zones.top(c, home).eq(card)
            watchers = c.table(visibility.unturned, home.number)
            watchers |= c.table(visibility.unturned_tops, home.number) * on_top
            watchers = facing.watchers(c, card, watchers)
            with f.when((watchers >> seat & 1) | places.has(card)):
                known.insert(f, card)
    with known.each(f) as card:
        result.append(zones.face_of(c, card))
