"""From a position, as a program wrote it or a person typed it, to a state."""

from collections import Counter

from rulekit import limits
from rulekit.engine.interface import Picks
from rulekit.engine.labels import Names, noun, quoted, read_int
from rulekit.engine.tables import Tables
from rulekit.game.positions import facing
from rulekit.game.positions.card_pool import CardPool
from rulekit.game.positions.card_vars import face_and_values
from rulekit.game.positions.given import Given
from rulekit.game.positions.pauses import read_pause
from rulekit.game.positions.writing import VERSION
from rulekit.interpreter.flow import Referee
from rulekit.interpreter.knowledge import Observer, observers
from rulekit.program.board import VarFamily
from rulekit.program.chance import shuffle
from rulekit.program.machine import Phase, Program
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Snapshot, Status
from rulekit.program.steps import Ask, Gather
from rulekit.program.traverse import descendants
from rulekit.program.types import NONE, Kind

_REGISTERS = ["phase", "player", "direction", "turns", "moves_made", "over", "finished"]
_KEYS = Names(
    ["version", *_REGISTERS, "zones", "rest", "vars", "card_vars", "known", "pause", *facing.KEYS]
)
_MEMORY_KEYS = Names(["places", "cards"])
_MISSING_LISTED = 12


@room_to_recurse()
def read_position(
    tables: Tables, state: Snapshot, position: object, picks: Picks | None
) -> Snapshot:
    """Fills in an undealt state. Raises PositionError.

    No steps run, unless the phase has only questions: it is then entered, and may raise RuleError.
    """
    if isinstance(position, dict) and (read_int(position.get("version")) or 0) > VERSION:
        version = quoted(position["version"])
        Given(None, ("version",)).fail(f"this position has version {version}: update rulekit")
    given = {_KEYS.names[k]: v for k, v in Given(position).entries(_KEYS, "key").items()}
    given = {key: value for key, value in given.items() if value.raw is not None}
    reader = _Reader(tables, state, given, picks)
    reader.registers()
    reader.zones()
    reader.cells()
    reader.knowledge()
    if "pause" in given:
        read_pause(tables, state, given["pause"])
    phase = tables.program.decision(state.phase, state.cells)
    if isinstance(phase, Phase):
        reader.result()
    if not phase.actions and not state.status:
        reader.enter()
    return state


def _playable(program: Program) -> list[int]:
    """The phases with actions, and then those whose `enter` asks a question."""
    phases = dict(enumerate(program.written.phases))
    asking = (n for n, p in phases.items() if any(type(s) is Ask for s in descendants(*p.enter)))
    return [*dict.fromkeys([*(n for n, phase in phases.items() if phase.actions), *asking])]


