"""Code that replays a world on the real rules, and says whether it fits the evidence."""

from enum import IntEnum

from rulekit.engine.view_layout import UNKNOWN, UNPLACED
from rulekit.wasm.assembly import I32, I64, Array, Bits
from rulekit.wasm.assembly.bits import WORD
from rulekit.wasm.generate import (
    chance,
    flow,
    knowledge,
    sampling,
    scalars,
    views,
    witness,
    world,
    zones,
)
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.layout import ViewBlock
from rulekit.wasm.generate.witness import FACES, KIND, LENGTH, NAMED, A, B, Item, field
from rulekit.wasm.generate.world import Draw, Mode, no_cards
from rulekit.wasm.generate.zones import ZoneRef
from rulekit.wasm.inference import evidence as ev

# The deal takes about as long as this many moves.
_OVERHEAD = 6


class Root(IntEnum):
    """Where a replay begins, as `Observation.opening` says."""

    START = 0
    PHASE = 1
    VIEW = 2


class Replay:
    """`root` has a Root and, for a phase, the seat that is given the turn plus 1, or 0.

    The root's view is in `sampling`, and the seat's present one in `last_view`. The evidence
    begins with a pattern that any move fits.
    """

    def __init__(self, unit: Unit) -> None:
        memory = unit.memory
        self.sampling, self.root = sampling.Sampling(unit), memory.ints(2)
        self.view, self.own_view, self.last_view = (ViewBlock(unit.program, memory) for _ in "123")


def of(c: Code) -> Replay:
    return c.unit.shared(Replay)


def _miss(c: Code, shortfall: I32 | int = 0) -> None:
    c.call(witness.miss(c.unit), shortfall)


@routine()
def replay(c: Code) -> None:
    """Gives 1 if the world fits. The state is then the one that it leads to."""
    f, layout, found, pauses = c.f, c.layout, world.of(c), c.program.pauses
    f.call(_begin(c.unit).function)
    has_paused, goes_on = f.counter(), f.counter()
    with f.loop() as loop:
        with f.when(layout.fault[0] | found.mode):
            with f.when(found.mode.ne(Mode.FAILED)):
                _miss(c)
            f.set(layout.fault[0], 0)
            f.jump(loop.done)
        world.spend(c, layout.groups + (layout.work >> 6).narrowed() + world.MOVE - 1)
        kind = f.keep(field(c, KIND))
        f.jump(loop.done, kind.eq(Item.END) & (has_paused | _question(c).is_zero()))
        if pauses:
            with f.when(kind >= Item.PATIENT):
                f.set(has_paused, has_paused | kind.eq(Item.PAUSED))
                f.set(goes_on, kind.eq(Item.PAUSED) & field(c, A))
                f.call(_under_way(c.unit).function)
                f.jump(loop.again)
            with f.when(_question(c).ne(0) & has_paused.is_zero()):
                f.call(_answer(c.unit).function)
                f.jump(loop.again)
        with f.either(kind.eq(Item.ACT)):
            f.call(_act(c.unit).function)
            f.otherwise()
            f.call(_look(c.unit).function)
            f.set(has_paused, has_paused & goes_on.is_zero())
    c.call(world.close_row(c.unit))
    f.give(found.mode.eq(Mode.CHECKING))


def _question(c: Code) -> I32:
    pauses = c.program.pauses
    return c.layout.cells[pauses.control.question] if pauses else I32.of(0)


