"""From a position, as a program wrote it or a person typed it, to a state's data."""

from collections import Counter
from collections.abc import Callable

from rulekit import limits
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.labels import Names, noun, quoted, read_int
from rulekit.engine.layout import (
    DIRECTION,
    MOVES_MADE,
    OUTCOME,
    PHASE,
    PICK,
    PLAYER,
    TURNS,
    ZONES,
    Data,
    bit_set,
    cards_in,
)
from rulekit.engine.machine import Machine
from rulekit.engine.pack import Pack
from rulekit.engine.positions.given import Given
from rulekit.engine.positions.writing import VERSION
from rulekit.engine.randomness import shuffled
from rulekit.program.board import VarFamily
from rulekit.program.steps import Gather
from rulekit.program.types import NONE, Kind
from rulekit.program.walk import descendants

_KEYS = Names(
    "version phase player direction turns moves_made over finished zones rest vars known".split()  # noqa: SIM905
)
_MEMORY_KEYS = Names(["places", "cards"])
_MISSING_LISTED = 12


def read_position(
    machine: Machine, data: Data, position: object, picks: Callable[[int], int] | None
) -> tuple[Data, Knowledge]:
    """Fills in undealt `data`. No steps run. Raises PositionError."""
    if isinstance(position, dict) and (read_int(position.get("version")) or 0) > VERSION:
        version = quoted(position["version"])
        Given(None, ("version",)).fail(f"this position has version {version}: update rulekit")
    given = {_KEYS.names[k]: v for k, v in Given(position).entries(_KEYS, "key").items()}
    given = {key: value for key, value in given.items() if value.raw is not None}
    reader = _Reader(machine, data, given)
    reader.registers()
    data[PICK] = picks
    reader.zones()
    data[PICK] = None
    reader.cells()
    known = reader.knowledge()
    data = reader.settled()
    phase = machine.program.phases[data[PHASE]]
    if not phase.actions and not data[OUTCOME]:
        playable = ", ".join(f"`{p.name}`" for p in machine.program.phases if p.actions)
        reader.key("phase").fail(
            f"nobody moves in `{phase.name}`; set `phase` to one of {playable}"
        )
    return data, known


