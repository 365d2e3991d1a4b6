"""Where a game lives in the module's memory."""

from rulekit.engine.layout import NOTES, Field, Record, StateLayout
from rulekit.engine.view_layout import Header, ViewLayout
from rulekit.program import Program
from rulekit.program.facts import reads_knowledge
from rulekit.wasm.assembly import I32, I64, Array, Bits, Memory

OUT_OF_PICKS = -1
MOST_PICKS = 1 << 16


class _Placed:
    """A record at an address."""

    def __init__(self, record: Record, memory: Memory) -> None:
        self.block = memory.ints(record.size, 1)
        self.start = self.block.address

    def _ints(self, field: Field) -> Array[I32]:
        return Array(I32, self.start + field.offset, field.width, field.length)

    def _words(self, field: Field) -> Array[I64]:
        return Array(I64, self.start + field.offset, field.width, field.length)


class Layout(_Placed):
    """The state's block, as `StateLayout` describes it, and what a move needs beside it.

    Copy `size` bytes from `start` to save a game without its result, and without its knowledge
    unless the advice `recalls` that.
    """

    def __init__(self, program: Program, memory: Memory, picks: bool) -> None:
        fields = self.fields = StateLayout(program)
        super().__init__(fields, memory)
        self.size, self.card_words = fields.core_size, fields.card_words
        self.recalls = reads_knowledge(program)
        if self.recalls:
            self.size = fields.size
        self.order_starts, self.row_length = fields.rows, fields.row_length
        self.card_width = fields.order.width

        self.registers = self._ints(fields.registers)
        # Every deal sets `dealt`, so that a rollout can tell when its deal is over.
        (self.status, self.phase, self.player, self.direction, self.turns, self.moves_made,
         self.dealt) = (self.registers[index] for index in range(7))  # fmt: skip
        # What steps take note of during a move. All are 0 between moves, so the seat that is
        # given the turn and the phase to go to are stored plus one.
        self.notes = self._ints(fields.notes)
        self.skips, self.kept, self.given, self.goto, self.ended, self.entries = (
            self.notes[index] for index in range(NOTES)
        )
        self.chance, self.cells = self._words(fields.chance), self._ints(fields.cells)
        self.sizes, self.sets = self._ints(fields.sizes), self._words(fields.sets)
        self.turned = self._words(fields.turned)
        self.home, self.order = self._ints(fields.home), self._ints(fields.order)
        self.card_vars = self._ints(fields.card_vars)
        self.scores, self.payoffs = self._ints(fields.scores), self._ints(fields.payoffs)
        self.winners = self._ints(fields.winners)
        self.places, self.among = self._words(fields.places), self._words(fields.among)

        # The legal moves, in groups: bit b of `group_bits[g]` is move `group_ids[g] + b`.
        self.group_ids = memory.ints(program.move_count + 1)
        self.group_bits = memory.words(program.move_count + 1)
        self.listed = memory.ints(2)
        self.groups, self.move_count = self.listed[0], self.listed[1]

        # 0, OUT_OF_PICKS, or one more than the index of the fault that stopped the last call.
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
        # Supplied picks. Those wanted are a number in a row, each of one choice fewer.
        self.picks = memory.ints(MOST_PICKS * picks, 2)
        self.picks_given, self.picks_used = memory.ints(1), memory.ints(1)[0]
        self.picks_wanted = memory.ints(2)

    def cards_in(self, zone: I32) -> Bits:
        return Bits.at(self.sets, zone, self.card_words)

    def turned_to(self, face_up: bool) -> Bits:
        return Bits.at(self.turned, I32.of(int(face_up)), self.card_words)

    def known_to(self, seat: I32) -> tuple[Bits, Bits]:
        """The places of a seat's `places` and `among`."""
        width = self.card_words
        return Bits.at(self.places, seat, width), Bits.at(self.among, seat, width)


class ViewBlock(_Placed):
    """Room for one view, as `ViewLayout` describes it."""

    def __init__(self, program: Program, memory: Memory) -> None:
        fields = ViewLayout(program)
        super().__init__(fields, memory)
        header = self._ints(fields.header)
        self.header = {name: header[index] for index, name in enumerate(Header._fields)}
        self.scores, self.payoffs = self._ints(fields.scores), self._ints(fields.payoffs)
        self.cells, self.sizes = self._ints(fields.cells), self._ints(fields.sizes)
        self.places, self.notes = self._ints(fields.places), self._ints(fields.notes)
        self.card_vars = self._ints(fields.card_vars)
        self.turned = self._ints(fields.turned)
