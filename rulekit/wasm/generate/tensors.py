"""The exported function that writes a view as a tensor. It never has a state, so it cannot leak."""

from rulekit.engine.tensor_layout import TensorLayout
from rulekit.engine.view_layout import FACE_STEP, TURNED_DOWN, TURNED_UP, UNKNOWN, UNPLACED
from rulekit.program.board import VarFamily, ZoneFamily
from rulekit.program.machine import Pauses
from rulekit.program.types import NONE, Kind
from rulekit.wasm.assembly import I32
from rulekit.wasm.assembly.reals import Real
from rulekit.wasm.generate import card_vars
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.layout import ViewBlock


class Encoding:
    """`encode` reads `view`, and fills `tensor` with float32s, always by way of `at`."""

    def __init__(self, unit: Unit) -> None:
        layout = TensorLayout(unit.program)
        self.view = ViewBlock(unit.program, unit.memory)
        self.tensor, self.blocks = unit.memory.ints(layout.size), layout.blocks

    def clear(self, c: Code) -> None:
        c.f.clear(self.tensor)

    def at(self, name: str, index: I32 | int = 0) -> I32:
        return self.tensor.after(self.blocks[name].start)[index]

    def put(self, c: Code, name: str, index: I32 | int, value: I32 | int = 1) -> None:
        c.f.set(self.at(name, index), Real.from_int(I32.of(value)).float32())

    def count(self, c: Code, name: str, index: I32) -> None:
        entry = self.at(name, index)
        c.f.set(entry, (Real.from_float32(entry) + 1).float32())


def encoding(unit: Unit) -> Encoding:
    out = Encoding(unit)
    unit.export(encode=encode(unit, out))
    return out


@routine()
def encode(c: Code, out: Encoding) -> None:
    f, header = c.f, out.view.header
    out.clear(c)
    out.put(c, "seat", header["seat"])
    with f.when(header["status"].is_zero()):
        out.put(c, "player", header["player"])
    out.put(c, "phase", header["phase"])
    out.put(c, "direction", 0, header["direction"])
    out.put(c, "turns", 0, header["turns"])
    progress = Real.from_int(header["moves_made"]) / Real.of(c.program.ending.max_moves)
    f.set(out.at("progress"), progress.float32())
    with f.count(c.program.players) as seat:
        out.put(c, "scores", seat, out.view.scores[seat])
    place = f.counter()
    for zones in c.program.zone_families:
        with c.scope():
            _zones(c, out, zones, place)
    for cells in c.program.var_families:
        with c.scope():
            _cells(c, out, cells)
    if c.program.pauses:
        _pause(c, out, c.program.pauses)
    if c.program.card_vars:
        _places(c, out)


def _places(c: Code, out: Encoding) -> None:
    f, program, view, place = c.f, c.program, out.view, c.f.counter()
    with f.count(len(program.zones)) as zone, f.count(view.sizes[zone]) as index:
        for zones in program.zone_families:
            with f.when((zone - zones.first).below(zones.count)):
                out.put(c, f"places.zone.{zones.name}", place * zones.count + zone - zones.first)
        out.put(c, "places.index", place, index)
        with f.when(view.places[place] < UNPLACED):
            out.put(c, "places.card", place * len(program.deck.faces) + view.places[place])
        seen = card_vars.seen_columns(c, zone, view.header["seat"])
        for family in program.card_vars.families:
            with c.scope(), f.when(seen > family.first), f.count(family.count) as column:
                row = place * program.card_vars.width
                value = f.keep(view.card_vars[row + column + family.first])
                with f.when(value.ne(NONE)):
                    entry = f.keep(place * family.count + column)
                    _value(c, out, f"places.vars.{family.name}", family, entry, value)
        f.add(place)


def _pause(c: Code, out: Encoding, pauses: Pauses) -> None:
    f, cells, control, seat = c.f, out.view.cells, pauses.control, out.view.header["seat"]
    if pauses.questions:
        with f.when(cells[control.question]):
            out.put(c, "player", out.view.header["player"], cells.after(control.pending[0])[seat])
            out.put(c, "question", cells[control.question] - 1)
            out.put(c, "mover", cells[control.mover])
            for place, cell in enumerate(control.asked, 1):
                with f.when(cells[cell]):
                    out.put(c, "asked", cells[cell] - 1, place)
    if pauses.picked:
        row = f.keep(c.table((each[0] for each in pauses.picked), seat))
        with f.count(f.keep(cells[row])) as index:
            out.count(c, "picked", f.keep(cells[row + index + 1] // FACE_STEP - 1))


def _zones(c: Code, out: Encoding, family: ZoneFamily, place: I32) -> None:
    f, name = c.f, f"zones.{family.name}"
    with f.count(family.count) as index:
        size = f.keep(out.view.sizes[index + family.first])
        out.put(c, f"{name}.size", index, size)
        # From the bottom up, so that the depth of a face is that of its highest copy.
        with f.count(0, size, -1) as depth:
            code = f.keep(out.view.places[place])
            column = f.keep(index * len(c.program.deck.faces) + (code & UNPLACED - 1))
            with f.when(code.ne(UNKNOWN)):
                out.count(c, f"{name}.cards", column)
            if not family.sorted:
                with f.when(code < UNPLACED):
                    out.put(c, f"{name}.depth", column, depth)
                    out.put(c, f"{name}.top", column, depth.eq(1))
            if f"{name}.face_up" in out.blocks:
                with f.when(out.view.turned[place].eq(TURNED_UP)):
                    out.count(c, f"{name}.face_up", column)
            if f"{name}.face_down" in out.blocks:
                faces = len(c.program.deck.faces)
                face = I32.select(code < UNPLACED, code, faces)
                with f.when(out.view.turned[place].eq(TURNED_DOWN)):
                    out.count(c, f"{name}.face_down", f.keep(index * (faces + 1) + face))
            f.add(place)


def _cells(c: Code, out: Encoding, family: VarFamily) -> None:
    f, name = c.f, f"vars.{family.name}"
    viewers = c.unit.visibility.cells[family.first :][: family.count]
    with f.count(family.count) as index:
        value = f.keep(out.view.cells[index + family.first])
        with f.when(c.table(viewers, index) >> out.view.header["seat"] & value.ne(NONE)):
            _value(c, out, name, family, index, value)


def _value(c: Code, out: Encoding, name: str, family: VarFamily, index: I32, value: I32) -> None:
    shape = out.blocks[name].shape
    if family.type.kind in (Kind.INT, Kind.BOOL):
        out.put(c, name, index, value)
        if family.type.optional:
            out.put(c, f"{name}.set", index)
    elif family.choices:
        columns = {choice: column for column, choice in enumerate(family.choices)}
        table = [columns.get(choice, 0) for choice in range(len(c.program.choices))]
        out.put(c, name, index * shape[-1] + c.table(table, value))
    else:
        out.put(c, name, index * shape[-1] + value)
