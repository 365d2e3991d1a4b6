"""Where a game lives in the module's memory."""

from itertools import accumulate

from rulekit.program import Program
from rulekit.wasm.assembly import I32, Array, Bits, Memory
from rulekit.wasm.assembly.bits import words_for
from rulekit.wasm.assembly.memory import WORD_BYTES, width_for


class Layout:
    """The state is one block without pointers: copy `size` bytes from `start` to save a game.

    Every zone has a size and a bit set of its cards, and `home` has each card's zone. A zone that
    is not sorted also has a row of `order`, bottom card first, from `order_starts[zone]`.
    """

    def __init__(self, program: Program, memory: Memory) -> None:
        cards, zones = len(program.deck.cards), len(program.zones)
        self.card_words = words_for(cards)
        self.card_width = width_for(0, cards - 1)
        self.row_length = -(-cards // WORD_BYTES) * WORD_BYTES
        rows = [0 if zone.family.sorted else self.row_length for zone in program.zones]
        *self.order_starts, order_length = accumulate(rows, initial=0)

        self.start = memory.size
        self.registers = memory.ints(6)
        self.status, self.phase, self.player, self.direction, self.turns, self.moves_made = (
            self.registers[index] for index in range(6)
        )
        # What steps take note of during a move. All are 0 between moves, so the seat that is
        # given the turn and the phase to go to are stored plus one.
        self.notes = memory.ints(5)
        self.skips, self.kept, self.given, self.goto, self.ended = (
            self.notes[index] for index in range(5)
        )
        self.chance = memory.words(1)
        self.cells = memory.ints(len(program.cells))
        self.sizes = memory.ints(zones)
        self.sets = memory.words(zones * self.card_words)
        self.home = memory.ints(cards, width_for(0, zones - 1))
        self.order = memory.ints(order_length, self.card_width)
        self.size = memory.size - self.start

        # The legal moves, in groups: bit b of `group_bits[g]` is move `group_ids[g] + b`.
        self.group_ids = memory.ints(program.move_count + 1)
        self.group_bits = memory.words(program.move_count + 1)
        self.listed = memory.ints(2)
        self.groups, self.move_count = self.listed[0], self.listed[1]

        # The result, once the game is over. `winners` is a bit set of seats.
        self.scores = memory.ints(program.players)
        self.payoffs = memory.ints(program.players)
        self.winners = memory.ints(1)

        # 0, or one more than the index of the fault that stopped the last call.
        self.fault = memory.ints(1)
        self.work = memory.words(1)[0]
        # Set from outside while a long call runs, to have it come back after the current move.
        self.pause = memory.ints(1)
        # Each seat's random stream, and whether it plays by advice rather than at random.
        self.streams = memory.words(program.players)
        self.advised = memory.ints(program.players)
        # The legal moves, summed over a game's decisions, and how often each rule has fired.
        self.choices = memory.words(1)
        self.fired = memory.words(len(program.rules))

    def cards_in(self, zone: I32) -> Bits:
        return Bits.at(self.sets, zone, self.card_words)

    @property
    def block(self) -> Array[I32]:
        return Array(I32, self.start, 1, self.size)
