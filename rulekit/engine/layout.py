"""The block of bytes that holds a state. It has no pointers, so a copy of it saves a game."""

import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Literal

from rulekit.program import Program
from rulekit.program.snapshot import Knowledge, Snapshot, Status

Format = Literal["B", "H", "i", "Q"]
WORD_BYTES = 8
# The registers come first. A phase and a seat are never negative, so one byte gives the seat.
STATUS, PHASE, PLAYER, DIRECTION, TURNS, MOVES_MADE, DEALT = range(7)
PLAYER_BYTE = 4 * PLAYER
NOTES = 6


def bit_set(items: Iterable[int]) -> int:
    return sum(1 << item for item in set(items))


def members(bits: int) -> list[int]:
    """The numbers in a bit set, ascending."""
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return found


class Field:
    """`length` items from `offset`, with their letter in the `struct` module."""

    def __init__(self, offset: int, format: Format, length: int) -> None:
        self.offset, self.format, self.length = offset, format, length
        self.width = struct.calcsize(format)
        self._unpack = struct.Struct(f"<{length}{format}").unpack_from

    def of(self, block: bytes | bytearray) -> "memoryview[int]":
        return memoryview(block)[self.offset :][: self.length * self.width].cast(self.format)

    def read(self, block: bytes) -> list[int]:
        return [*self._unpack(block, self.offset)]

    def write(self, block: bytearray, values: Sequence[int], start: int = 0) -> None:
        offset = self.offset + start * self.width
        struct.pack_into(f"<{len(values)}{self.format}", block, offset, *values)


class Record:
    """Fields one after another, each padded to whole words."""

    size = 0

    def field(self, format: Format, length: int) -> Field:
        made = Field(self.size, format, length)
        self.size += -(-length * made.width // WORD_BYTES) * WORD_BYTES
        return made


def index_format(count: int) -> Format:
    return "B" if count <= 256 else "H"


class StateLayout(Record):
    """Every zone has a size and a bit set of its cards, and `home` has each card's zone.

    A zone that is not sorted also has a row of `order`, bottom card first, from `rows[zone]`.
    Playouts need only the first `core_size` bytes.

    A seat's knowledge is two bit sets of cards: `places`, and `among`, which marks in each zone as
    many cards of each face as the seat knows of. Which copies are marked means nothing.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        cards, zones, seats = len(program.deck.cards), len(program.zones), program.players
        self.card_words = max(1, -(-cards // 64))
        self.row_length = -(-cards // WORD_BYTES) * WORD_BYTES
        lengths = [0 if zone.family.sorted else self.row_length for zone in program.zones]
        *self.rows, order_length = accumulate(lengths, initial=0)

        self.registers = self.field("i", DEALT + 1)
        self.notes = self.field("i", NOTES)
        self.chance = self.field("Q", 1)
        self.cells = self.field("i", len(program.cells) + len(program.hidden_cells))
        self.sizes = self.field("i", zones)
        self.sets = self.field("Q", zones * self.card_words)
        # The cards that are turned face down, then those that are turned face up.
        self.turned = self.field("Q", 2 * self.card_words * program.turns_cards)
        self.home = self.field(index_format(zones), cards)
        self.order = self.field(index_format(cards), order_length)
        self.card_vars = self.field("i", cards * program.card_vars.width)
        self.core_size = self.size
        # The result, once the game is over. `winners` is a bit set of seats.
        self.scores = self.field("i", seats)
        self.payoffs = self.field("i", seats)
        self.winners = self.field("i", 1)
        self.places = self.field("Q", seats * self.card_words)
        self.among = self.field("Q", seats * self.card_words)

    def _span(self, sets: Field, row: int) -> slice:
        size = self.card_words * WORD_BYTES
        return slice(sets.offset + row * size, sets.offset + (row + 1) * size)

    def _read_set(self, block: bytes, sets: Field, row: int) -> list[int]:
        return members(int.from_bytes(block[self._span(sets, row)], "little"))

    def _write_set(self, block: bytearray, sets: Field, row: int, cards: Iterable[int]) -> None:
        size = self.card_words * WORD_BYTES
        block[self._span(sets, row)] = bit_set(cards).to_bytes(size, "little")

    def unpack(self, block: bytes) -> Snapshot:
        program, order, home = self._program, self.order.of(block), self.home.of(block)
        zones = [
            self._read_set(block, self.sets, number)
            if zone.family.sorted
            else order[self.rows[number] :][:size].tolist()
            for (number, zone), size in zip(
                enumerate(program.zones), self.sizes.read(block), strict=True
            )
        ]
        known = []
        for seat in range(program.players):
            known.append(Knowledge(set(self._read_set(block, self.places, seat))))
            for card in self._read_set(block, self.among, seat):
                known[seat].among.setdefault(home[card], Counter())[program.deck.cards[card]] += 1
        status, *registers = self.registers.read(block)[:DEALT]
        state = Snapshot(zones, self.cells.read(block), known, Status(status))
        state.phase, state.player, state.direction, state.turns, state.moves_made = registers
        state.notes = self.notes.read(block)
        for face_up in (False, True) if program.turns_cards else ():
            state.turned |= dict.fromkeys(self._read_set(block, self.turned, face_up), face_up)
        (state.chance,) = self.chance.read(block)
        if program.card_vars or state.turned:
            state.card_vars = self.card_vars.read(block)
            for number in range(len(zones)):
                state.keep_sorted(program, number)
        if status:
            state.scores, state.payoffs = self.scores.read(block), self.payoffs.read(block)
            state.winners = members(*self.winners.read(block))
        return state

    def pack(self, state: Snapshot) -> bytes:
        block, faces = bytearray(self.size), self._program.deck.cards
        registers = state.phase, state.player, state.direction, state.turns, state.moves_made
        self.registers.write(block, (state.status, *registers))
        self.notes.write(block, state.notes)
        self.chance.write(block, [state.chance])
        self.cells.write(block, state.cells)
        self.card_vars.write(block, state.card_vars)
        self.sizes.write(block, [len(cards) for cards in state.zones])
        for face_up in set(state.turned.values()):
            turned = (card for card, way in state.turned.items() if way == face_up)
            self._write_set(block, self.turned, face_up, turned)
        home = self.home.of(block)
        for number, cards in enumerate(state.zones):
            self._write_set(block, self.sets, number, cards)
            for card in cards:
                home[card] = number
            if not self._program.zones[number].family.sorted:
                self.order.write(block, cards, self.rows[number])
        self.scores.write(block, state.scores)
        self.payoffs.write(block, state.payoffs)
        self.winners.write(block, [bit_set(state.winners)])
        for seat, known in enumerate(state.known):
            marked = []
            for zone, counts in known.among.items():
                left = dict(counts)
                for card in state.zones[zone]:
                    if card not in known.places and left.get(faces[card]):
                        left[faces[card]] -= 1
                        marked.append(card)
            self._write_set(block, self.places, seat, known.places)
            self._write_set(block, self.among, seat, marked)
        return bytes(block)