class _Reader:
    def __init__(
        self, tables: Tables, state: Snapshot, given: dict[str, Given], picks: Picks | None
    ) -> None:
        self._tables, self._state, self._given = tables, state, given
        self._program, self._labels = tables.program, tables.labels
        self._referee = Referee(tables, state, picks.ask if picks else None)

    def key(self, name: str) -> Given:
        return self._given.get(name, Given(None, (name,)))

    def registers(self) -> None:
        state, given, program = self._state, self._given, self._program
        if "version" in given and read_int(given["version"].raw) != VERSION:
            given["version"].refuse(str(VERSION))
        if "phase" in given:
            state.phase = given["phase"].one_of(self._labels.phases, "phase")
        else:
            state.phase = next(iter(_playable(program)), 0)
        if "direction" in given:
            state.direction = read_int(given["direction"].raw) or 0
            if state.direction not in (1, -1):
                given["direction"].refuse("1 or -1")
        most_moves = program.ending.max_moves
        for key, most in (
            ("player", program.players - 1),
            ("turns", limits.MAX_MOVES),
            ("moves_made", most_moves),
        ):
            if key in given:
                setattr(state, key, given[key].number(0, most))

    def zones(self) -> None:
        program, labels = self._program, self._labels
        pack, zones = CardPool(program.deck), {}
        for index, listed in self.key("zones").entries(labels.zones, "zone").items():
            zones[index] = [self._card(item, pack) for item in listed.items(labels.faces)]
        self._card_vars(zones)
        rest = pack.rest()
        if "rest" in self._given:
            home = self._given["rest"].one_of(labels.zones, "zone")
        else:
            home = next(n.zone for n in descendants(*program.deal) if isinstance(n, Gather))
            if rest and home in zones:
                self._missing(rest)
        if not program.zones[home].family.sorted:
            shuffle(rest, self._referee.pick)
        as_given = {home: rest} | zones
        zones[home] = rest + zones.get(home, [])
        for index, cards in zones.items():
            self._state.zones[index] = cards
        facing.read_turned(self._tables, self._state, self._given, as_given)
        for index in zones:
            self._state.keep_sorted(program, index)

    def _card_vars(self, listed: dict[int, list[int]]) -> None:
        """A place counts among the cards that are listed for the zone."""
        for zone, marked in self.key("card_vars").entries(self._labels.zones, "zone").items():
            places = Names([str(place) for place in range(len(listed.get(zone, ())))])
            for place, values in marked.entries(places, "listed card at place").items():
                self._mark(listed[zone][place], values)

    def _mark(self, card: int, values: Given) -> None:
        table = self._program.card_vars
        for column, given in values.entries(self._labels.card_vars, "card var").items():
            value = self._value(given, table.columns[column].family)
            self._state.card_vars[card * table.width + column] = value

    def _card(self, item: Given, pack: CardPool) -> int:
        item, values = face_and_values(item) if self._program.card_vars else (item, None)
        face = item.one_of(self._labels.faces, "card")
        if not pack.has(face):
            copies, text = self._program.deck.cards.count(face), self._labels.faces.names[face]
            has = {0: "none", 1: "only one"}.get(copies, f"only {copies}")
            item.fail(f"one `{text}` too many in {item.name}: the deck has {has}")
        card = pack.take(face)
        if values:
            self._mark(card, values)
        return card

    def _missing(self, cards: list[int]) -> None:
        texts = ", ".join(self._labels.cards[card] for card in cards[:_MISSING_LISTED])
        more = f" and {len(cards) - _MISSING_LISTED} more" * (len(cards) > _MISSING_LISTED)
        self.key("zones").fail(f"no zone has {texts}{more}; list them, or name a zone as `rest`")

    def cells(self) -> None:
        for index, given in self.key("vars").entries(self._labels.cells, "var").items():
            self._state.cells[index] = self._value(given, self._program.cells[index].family)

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

    def knowledge(self) -> None:
        everyone = observers(self._tables, self._state)
        for observer in everyone:
            observer.start_afresh()
        seats = Names([str(seat) for seat in range(self._program.players)])
        for seat, memory in self.key("known").entries(seats, "seat").items():
            for zone, entry in memory.entries(self._labels.zones, "zone").items():
                self._remember(everyone[seat], seat, zone, entry)

    def _remember(self, observer: Observer, seat: int, zone: int, entry: Given) -> None:
        visibility, cards = self._tables.visibility, self._state.zones[zone]
        parts = entry.entries(_MEMORY_KEYS, "key") if isinstance(entry.raw, dict) else {1: entry}
        places = []
        for item in parts[0].items() if 0 in parts else ():
            if not visibility.placed[zone]:
                item.fail(f"places are known only in unsorted zones that nobody sees: {entry.name}")
            place = read_int(item.raw)
            if place is None or not 0 <= place < len(cards):
                item.fail(f"{entry.name} has {len(cards)} cards, so no place {quoted(item.raw)}")
            places.append(place)
        sees_all = visibility.zones[zone] >> seat & 1
        settled = {*places, *map(cards.index, observer.in_sight(zone))}
        others = Counter(
            self._program.deck.cards[c] for i, c in enumerate(cards) if sees_all or i not in settled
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
            observer.learn(zone, places, among)

    def enter(self) -> None:
        phases, playable = self._program.phases, _playable(self._program)
        if self._state.phase not in playable:
            names = ", ".join(f"`{phases[number].name}`" for number in playable)
            here = phases[self._state.phase].name
            self.key("phase").fail(f"nobody moves in `{here}`; set `phase` to one of {names}")
        self._referee.enter(self._state.phase)

    def result(self) -> None:
        """Ends the game, if it is over."""
        given, ending = self._given, self._program.ending
        over = given["over"].truth() if "over" in given else None
        finished = given["finished"].truth() if "finished" in given else None
        capped = self._state.moves_made >= ending.max_moves
        if over is False and (finished or capped):
            given["over"].refuse("true in a game that is finished or has reached `max_moves`")
        if over is False:
            return
        if finished is None or (over is None and not finished):
            ended = bool(self._referee.evaluator.value(ending.when))
            over = over or ended or capped
            finished = ended or not capped if finished is None else finished
        if over or over is None:
            self._referee.evaluator.work = 0
            self._referee.conclude(Status.FINISHED if finished else Status.UNFINISHED)
