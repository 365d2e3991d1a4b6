"""Code for the search of `EachBestGroup`, with each candidate as a bit set of cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.program import expr
from rulekit.program.facts import list_type
from rulekit.wasm.assembly import I32, I64, Array, Bits, Function
from rulekit.wasm.assembly.memory import WORD_BYTES
from rulekit.wasm.generate import scalars
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.sequences import Builder, Stored

# A worth, a size and one card.
_SHORTEST_CANDIDATE = 3


def _words(f: Function, length: int) -> Array[I64]:
    return Array(I64, f.scratch(length, WORD_BYTES).address, WORD_BYTES, length)


def _cards(f: Function, listed: Stored, start: I32) -> Stored:
    """The cards of the candidate that begins at `start`."""
    first, size = f.keep(listed.start + start + 2), f.keep(listed.at(f, start + 1))
    return replace(listed, start=first, length=size)


@contextmanager
def each_best_group(c: Code, clause: expr.EachBestGroup, listed: Stored) -> Iterator[Stored]:
    capacity = list_type(clause.items).max_length // _SHORTEST_CANDIDATE + 1
    starts, best = Builder(c.f, capacity), Builder(c.f, capacity)
    with c.scope():
        _search(c, clause.step, listed, starts, best)
    with best.built().each(c.f) as place:
        yield _cards(c.f, listed, c.f.keep(starts.array[place]))


def _search(c: Code, step: expr.Expr, listed: Stored, starts: Builder, best: Builder) -> None:
    """Fills `starts` with where each candidate begins, and `best` with places in `starts`."""
    f, width, capacity = c.f, c.layout.card_words, starts.array.length
    sets, worth_from, taken = _words(f, capacity * width), _words(f, capacity), Builder(f, capacity)

    def worth(place: I32) -> I64:
        return listed.at(f, starts.array[place]).widened()

    start = f.counter()
    with f.repeat_while(start < listed.length):
        cards = _cards(f, listed, start)
        with f.when(cards.length.ne(0) & (listed.at(f, start) > 0)):
            members = Bits.of(0, width).variable(f)
            with cards.each(f) as card:
                members.insert(f, card)
            Bits.at(sets, starts.length, width).assign(f, members)
            starts.append(start)
        f.add(start, cards.length + 2)
    f.set(worth_from[starts.length], 0)
    with f.count(-1, starts.length - 1, -1) as place:
        f.set(worth_from[place], worth_from[place + 1] + worth(place))

    place, used = f.counter(), Bits.of(0, width).variable(f)
    total, most = f.variable(I64.of(0)), f.variable(I64.of(0))
    with f.loop() as search:
        scalars.value(c, step)
        with f.either(total + worth_from[place] > most):
            with f.when((used & Bits.at(sets, place, width)).any().is_zero()):
                taken.append(place)
                used.assign(f, used | Bits.at(sets, place, width))
                f.add(total, worth(place))
                with f.when(total > most):
                    f.set(most, total)
                    f.set(best.length, 0)
                    best.extend(taken.built())
            f.otherwise()
            f.jump(search.done, taken.length.is_zero())
            f.add(taken.length, -1)
            f.set(place, taken.array[taken.length])
            used.assign(f, used - Bits.at(sets, place, width))
            f.set(total, total - worth(place))
        f.add(place)
