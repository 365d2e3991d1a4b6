"""Code that narrows the listed moves down to those with usual amounts, a group at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.program.machine import Action
from rulekit.wasm.assembly import I32, I64, Array, Bits
from rulekit.wasm.assembly.bits import WORD
from rulekit.wasm.generate import arguments, flow, lists
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.groups import Groups


def narrow(c: Code) -> None:
    """Leaves only the usual moves listed. A game without `usual` gets no code for it."""
    if c.program.has_usual:
        c.call(_narrow(c.unit))


@routine()
def _narrow(c: Code) -> None:
    f, layout = c.f, c.layout
    c.restart_work()
    for here, decision in flow.decisions(replace(c, counting=False)):
        for action in decision.actions:
            for index, parameter in enumerate(action.parameters):
                if parameter.usual:
                    with c.scope():
                        _narrow_by(here, action, index)
    left = Groups(f.counter(), f.counter())
    with f.count(layout.groups) as group:
        left.add(c, layout.group_ids[group], Bits((layout.group_bits[group],)))
    f.set(layout.groups, left.groups)
    f.set(layout.move_count, left.moves)


def _usual_bits(unit: Unit) -> Array[I64]:
    return unit.memory.words(unit.layout.group_bits.length)


def _narrow_by(c: Code, action: Action, index: int) -> None:
    """For each choice of the earlier parameters, keeps the moves with a usual amount, if any."""
    f, bits, usual_bits = c.f, c.layout.group_bits, c.unit.shared(_usual_bits)
    parameter, stride = action.parameters[index], action.stride(index)
    assert parameter.usual
    width, start = stride * parameter.size, f.counter()
    with f.count(action.first_id + action.id_count, action.first_id, width) as first:
        _skip_to(c, start, first)
        move = f.counter(-1)
        with _each_group(c, start, first, width) as (group, alike):
            f.set(usual_bits[group], 0)
            with f.when(alike.ne(0)):
                f.set(move, c.layout.group_ids[group] + Bits((alike,)).lowest())
        with f.when(move >= 0):
            arguments.bind(c, action, move, [parameter.usual])
            found, highest = f.counter(), parameter.low + parameter.size - 1
            with (
                lists.items(c, parameter.usual).each(f) as amount,
                f.when((amount >= parameter.low) & (amount <= highest)),
            ):
                its_first = f.keep(first + (amount - parameter.low) * stride)
                near = f.counter(start)
                _skip_to(c, near, its_first)
                with _each_group(c, near, its_first, stride) as (group, usual):
                    f.set(usual_bits[group], usual_bits[group] | usual)
                    f.set(found, found | usual.ne(0))
            with f.when(found), _each_group(c, start, first, width) as (group, alike):
                f.set(bits[group], bits[group] & ~alike | usual_bits[group])


def _skip_to(c: Code, group: I32, first: I32) -> None:
    """Moves the variable `group` past the groups that lie wholly before the id `first`."""
    with c.f.repeat_while((group < c.layout.groups) & (c.layout.group_ids[group] + WORD <= first)):
        c.f.add(group)


@contextmanager
def _each_group(c: Code, start: I32, first: I32, count: int) -> Iterator[tuple[I32, I64]]:
    """Loops over the groups that may hold `count` ids from `first`, with their bits among those."""
    f, layout = c.f, c.layout
    group = f.counter(start)

    def before(move: I32) -> Bits:
        place = f.keep(move - layout.group_ids[group])
        return Bits.below(f.keep(I32.select(place < 0, 0, place)), 1)

    with f.repeat_while((group < layout.groups) & (layout.group_ids[group] < first + count)):
        among = before(first + count) - before(first)
        yield group, f.keep(layout.group_bits[group] & among.words[0])
        f.add(group)
