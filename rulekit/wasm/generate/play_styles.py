"""Code for the policies of `rulekit test`. Most are biased: uniform play rarely reaches corners."""

from enum import IntEnum

from rulekit.program.machine import Phase, Question
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import chance, flow, groups, policies, usual_moves
from rulekit.wasm.generate.context import Code, Unit, routine

KINDS = ("advised", "random", "lopsided", "mixed")

# A lopsided player makes one move in this many at random, which breaks most cycles.
_WHIM = 12
# One move in this many pays no heed to `usual`, as people may not.
_UNUSUAL = 8


class _Taste(IntEnum):
    """The first two have the numbers of their KINDS."""

    ADVISED = 0
    RANDOM = 1
    FIRST = 2
    LAST = 3


class _Styles:
    """A seat takes its favourite action when it can, and chooses among moves by its taste.

    Actions go by name, from 1; a favourite of 0 is none. `starts` and `stops` bound the ids that
    each name has in each phase and question.
    """

    def __init__(self, unit: Unit) -> None:
        program, memory = unit.program, unit.memory
        self.tastes, self.favourites = memory.ints(program.players), memory.ints(program.players)
        decisions: list[Phase | Question] = [*program.phases]
        decisions += program.pauses.questions if program.pauses else ()
        names = {each.name: 0 for decision in decisions for each in decision.actions}
        names = {name: number for number, name in enumerate(names, 1)}
        self.names = len(names)
        starts, stops = ([0] * (len(decisions) * (self.names + 1)) for _ in range(2))
        for row, decision in enumerate(decisions):
            for action in decision.actions:
                place = row * (self.names + 1) + names[action.name]
                starts[place] = starts[place] if stops[place] else action.first_id
                stops[place] = action.first_id + action.id_count
        self.starts, self.stops = memory.int_table(starts), memory.int_table(stops)


def _pick(c: Code, count: I32 | int, seat: I32 | None = None) -> I32:
    stream = c.layout.streams[c.layout.player if seat is None else seat]
    return chance.pick(c.f, stream, I32.of(count))


def assign(c: Code, kind: I32) -> None:
    """Gives each seat a style, for a game of one of the KINDS. It draws from their streams."""
    f, styles = c.f, c.unit.shared(_Styles)
    mixed, lopsided = f.keep(kind.eq(KINDS.index("mixed"))), KINDS.index("lopsided")
    with f.count(c.program.players) as seat:
        own = f.counter(kind)
        with f.when(mixed):
            f.set(own, _pick(c, len(KINDS) - 1, seat))
        f.set(styles.tastes[seat], own)
        f.set(styles.favourites[seat], 0)
        with f.when(own.eq(lopsided)):
            f.set(styles.tastes[seat], _pick(c, len(_Taste), seat))
            f.set(styles.favourites[seat], _pick(c, styles.names, seat) + 1)
        with f.when(mixed.is_zero()):
            f.set(styles.tastes[seat], styles.tastes[0])
            f.set(styles.favourites[seat], styles.favourites[0])


@routine(1)
def listed_below(c: Code) -> None:
    """Takes an id, and gives how many of the listed moves come before it."""
    f, layout, total = c.f, c.layout, c.f.counter()
    with f.count(layout.groups) as group:
        place = f.keep(f.parameters[0] - layout.group_ids[group])
        before = Bits.below(f.keep(I32.select(place < 0, 0, place)), 1)
        f.add(total, (before & Bits((layout.group_bits[group],))).count())
    f.give(total)


def _row(c: Code) -> I32:
    """Where the present phase or question begins in `starts` and `stops`."""
    number = c.layout.phase
    if pauses := c.program.pauses:
        question = c.layout.cells[pauses.control.question]
        number = I32.select(question, question + (len(c.program.phases) - 1), number)
    return number * (c.unit.shared(_Styles).names + 1)


def _stretch(c: Code, place: I32) -> tuple[I32, I32]:
    """Where one action's moves begin among those listed, and how many they are."""
    styles = c.unit.shared(_Styles)
    first = c.call(listed_below(c.unit), styles.starts[place])
    return first, c.f.keep(c.call(listed_below(c.unit), styles.stops[place]) - first)


@routine()
def choose(c: Code) -> None:
    """Gives the mover's move. It leaves the list of moves narrowed."""
    f, layout, styles = c.f, c.layout, c.unit.shared(_Styles)
    usual_moves.narrow(c)
    if c.program.has_usual:
        with f.when(_pick(c, _UNUSUAL).is_zero()):
            f.give(_with_any_amount(c, groups.nth_move(c, _pick(c, layout.move_count))))
    taste = f.counter(styles.tastes[layout.player])
    first, count = f.counter(), f.counter(layout.move_count)
    favourite = f.keep(styles.favourites[layout.player])
    with f.when(favourite), f.either(_pick(c, _WHIM)):
        start, favoured = _stretch(c, f.keep(_row(c) + favourite))
        with f.when(favoured):
            f.set(first, start)
            f.set(count, favoured)
            f.set(taste, I32.select(taste.eq(_Taste.ADVISED), _Taste.RANDOM, taste))
        f.otherwise()
        f.set(taste, _Taste.RANDOM)
    with f.when(taste.eq(_Taste.ADVISED)):
        f.give(c.call(policies.advised_move(c.unit)))
    end = I32.select(taste.eq(_Taste.FIRST), 0, count - 1)
    f.give(groups.nth_move(c, first + I32.select(taste.eq(_Taste.RANDOM), _pick(c, count), end)))


def _with_any_amount(c: Code, like: I32) -> I32:
    """A legal move of the same action. Faults gather at the ends of a range, so it leans there."""
    f, styles = c.f, c.unit.shared(_Styles)
    place = f.counter(_row(c))
    with f.repeat_while((like < styles.starts[place]) | (like >= styles.stops[place])):
        f.add(place)
    c.call(flow.list_now(c.unit))
    first, count = _stretch(c, place)
    depth = _pick(c, count >> _pick(c, I32.of(I32.BITS) - count.leading_zeros()))
    return groups.nth_move(c, first + I32.select(_pick(c, 2), depth, count - 1 - depth))