@routine()
def _begin(c: Code) -> None:
    f, layout, found, root = c.f, c.layout, world.of(c), of(c).root
    world.spend(c, _OVERHEAD * world.MOVE)
    f.set(layout.groups, 0)
    f.set(layout.work, 0)
    for number in (found.used, found.shortfall):
        f.set(number, 0)
    f.set(found.cursor, ev.DIGITS)
    for cards in (found.unseen, found.seen_lately, witness.of(c).cards):
        cards.assign(f, no_cards(c))
    f.set(found.mode, I32.select(root[0].eq(Root.VIEW), Mode.DEALING, Mode.BEFORE_THE_DEAL))
    # The first row's salt is for the hidden vars of a view.
    f.set(layout.chance[0], found.salt(c.call(world.next_row(c.unit), Draw.PICK)))
    with f.when(root[0].eq(Root.START)):
        c.call(flow.start(c.unit))
        f.give()
    c.call(sampling.deal(c.unit, of(c).sampling))
    with f.either(root[0].eq(Root.VIEW)):
        witness.dealt(c)
        c.call(flow.resume(c.unit))
        f.otherwise()
        with f.when(root[1]):
            f.set(layout.given, root[1])
        c.restart_work()
        c.call(flow.enter(c.unit), layout.phase)


# Moves


@routine(1)
def _make(c: Code) -> None:
    flow.make_move(c, c.f.parameters[0])


@routine(1)
def _pattern_in(c: Code) -> None:
    """Takes an ACT, and gives where its pattern is for the decision under way, or 0."""
    f, act, pauses = c.f, c.f.parameters[0], c.program.pauses
    decision, picked = f.keep(I32.select(_question(c), -_question(c), c.layout.phase)), I32.of(0)
    if pauses and pauses.picked:
        picked = f.keep(c.layout.cells[c.table((r[0] for r in pauses.picked), c.layout.player)])
    at, end = f.counter(act + field(c, NAMED, act) + FACES), f.keep(act + field(c, LENGTH, act))
    with f.when(field(c, A, act).eq(c.layout.player)), f.repeat_while(at < end):
        with f.when(field(c, ev.DECISION, at).eq(decision) & field(c, ev.PICKED, at).eq(picked)):
            f.give(at)
        f.add(at, field(c, ev.SIZE, at))


@routine(2)
def _lowest_legal(c: Code) -> None:
    """Takes a range of ids, and gives the lowest that is legal, or -1."""
    f, layout, (low, high) = c.f, c.layout, c.f.parameters
    with f.count(layout.groups) as group:
        skipped = f.keep(low - layout.group_ids[group])
        with f.when(skipped < WORD):
            bits = f.keep(
                layout.group_bits[group] >> I32.select(skipped < 0, 0, skipped).unsigned()
            )
            with f.when(bits.ne(0)):
                first = I32.select(skipped < 0, layout.group_ids[group], low)
                move = f.keep(first + bits.trailing_zeros().narrowed())
                f.give(I32.select(move < high, move, -1))
    f.give(-1)