class _Reader:
    def __init__(self, machine: Machine, data: Data, given: dict[str, Given]) -> None:
        self._machine, self._data, self._given = machine, data, given
        self._program, self._labels = machine.program, machine.labels

    def key(self, name: str) -> Given:
        return self._given.get(name, Given(None, (name,)))

    def registers(self) -> None:
        data, given, program = self._data, self._given, self._program
        if "version" in given and read_int(given["version"].raw) != VERSION:
            given["version"].refuse(str(VERSION))
        if "phase" in given:
            data[PHASE] = given["phase"].one_of(self._labels.phases, "phase")
        else:
            data[PHASE] = next((i for i, phase in enumerate(program.phases) if phase.actions), 0)
        if "direction" in given:
            data[DIRECTION] = read_int(given["direction"].raw)
            if data[DIRECTION] not in (1, -1):
                given["direction"].refuse("1 or -1")
        most_moves = program.ending.max_moves
        for key, at, most in (
            ("player", PLAYER, program.players - 1),
            ("turns", TURNS, limits.MAX_MOVES),
            ("moves_made", MOVES_MADE, most_moves),
        ):
            if key in given:
                data[at] = given[key].number(0, most)

    def zones(self) -> None:
        program, labels = self._program, self._labels
        pack, zones = Pack(program.deck), {}
        for index, listed in self.key("zones").entries(labels.zones, "zone").items():
            zones[index] = [self._card(item, pack) for item in listed.items(labels.faces)]
        rest = pack.rest()
        if "rest" in self._given:
            home = self._given["rest"].one_of(labels.zones, "zone")
        else:
            home = next(n.zone for n in descendants(*program.deal) if isinstance(n, Gather))
            if rest and home in zones:
                self._missing(rest)
        if not program.zones[home].family.sorted:
            rest = list(shuffled(self._data, rest))
        zones[home] = rest + zones.get(home, [])
        for index, cards in zones.items():
            is_sorted = program.zones[index].family.sorted
            self._data[ZONES + index] = bit_set(cards) if is_sorted else tuple(cards)

    def _card(self, item: Given, pack: Pack) -> int:
        face = item.one_of(self._labels.faces, "card")
        if not pack.has(face):
            copies, text = self._program.deck.cards.count(face), self._labels.faces.names[face]
            has = {0: "none", 1: "only one"}.get(copies, f"only {copies}")
            item.fail(f"one `{text}` too many in {item.name}: the deck has {has}")
        return pack.take(face)

    def _missing(self, cards: list[int]) -> None:
        texts = ", ".join(self._labels.cards[card] for card in cards[:_MISSING_LISTED])
        more = f" and {len(cards) - _MISSING_LISTED} more" * (len(cards) > _MISSING_LISTED)
        self.key("zones").fail(f"no zone has {texts}{more}; list them, or name a zone as `rest`")

    def cells(self) -> None:
        first = self._machine.sight.zones.stop
        for index, given in self.key("vars").entries(self._labels.cells, "var").items():
            self._data[first + index] = self._value(given, self._program.cells[index].family)

    def _value(self, given: Given, family: VarFamily) -> int:
        of, raw = family.type, given.raw
        value = self._labels.read(of.kind, raw)
        says_none = raw is None or (
            isinstance(raw, str) and raw.strip().lower() in ("none", "null")
        )
        if value is None and says_none and of.optional:
            return NONE
        if family.choices and value not in family.choices:
            choices = Names([self._program.choices[choice] for choice in family.choices])
            given.refuse("one of its choices", choices.hint(raw))
        if of.kind in (Kind.INT, Kind.PLAYER, Kind.TEAM):
            return given.number(of.low, of.high)
        if value is None or not of.low <= value <= of.high:
            names = self._labels.names.get(of.kind)
            given.refuse(noun(of.kind), names.hint(raw) if names else "")
        return value

    def knowledge(self) -> Knowledge:
        known = Knowledge(self._machine.sight)
        known.look_around(self._data)
        seats = Names([str(seat) for seat in range(self._program.players)])
        for seat, memory in self.key("known").entries(seats, "seat").items():
            for index, entry in memory.entries(self._labels.zones, "zone").items():
                self._remember(known, seat, ZONES + index, entry)
        return known

    def _remember(self, known: Knowledge, seat: int, zone: int, entry: Given) -> None:
        sight, cards = self._machine.sight, cards_in(self._data[zone])
        parts = entry.entries(_MEMORY_KEYS, "key") if isinstance(entry.raw, dict) else {1: entry}
        places = []
        for item in parts[0].items() if 0 in parts else ():
            if not sight.placed[zone]:
                item.fail(f"places are known only in unsorted zones that nobody sees: {entry.name}")
            place = read_int(item.raw)
            if place is None or not 0 <= place < len(cards):
                item.fail(f"{entry.name} has {len(cards)} cards, so no place {quoted(item.raw)}")
            places.append(place)
        sees_all = sight.viewers[zone] >> seat & 1
        settled = {*places, len(cards) - 1} if sight.top_viewers[zone] >> seat & 1 else {*places}
        others = Counter(
            sight.faces[c] for i, c in enumerate(cards) if sees_all or i not in settled
        )
        among = []
        for item in parts[1].items(self._labels.faces) if 1 in parts else ():
            among.append(item.one_of(self._labels.faces, "card"))
            others[among[-1]] -= 1
            if others[among[-1]] < 0:
                text = self._labels.faces.names[among[-1]]
                item.fail(
                    f"seat {seat} cannot know of this `{text}`: {entry.name} does not hide it"
                )
        if not sees_all:
            known.learn(self._data, seat, zone, places, among)

    def settled(self) -> Data:
        """The data, with an outcome if the game is over."""
        data, given, ending = self._data, self._given, self._program.ending
        over = given["over"].truth() if "over" in given else None
        finished = given["finished"].truth() if "finished" in given else None
        capped = data[MOVES_MADE] >= ending.max_moves
        if over is False and (finished or capped):
            given["over"].refuse("true in a game that is finished or has reached `max_moves`")
        if over is False:
            return data
        if finished is None or (over is None and not finished):
            ended = bool(self._machine.evaluate(ending.when, data))
            over = over or ended or capped
            finished = ended or not capped if finished is None else finished
        return self._machine.finished(data, finished) if over or over is None else data
