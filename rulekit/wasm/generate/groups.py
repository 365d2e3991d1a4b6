"""How the legal moves are held: as groups of up to 64 neighbouring ids, in ascending order."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rulekit.wasm.assembly import I32, I64, Bits
from rulekit.wasm.assembly.bits import WORD
from rulekit.wasm.generate.context import Code


def one_if(condition: I32) -> Bits:
    """The set of just 0 if the condition holds, and otherwise the empty set."""
    return Bits((condition.unsigned(),))


@dataclass(frozen=True, slots=True)
class Groups:
    """Writes groups to the layout. Its variables say how many groups and moves there are so far."""

    groups: I32
    moves: I32

    @property
    def variables(self) -> list[Any]:
        return [self.groups, self.moves]

    def add(self, c: Code, first_id: I32, members: Bits) -> None:
        """Adds the moves whose ids are `first_id` plus each member."""
        f = c.f
        for place, word in enumerate(members.kept(f).words):
            f.set(c.layout.group_ids[self.groups], first_id + WORD * place)
            f.set(c.layout.group_bits[self.groups], word)
            f.add(self.groups, word.ne(0))
            f.add(self.moves, word.count_ones().narrowed())


@dataclass(frozen=True, slots=True)
class GroupBuilder:
    """Collects one group in a variable."""

    first_id: int
    bits: I64

    @property
    def variables(self) -> list[Any]:
        return [self.bits]

    def add(self, c: Code, first_id: I32, members: Bits) -> None:
        c.f.set(self.bits, self.bits | members.words[0] << (first_id - self.first_id).unsigned())

    def finish(self, c: Code, groups: Groups) -> None:
        groups.add(c, I32.of(self.first_id), Bits((self.bits,)))


@contextmanager
def each_move(c: Code) -> Iterator[I32]:
    """Loops over the ids that were last listed."""
    f, layout = c.f, c.layout
    with f.count(layout.groups) as group, Bits((layout.group_bits[group],)).each(f) as bit:
        yield f.keep(layout.group_ids[group] + bit)


def nth_move(c: Code, index: I32) -> I32:
    """The id at one place among those last listed."""
    f, layout = c.f, c.layout
    index, group = f.counter(index), f.counter()
    bits = f.variable(layout.group_bits[0])
    with f.repeat_while(index >= bits.count_ones().narrowed()):
        f.set(index, index - bits.count_ones().narrowed())
        f.add(group)
        f.set(bits, layout.group_bits[group])
    return f.keep(layout.group_ids[group] + Bits((bits,)).nth(f, index))