@routine(1)
def _choose(c: Code) -> None:
    """Takes a pattern, and gives one of the legal moves that fit it, each as likely, or -1."""
    f, found, at = c.f, world.of(c), c.f.parameters[0]
    high = f.keep(field(c, ev.HIGH, at))
    move = f.counter(c.call(_lowest_legal(c.unit), field(c, ev.LOW, at), high))
    with f.when(field(c, ev.IS_OPEN, at).is_zero()):
        f.give(move)
    row, end = c.call(world.next_row(c.unit), Draw.CHOICE), f.keep(at + field(c, ev.SIZE, at))
    own = witness.seen_only_by(c, c.layout.player) if c.program.deck.has_twins else None
    best, least, pool = f.counter(-1), f.variable(I64.of(-1)), no_cards(c).variable(f)
    with f.repeat_while(move >= 0):
        with f.block() as unlike:
            keys, cards = f.variable(I64.of(0)), no_cards(c).variable(f)
            with f.count(end, at + ev.DIGITS, ev.DIGIT_SIZE) as test:
                offset = move - field(c, ev.FIRST_ID, at)
                digit = f.keep(offset // field(c, ev.STRIDE, test) % field(c, ev.RADIX, test))
                fits = (digit - field(c, ev.LEAST, test)).below(field(c, ev.SPAN, test))
                f.jump(unlike, fits.is_zero())
                with f.when(field(c, ev.CARD_BASE, test)):
                    card = _card_named(c, f.keep(digit + field(c, ev.CARD_BASE, test) - 1), own)
                    cards.insert(f, card)
                    f.set(keys, keys * len(c.program.deck.cards) + found.key(row, card).unsigned())
            pool.assign(f, pool | cards)
            rank = f.keep(keys << 24 | chance.output(f, found.salt(row), move.unsigned()) >> 40)
            with f.when(rank.below(least)):
                f.set(least, rank)
                f.set(best, move)
        f.set(move, c.call(_lowest_legal(c.unit), move + 1, high))
    world.note_pool(c, row, pool)
    f.give(best)


def _card_named(c: Code, argument: I32, own: Bits | None) -> I32:
    """Of twins, the mover's own. It only orders the choices, so a wrong one would do no harm."""
    if c.program.tells_twins_apart:
        argument = c.table((face for face, _ in c.program.deck.twins), argument)
    copies = zones.copies_of(c, argument).kept(c.f)
    if own:
        copies = (copies & own).if_else(c.f.keep((copies & own).any()), copies)
    return c.f.keep(copies.lowest())


@routine(1)
def _follow(c: Code) -> None:
    """Takes a pattern, and makes a move that fits it. If none is legal, fewer others is better."""
    move = c.call(_choose(c.unit), c.f.parameters[0])
    with c.f.when(move < 0):
        _miss(c, c.layout.move_count)
        c.f.give()
    with c.f.when(field(c, KIND).eq(Item.ACT) & (field(c, B) | _question(c)).is_zero()):
        witness.advance(c)
    c.f.call(_make(c.unit).function, move)


@routine()
def _act(c: Code) -> None:
    pattern = c.call(_pattern_in(c.unit), world.of(c).cursor)
    with c.f.either(pattern.ne(0) & c.layout.status.is_zero()):
        c.call(_follow(c.unit), pattern)
        c.f.otherwise()
        _miss(c)


@routine()
def _answer(c: Code) -> None:
    """The seat to move gives the answer that is announced for it. Nothing tells of a decline."""
    f, pauses = c.f, c.program.pauses
    assert pauses
    invites = [False, *(question.manner == "invite" for question in pauses.questions)]
    is_invited, item = f.keep(c.table(invites, _question(c))), f.counter(world.of(c).cursor)
    with f.loop() as search:
        kind = f.keep(field(c, KIND, item))
        with f.when(kind.eq(Item.ACT)), f.when(pattern := c.call(_pattern_in(c.unit), item)):
            c.call(_follow(c.unit), pattern)
            f.give()
        f.jump(search.done, is_invited | kind.eq(Item.END))
        f.add(item, field(c, LENGTH, item))
    with f.either(is_invited):
        decline = c.program.move_count - 1
        with f.either(c.call(_lowest_legal(c.unit), decline, decline + 1) < 0):
            _miss(c)
            f.otherwise()
            f.call(_make(c.unit).function, decline)
        f.otherwise()
        # Its answer is still to be announced, so it may be any.
        c.call(_follow(c.unit), 0)


@routine()
def _under_way(c: Code) -> None:
    """The last move is patient, so that the wait says nothing of who can answer."""
    f, layout, kind, pauses = c.f, c.layout, c.f.keep(field(c, KIND)), c.program.pauses
    assert pauses
    seat, move = witness.of(c).seat[0], f.keep(field(c, A))
    with f.block() as wrong:
        with f.when(kind.eq(Item.PATIENT)):
            # The move before may have ended with an invitation that nobody took up.
            with f.when(_question(c).ne(0) & field(c, A).is_zero()):
                c.call(_answer(c.unit))
                f.give()
            f.set(layout.cells[pauses.control.patient], 1)
        f.jump(wrong, kind.eq(Item.PAUSED) & _question(c).is_zero())
        with f.when(kind.eq(Item.OWN)):
            with f.when(_question(c)):
                f.jump(wrong, layout.cells.after(pauses.control.pending[0])[seat].is_zero())
                f.set(layout.player, seat)
                c.call(flow.list_now(c.unit))
            f.jump(wrong, c.call(_lowest_legal(c.unit), move, move + 1) < 0)
        witness.advance(c)
        with f.when(kind.eq(Item.OWN)):
            f.call(_make(c.unit).function, move)
        f.give()
    _miss(c)


# States


@routine()
def _look(c: Code) -> None:
    """Checks an item that is about the state between moves."""
    f, kind = c.f, c.f.keep(field(c, KIND))
    with f.when(kind.eq(Item.VIEW)):
        c.call(_compare_view(c.unit))
        f.give()
    broken = f.counter(kind.ne(Item.INVARIANTS))
    with f.when(broken.is_zero()):
        for check in c.program.invariants:
            with c.scope():
                c.restart_work()
                f.add(broken, scalars.value(c, check.condition).is_zero())
    with f.either(broken):
        _miss(c, broken)
        f.otherwise()
        witness.advance(c)


@routine()
def _compare_view(c: Code) -> None:
    f, layout, found, view = c.f, c.layout, world.of(c), of(c).view
    source = found.cursor * 4 + witness.of(c).evidence.after(FACES).address
    f.copy(view.start, source, view.block.length)
    world.spend(c, view.block.length >> 4)
    differs = f.counter((layout.status | _question(c)).is_zero())
    f.set(differs, differs & layout.player.ne(view.header["player"]))
    for name in ("status", "phase", "direction", "turns", "moves_made"):
        f.set(differs, differs | getattr(layout, name).ne(view.header[name]))
    with f.count(len(c.program.zones)) as zone:
        f.set(differs, differs | layout.sizes[zone].ne(view.sizes[zone]))
    with f.when(differs):
        _miss(c, 1 << 16)
        f.give()
    with f.when(wrong := c.call(_compare_places(c.unit))):
        f.set(found.shortfall, wrong + (1 << 12))
        f.set(found.mode, Mode.FAILED)
        f.give()
    with f.when(layout.status):
        f.set(differs, layout.winners[0].ne(view.header["winners"]))
        _count_differences(c, differs, layout.scores, view.scores)
        if c.program.ending.payoff:
            _count_differences(c, differs, layout.payoffs, view.payoffs)
    _compare_the_rest(c, differs)
    with f.either(differs):
        _miss(c, differs)
        f.otherwise()
        witness.advance(c)


def _count_differences(c: Code, count: I32, one: Array[I32], other: Array[I32]) -> None:
    with c.f.count(one.length) as index:
        c.f.add(count, one[index].ne(other[index]))


def _compare_the_rest(c: Code, differs: I32) -> None:
    """Vars on cards, their facing and the top of a sorted zone, by the world's own view."""
    f, visibility, view, own = c.f, c.unit.visibility, of(c).view, of(c).own_view
    zones_and_tops = zip(c.program.zones, visibility.zones, visibility.tops, strict=True)
    peeks = any(zone.family.sorted and top != whole for zone, whole, top in zones_and_tops)
    if peeks or c.program.card_vars or c.program.turns_cards:
        player = f.keep(c.layout.player)
        c.call(views.write_view(c.unit, own), witness.of(c).seat[0])
        f.set(c.layout.player, player)
        if c.program.card_vars:
            _blame_card_vars(c, differs)
        _count_differences(c, differs, own.turned, view.turned)
        with f.count(view.places.length) as place, f.when(own.places[place] < UNPLACED):
            f.add(differs, own.places[place].ne(view.places[place]))


def _blame_card_vars(c: Code, differs: I32) -> None:
    f, view, own, width = c.f, of(c).view, of(c).own_view, c.program.card_vars.width
    start = f.counter()
    with f.count(len(c.program.zones)) as number:
        zone = ZoneRef.unknown(c, number)
        with f.count(view.sizes[number]) as place:
            before, row = f.keep(differs), f.keep((start + place) * width)
            with f.count(row + width, row) as index:
                f.add(differs, own.card_vars[index].ne(view.card_vars[index]))
            with f.when(differs.ne(before) & zone.is_ordered(c)):
                witness.of(c).cards.insert(f, c.layout.order[zone.start(c) + place])
        f.add(start, view.sizes[number])


@routine()
def _compare_places(c: Code) -> None:
    """Gives how many of the view's faces are not where it has them, and blames one of them."""
    f, found, view, wrong, start = c.f, world.of(c), of(c).view, c.f.counter(), c.f.counter()

    def blame(copies: Bits, instead: Bits) -> None:
        f.add(wrong)
        found.wanted.assign(f, copies)
        found.suspects.assign(f, instead)
        found.nearby.assign(f, instead)

    with f.count(len(c.program.zones)) as number, f.when(view.sizes[number]):
        zone, end = ZoneRef.unknown(c, number), f.keep(start + view.sizes[number])
        held, is_ordered = c.layout.cards_in(number).kept(f), f.keep(zone.is_ordered(c))
        left, lacking = held.variable(f), no_cards(c).variable(f)
        with f.when(is_ordered):
            bottom = f.keep(zone.start(c) - start)
            with f.count(end, start) as place, f.when(view.places[place] < UNPLACED):
                card = f.keep(c.layout.order[bottom + place])
                one = Bits.single(card, held.width).kept(f)
                left.assign(f, left - one)
                with f.either(zones.face_of(c, card).eq(view.places[place])):
                    found.seen_lately.assign(f, found.seen_lately | one)
                    f.otherwise()
                    blame(zones.copies_of(c, view.places[place]), one)
        with f.count(end, start) as place, f.when(view.places[place].ne(UNKNOWN)):
            code = f.keep(view.places[place])
            with f.when((code >= UNPLACED) | is_ordered.is_zero()):
                copies = zones.copies_of(c, code % UNPLACED).kept(f)
                one = witness.first_of(c, copies & left)
                left.assign(f, left - one)
                found.seen_lately.assign(f, found.seen_lately | one.if_else(code < UNPLACED))
                with f.when(one.any().is_zero()):
                    f.add(wrong, lacking.any())
                    lacking.assign(f, copies)
        with f.when(lacking.any()):
            blame(lacking - held, left)
        f.set(start, end)
    f.give(wrong)


@routine()
def tidy(c: Code) -> None:
    """Makes the state of a world that fits into what the plain sampler would give."""
    f, layout, view = c.f, c.layout, of(c).last_view
    f.set(layout.dealt, 0)
    f.set(layout.player, I32.select(layout.status, 0, view.header["player"]))
    if pauses := c.program.pauses:
        f.set(layout.cells[pauses.control.patient], 0)
        pending = f.keep(witness.of(c).seat[0] + pauses.control.pending[0])
        f.set(layout.cells[pending], view.cells[pending])


@routine()
def recall(c: Code) -> None:
    """Gives the seat the knowledge that its view has, and the others what they see."""
    f, layout, view, visibility = c.f, c.layout, of(c).last_view, c.unit.visibility
    seat, start = f.keep(witness.of(c).seat[0]), f.counter()
    places, among = layout.known_to(seat)
    f.clear(layout.places)
    f.clear(layout.among)
    with f.count(len(c.program.zones)) as number:
        zone, end = ZoneRef.unknown(c, number), f.keep(start + view.sizes[number])
        is_placed = f.keep(c.table(visibility.placed, number))
        with f.when(~c.table(visibility.zones, number) >> seat & 1):
            with f.count(end, start) as place, f.when(is_placed & (view.places[place] < UNPLACED)):
                places.insert(f, layout.order[zone.start(c) + place - start])
            with f.count(end, start) as place:
                code = f.keep(view.places[place])
                with f.when(code.ne(UNKNOWN) & (is_placed.is_zero() | (code >= UNPLACED))):
                    copies = zones.copies_of(c, code % UNPLACED)
                    unmarked = layout.cards_in(number) - places - among
                    among.assign(f, among | witness.first_of(c, copies & unmarked))
        f.set(start, end)
    knowledge.look_around(c)
