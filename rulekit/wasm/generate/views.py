"""The exported function that copies out what one seat sees and remembers, and nothing else."""

from rulekit.engine.view_layout import UNKNOWN, UNPLACED
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import card_var_views, facing, flow, hidden_cells, zones
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.layout import ViewBlock
from rulekit.wasm.generate.zones import ZoneRef


def viewing(unit: Unit) -> ViewBlock:
    """`view` takes a seat, writes all of the block that is returned here, and gives -1."""
    view = ViewBlock(unit.program, unit.memory)
    unit.export(view=write_view(unit, view))
    return view


@routine(1)
def write_view(c: Code, view: ViewBlock) -> None:
    f, layout, seat = c.f, c.layout, c.f.parameters[0]
    over, has_scores = f.keep(layout.status), f.counter(layout.status.ne(0))
    player = f.counter(layout.player)
    if pauses := c.program.pauses:
        hidden_cells.write(c, view, seat)
        with f.when(layout.cells[pauses.control.question]):
            may_answer = layout.cells.after(pauses.control.pending[0])[seat]
            f.set(player, I32.select(may_answer, seat, layout.cells[pauses.control.asked[0]] - 1))
            # Who is first to answer may be a secret, so nothing in a view depends on it.
            f.set(layout.player, layout.cells[pauses.control.mover])
    if c.program.ending.public_score:
        with f.when(over.is_zero()):
            c.restart_work()
            f.call(flow.score(c.unit).function)
            # A score may make sense only at the end.
            f.set(has_scores, layout.fault[0].is_zero())
            f.set(layout.fault[0], 0)
    for name in ("status", "phase", "direction", "turns", "moves_made"):
        f.set(view.header[name], getattr(layout, name))
    f.set(view.header["player"], I32.select(over, -1, player))
    f.set(view.header["seat"], seat)
    f.set(view.header["has_scores"], has_scores)
    f.set(view.header["winners"], I32.select(over, layout.winners[0], 0))
    with f.count(c.program.players) as other:
        f.set(view.scores[other], I32.select(has_scores, layout.scores[other], 0))
        f.set(view.payoffs[other], I32.select(over, layout.payoffs[other], 0))
    with f.count(len(c.program.cells)) as cell:
        sees = c.table(c.unit.visibility.cells, cell) >> seat & 1
        f.set(view.cells[cell], I32.select(sees, layout.cells[cell], 0))
    place = f.counter()
    with f.count(len(c.program.zones)) as number:
        f.set(view.sizes[number], layout.sizes[number])
        with f.when(layout.sizes[number]):
            _zone(c, view, ZoneRef.unknown(c, number), place)
    if c.program.card_vars:
        card_var_views.write(c, view, seat)
    f.give(-1)


def _zone(c: Code, view: ViewBlock, zone: ZoneRef, place: I32) -> None:
    f, visibility, seat = c.f, c.unit.visibility, c.f.parameters[0]
    held, (places, among) = c.layout.cards_in(zone.number).kept(f), c.layout.known_to(seat)
    sees = c.table(visibility.zones, zone.number) >> seat & 1
    known, marks = held.if_else(sees, held & places).variable(f), (held & among).variable(f)
    if c.program.turns_cards:
        facing.see(c, zone, seat, known, marks)
    with f.when(c.table(visibility.tops, zone.number) >> seat & 1):
        top = zones.top(c, zone)
        with f.when(known.has(top).is_zero()):
            # Where places are not remembered, one of the marks stands for the top card.
            known.insert(f, top)
            mark = f.keep((marks & zones.copies_of(c, zones.face_of(c, top))).lowest())
            marks.assign(f, marks - Bits.single(mark, marks.width))
    with f.either((known | marks).any()):
        with zones.cards(c, zone).each(f) as card:
            f.set(view.places[place], I32.select(known.has(card), zones.face_of(c, card), UNKNOWN))
            with f.when(marks.any() & view.places[place].eq(UNKNOWN)):
                mark = f.keep(marks.lowest())
                f.set(view.places[place], zones.face_of(c, mark) + UNPLACED)
                marks.assign(f, marks - Bits.single(mark, marks.width))
            f.add(place)
        f.otherwise()
        with f.count(c.layout.sizes[zone.number]):
            f.set(view.places[place], UNKNOWN)
            f.add(place)
    facing.write_marks(c, view, zone, seat, place)
