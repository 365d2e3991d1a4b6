"""The table: shared zones, then a line for each seat, then the viewer's own hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, zip_longest

from rich.text import Text

from rulekit.cli.terminal.counters import with_counters
from rulekit.cli.terminal.facing import as_it_lies
from rulekit.cli.terminal.piles import Piles, layout_of
from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.screen import Screen, flow, grid, hanging
from rulekit.cli.terminal.style import text
from rulekit.narrate.english import words
from rulekit.narrate.labels import ShownLabel
from rulekit.narrate.variables import var_value
from rulekit.narrate.wording import Wording, is_hand, owner_of
from rulekit.program.board import VarCell, Zone, ZoneFamily
from rulekit.program.types import Kind

_COLUMNS_A_FAMILY = 4
_PLACES_LISTED = 8
_MARGIN = 1
_NARROWEST_COLUMN = 22


@dataclass(frozen=True, slots=True)
class _Cell:
    """A grid also has its `rows`, for where there is room to put one below another."""

    label: Text
    chunks: list[Text]
    blank: bool = False
    rows: tuple[Text, ...] = ()

    @property
    def width(self) -> int:
        return max(row.cell_len for row in self.rows or [self.content()])

    def content(self) -> Text:
        return Text(" ").join(self.chunks)


def draw_board(scene: Scene, screen: Screen) -> list[Text]:
    """The rows of the table, each of which fits the screen unless one card is too wide for it."""
    board = _Board(scene, screen)
    sections = [board.shared(), board.columns(), board.seats(), board.own_hand()]
    rows: list[Text] = []
    for section in filter(None, sections):
        rows += [Text()] * bool(rows) + [Text.assemble(" " * _MARGIN, row) for row in section]
    return rows


def draw_zone(zone: Zone, scene: Scene, screen: Screen) -> list[Text]:
    """All that the viewer knows of one zone."""
    view, piles = scene.zones[zone.name], Piles(screen.style)
    wording = Wording(screen.program, screen.names, scene.seat)
    marked = with_counters(view, piles, wording, is_sorted=False)
    chunks = marked or piles.spread(view) or [piles.empty()]
    label = screen.style.pieces(wording.zone(zone))
    return flow([Text.assemble(label, ":"), *chunks], screen.width)


class _Board:
    def __init__(self, scene: Scene, screen: Screen) -> None:
        self.scene = scene
        self.program = program = screen.program
        self.style = screen.style
        self.width = screen.width - _MARGIN
        self.piles = Piles(screen.style)
        self.wording = Wording(program, screen.names)
        self.covering = {family.lies_on: family for family in program.zone_families}
        self.cells = [cell for cell in program.cells if not cell.family.aside]
        self.labels = scene.labels(screen.names)

    def shared(self) -> list[Text]:
        zones = [zone for zone in self._zones(None) if self._layout(zone.family) != "column"]
        zones.sort(key=lambda zone: self._layout(zone.family) == "aside")
        zones = [
            zone
            for zone in zones
            if self.scene.zones[zone.name].size or self._layout(zone.family) != "aside"
        ]
        cells = [self._zone(zone) for zone in zones if zone.family.count == 1]
        families = groupby((z for z in zones if z.family.count > 1), lambda zone: zone.family)
        several = [
            self._grid(family, [*group]) if family.columns else self._family(family, [*group], 3)
            for family, group in families
        ]
        if self.program.players == 1:
            cells += [cell for cell in self._seat_cells(0) if cell.chunks]
        rows = self._flow(cells + self._facts(), self.width)
        return rows + [row for cell in several for row in self._flow([cell], self.width)]

    def _facts(self) -> list[_Cell]:
        """The vars that are nobody's, while the game lasts."""
        shared = [c for c in self.cells if owner_of(c) is None and not self._var(c).blank]
        facts = []
        for name, group in groupby(shared, lambda cell: cell.family.name):
            chunks = [
                Text.assemble(which, (": " * bool(which), "dim"), self._var(cell).content(), " ")
                for cell in group
                for which in [self._which(cell)]
            ]
            chunks[-1].rstrip()
            facts.append(_Cell(text(words(name), "dim"), chunks))
        middle = self._tags(shown for shown in self.labels if shown.label.at is None)
        facts += [_Cell(Text(), middle)] if middle else []
        return facts if self.scene.player is not None else []

    def columns(self) -> list[Text]:
        """Shared zones with the layout `column`, side by side."""
        rows: list[Text] = []
        for family in self.program.zone_families:
            zones = [zone for zone in self._zones(None) if zone.family is family]
            if not zones or self._layout(family) != "column":
                continue
            stacks = [
                [self._which(zone), *cards, *self._zone_tags(zone)]
                for zone in zones
                for below in [self.scene.zones.get(self._beneath(zone))]
                for cards in [self.piles.column(self.scene.zones[zone.name], below)]
            ]
            drawn = grid(list(zip_longest(*stacks, fillvalue=Text())), gap=2)
            name = text(words(family.name), "dim")
            fits = max(row.cell_len for row in drawn) + name.cell_len + 2 <= self.width
            if fits and not any(map(self._with_counters, zones)):
                rows += hanging(name, drawn, name.cell_len + 2)
            else:
                rows += [
                    row for zone in zones for row in self._flow([self._zone(zone)], self.width)
                ]
        return rows

    def seats(self) -> list[Text]:
        """A grid with a column for each zone and var; in a narrow terminal, a paragraph a seat."""
        if self.program.players == 1:
            return []
        seats = range(self.program.players)
        labels = [self._seat_label(seat) for seat in seats]
        for depth in (3, 1):
            cells = self._seat_table(depth)
            if rows := self._seat_grid(labels, cells):
                return rows
        indent, rows = max(label.cell_len for label in labels) + 2, []
        for seat in seats:
            shown = [cell for cell in cells[seat] if not cell.blank]
            beside = hanging(labels[seat], self._flow(shown, self.width - indent), indent)
            if max(row.cell_len for row in beside) > self.width:
                beside = [labels[seat], *hanging(Text(), self._flow(shown, self.width - 4), 4)]
            rows += beside
        return rows

    def own_hand(self) -> list[Text]:
        if self.scene.seat is None:
            return []
        cells = []
        for zone in self._zones(self.scene.seat):
            if self._is_own_hand(zone) and self.scene.zones[zone.name].size:
                cell = self._zone(zone)
                cells.append(_Cell(Text.assemble(("Your ", "bold"), cell.label.plain), cell.chunks))
        return self._flow(cells, self.width)

    def _seat_grid(self, labels: list[Text], cells: list[list[_Cell]]) -> list[Text] | None:
        """The grid, with its widest column wrapped if need be; None if even so it is too wide."""
        header = [Text(), *(cell.label for cell in cells[0])]
        widths = [
            max(column[0].label.cell_len, *(cell.width for cell in column))
            for column in zip(*cells, strict=True)
        ]
        needed = max(label.cell_len for label in labels) + sum(widths) + 2 * len(widths)
        if widths and needed > self.width:
            widest = widths.index(max(widths))
            widths[widest] -= needed - self.width
            if widths[widest] < _NARROWEST_COLUMN:
                return None
        body: list[list[Text]] = []
        for label, row in zip(labels, cells, strict=True):
            wrapped = [c.rows or flow(c.chunks, n) for c, n in zip(row, widths, strict=True)]
            body += map(list, zip_longest([label], *wrapped, fillvalue=Text()))
        rows = grid([header, *body])
        return rows if max(row.cell_len for row in rows) <= self.width else None

    def _seat_table(self, depth: int) -> list[list[_Cell]]:
        """Each seat's cells, without the columns that are blank for all."""
        table = [self._seat_cells(seat, depth) for seat in range(self.program.players)]
        columns = [
            column for column in zip(*table, strict=True) if not all(c.blank for c in column)
        ]
        scores = self.scene.scores
        if scores and any(scores):
            name = text(self.program.display.score_name or "score", "dim")
            score = tuple(_Cell(name, [Text(str(n), "bold")]) for n in scores)
            same = [cell.content().plain for cell in score]
            columns = [
                column
                for column in columns
                if [cell.content().plain for cell in column] != same or not self._is_var(column[0])
            ]
            columns.append(score)
        return [[column[seat] for column in columns] for seat in range(self.program.players)]

    def _is_var(self, cell: _Cell) -> bool:
        return any(words(family.name) == cell.label.plain for family in self.program.var_families)

    def _seat_cells(self, seat: int, depth: int = 3) -> list[_Cell]:
        cells = []
        for family in self.program.zone_families:
            zones = [zone for zone in self._zones(seat) if zone.family is family]
            if zones and family.columns:
                cells.append(self._grid(family, zones))
                continue
            if len(zones) <= _COLUMNS_A_FAMILY:
                cells += [self._seat_zone(zone, depth) for zone in zones]
                continue
            held = [zone for zone in zones if not self._zone(zone).blank]
            cells.append(self._family(family, held, 1))
        cells += [self._var(var) for var in self.cells if self._belongs(var, seat)]
        tags = self._tags(s for s in self.labels if s.belongs_to(seat, self.program.teams))
        return [*cells, _Cell(Text(), tags, not tags)]

    def _tags(self, labels: Iterable[ShownLabel]) -> list[Text]:
        return [
            Text.assemble(("[", "dim"), self.style.pieces(shown.pieces, short=True), ("]", "dim"))
            for shown in labels
        ]

    def _zone_tags(self, zone: Zone) -> list[Text]:
        names = zone.name, self._beneath(zone)
        return self._tags(shown for shown in self.labels if shown.place in names)

    def _grid(self, family: ZoneFamily, zones: list[Zone]) -> _Cell:
        cards, across = [self._zone(zone, 1).content() for zone in zones], family.columns or 1
        lines = [cards[start : start + across] for start in range(0, len(cards), across)]
        chunks = [chunk for line in lines for chunk in (Text("/", "dim"), *line)][1:]
        # As wide as a 10, so that the columns keep still.
        for card in (padded := [card.copy() for card in cards]):
            card.pad_right(3 - card.cell_len)
        rows = grid([padded[start : start + across] for start in range(0, len(cards), across)], 1)
        return _Cell(text(words(family.name), "dim"), chunks, rows=tuple(rows))

    def _family(self, family: ZoneFamily, zones: list[Zone], gap: int) -> _Cell:
        """Several zones under one label, each after its suit or number; of many, one empty."""
        chunks = []
        if len(zones) > _PLACES_LISTED:
            spare = [zone.name for zone in zones if self._zone(zone).blank][1:]
            zones = [zone for zone in zones if zone.name not in spare]
        for zone in zones:
            first, *rest = self._zone(zone, 1).chunks
            # A pile of one kind of card is named by its top card.
            if first.plain != (which := self._which(zone)).plain or not self.program.deck.printings:
                first = Text.assemble(which, (": ", "dim"), first)
            parts = [first, *rest]
            parts[-1] = Text.assemble(parts[-1], " " * (gap - 1) * (zone is not zones[-1]))
            chunks += [Text(" ").join(parts)] if len(parts) <= 2 else parts
        return _Cell(text(words(family.name), "dim"), chunks, not chunks)

    def _seat_zone(self, zone: Zone, depth: int) -> _Cell:
        cell = self._zone(zone, depth)
        size = self.scene.zones[zone.name].size
        if size and self._is_own_hand(zone):
            return _Cell(cell.label, [Text(f"({size})", "dim")])
        return cell

    def _is_own_hand(self, zone: Zone) -> bool:
        seat = self.scene.seat
        return seat is not None and is_hand(zone) and self._belongs(zone, seat)

    def _seat_label(self, seat: int) -> Text:
        mark = self.style.glyph("▸ ", "> ") if seat == self.scene.player else "  "
        you = " (you)" if seat == self.scene.seat else ""
        return Text.assemble((mark, "bold"), self.style.seat(seat, self.wording.names[seat] + you))

    def _belongs(self, place: Zone | VarCell, seat: int | None) -> bool:
        owner = owner_of(place)
        if owner is None or seat is None:
            return owner is None and seat is None
        return owner[1] == (seat if owner[0] is Kind.PLAYER else seat % self.program.teams)

    def _zones(self, seat: int | None) -> list[Zone]:
        """A seat's zones or the shared ones, but none that is drawn under another."""
        return [
            zone
            for zone in self.program.zones
            if self._belongs(zone, seat) and not self._is_covered(zone.family)
        ]

    def _is_covered(self, family: ZoneFamily) -> bool:
        above = self.covering.get(family.name)
        return above is not None and above.name not in self.covering

    def _layout(self, family: ZoneFamily) -> str:
        return layout_of(family, self.program)

    def _beneath(self, zone: Zone) -> str:
        """The name of the zone that is drawn under this one, or "" if there is none."""
        family = zone.family
        if family.lies_on is None or family.name in self.covering:
            return ""
        return family.lies_on + zone.name.removeprefix(family.name)

    def _which(self, place: Zone | VarCell) -> Text:
        which = self.style.pieces(self.wording.subscripts(place), short=True)
        which.style = "dim"
        return which

    def _label(self, place: Zone | VarCell) -> Text:
        name = text(words(place.family.name), "dim")
        return Text(" ").join(filter(None, [name, self._which(place)]))

    def _zone(self, zone: Zone, depth: int | None = None) -> _Cell:
        view, notes = as_it_lies(zone, self.scene, self.style)
        below = self.scene.zones.get(self._beneath(zone))
        view = self.piles.arranged(view) if zone.family.sorted else view
        depth = self.program.display.shows.get(zone.family.name) or depth
        depth = depth or (4 if zone.family.count == 1 else 1)
        label = self._label(zone)
        if below is not None:
            label.append(text(f" on {words(zone.family.lies_on or '')}", "dim"))
        chunks = self.piles.draw(self._layout(zone.family), view, below, depth)
        if (marked := self._with_counters(zone)) is not None:
            chunks = (self.piles.spread(below) if below else []) + marked
        tags = notes + self._zone_tags(zone)
        return _Cell(label, chunks + tags, not (view.size or tags or (below and below.size)))

    def _with_counters(self, zone: Zone) -> list[Text] | None:
        if self._layout(zone.family) == "aside":
            return None
        view = self.scene.zones[zone.name]
        return with_counters(view, self.piles, self.wording, zone.family.sorted)

    def _var(self, cell: VarCell) -> _Cell:
        if cell.name not in self.scene.vars:
            return _Cell(self._label(cell), [Text("?", "dim")], blank=True)
        value = self.scene.vars[cell.name]
        blank = value is None or (cell.family.type.kind in (Kind.INT, Kind.BOOL) and not value)
        shown = self.style.pieces(var_value(cell, value, self.wording))
        return _Cell(self._label(cell), [self.piles.empty() if value is None else shown], blank)

    def _flow(self, cells: list[_Cell], width: int) -> list[Text]:
        """Labelled cells side by side. One that is too long for a line gets lines of its own."""
        rows: list[Text] = []
        short: list[Text] = []
        for cell in cells:
            if cell.rows and cell.label.cell_len + 1 + cell.width <= width:
                rows += flow(short, width, gap=3)
                rows += hanging(cell.label, list(cell.rows), cell.label.cell_len + 1)
                short = []
                continue
            whole = Text(" ").join(filter(None, [cell.label, *cell.chunks]))
            if whole.cell_len <= width:
                short.append(whole)
                continue
            indent = cell.label.cell_len + 1
            rows += flow(short, width, gap=3)
            if indent < width // 2:
                rows += hanging(cell.label, flow(cell.chunks, width - indent), indent)
            else:
                rows += flow([cell.label, *cell.chunks], width)
            short = []
        return rows + flow(short, width, gap=3)
