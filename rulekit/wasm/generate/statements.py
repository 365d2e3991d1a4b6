"""Code for steps."""

from collections.abc import Sequence
from math import lcm
from typing import assert_never

from rulekit import limits
from rulekit.optimise.rewrite import TRUE
from rulekit.program import expr, steps
from rulekit.program.expr import Expr
from rulekit.program.facts import list_type
from rulekit.program.steps import Step
from rulekit.program.types import NONE, Scalar
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import (
    card_vars,
    chance,
    facing,
    folds,
    knowledge,
    lists,
    scalars,
    split_function,
    turn_watch,
    witness,
    zones,
)
from rulekit.wasm.generate.context import Code, routine
from rulekit.wasm.generate.sequences import detached, stored
from rulekit.wasm.generate.zones import ZoneRef


def run(c: Code, block: Sequence[Step]) -> None:
    last_read = {slot: place for place, step in enumerate(block) for slot in c.facts(step).reads}
    # For each step that still holds locals: the mark before it, and the last step to need them.
    held: list[tuple[int, int]] = []
    mark = c.f.mark()
    for place, step in enumerate(block):
        if split_function.is_due(c):
            _run_elsewhere(c, block[place:])
            c.f.release(mark)
            return
        binds = isinstance(step, steps.Bind | steps.Pick) and last_read.get(step.slot)
        held.append((c.f.mark(), binds or place))
        _run(c, step)
        while held and held[-1][1] <= place:
            c.f.release(held.pop()[0])


def _run_elsewhere(c: Code, block: Sequence[Step]) -> None:
    reads = c.facts(steps.When(TRUE, tuple(block), ())).reads
    split_function.elsewhere(c, reads, lambda there: run(there, block))


def _bind(c: Code, step: steps.Bind | steps.Pick) -> None:
    f = c.f
    if isinstance(step, steps.Pick):
        picked = c.scalars[step.slot] = f.counter(NONE)
        with c.scope():
            items = lists.items(c, step.items)
            length = f.keep(items.length)
            with f.when(length):
                if c.unit.wanted.replaying:
                    f.set(picked, witness.pick(c, step.items, items))
                else:
                    f.set(picked, items.at(f, chance.table_pick(c, length)))
    elif isinstance(step.value.type, Scalar):
        c.scalars[step.slot] = scalars.kept(c, step.value)
    else:
        c.lists[step.slot] = detached(f, lists.items(c, step.value), step.value.type.max_length)


def _run(c: Code, step: Step) -> None:
    f, layout = c.f, c.layout
    match step:
        case steps.Bind() | steps.Pick():
            _bind(c, step)
        case steps.Say():
            witness.say(c, step)
        case steps.Show():
            knowledge.show(c, step)
            witness.show(c, step)
        case steps.Assign() if c.unit.wanted.replaying:
            witness.assign(c, step)
        case steps.Assign():
            cell = scalars.value(c, step.cell)
            f.set(layout.cells[cell], scalars.value(c, step.value))
        case steps.SetCardVar():
            card, column = scalars.kept(c, step.card), scalars.kept(c, step.column)
            f.set(card_vars.cell(c, card, column), scalars.value(c, step.value))
        case steps.MoveCards():
            _move(c, step.cards, step.zone, step.under, step.picked_by, step.turning)
        case steps.TurnCards():
            _turn(c, step)
        case steps.Draw():
            _draw(c, step)
        case steps.Shuffle():
            _shuffle(c, scalars.kept(c, step.zone))
        case steps.Gather():
            zones.gather(c, step.zone)
            facing.clear(c)
        case steps.DealRounds():
            _deal_rounds(c, step)
        case steps.Redeal():
            c.call(deal(c.unit))
        case steps.Reverse():
            f.set(layout.direction, -layout.direction)
            witness.reversed_(c)
        case steps.Skip():
            _skip(c, turn_watch.skipping(c, step, scalars.value(c, step.count)))
        case steps.KeepTurn():
            f.set(layout.kept, 1)
            turn_watch.claimed(c, step)
        case steps.GiveTurn():
            f.set(layout.given, scalars.value(c, step.player) + 1)
            turn_watch.claimed(c, step)
        case steps.Goto():
            f.set(layout.goto, step.phase + 1)
        case steps.EndGame():
            f.set(layout.ended, 1)
        case steps.Fire():
            c.fire(step.rule)
        case steps.When(commentary=True):
            witness.commentary(c, lambda inside: run(inside, step.then))
        case steps.When():
            _when(c, step)
        case steps.Loop():
            with folds.rounds(c, step.clauses, changing=True):
                run(c, step.body)
        case steps.While():
            _while(c, step)
        case steps.ActAs():
            f.set(layout.player, scalars.value(c, step.player))
        case steps.Open():
            knowledge.begin_move(c)
            witness.asked(c, step)
        case steps.Announce():
            witness.announced(c)
            c.fire(step.rule)
            f.add(layout.moves_made)
            f.set(layout.entries, 0)
        case steps.Ask() | steps.Later():
            raise AssertionError("lowering replaces this step")
        case _:
            assert_never(step)


@routine()
def deal(c: Code) -> None:
    witness.dealing(c)
    run(c, c.program.deal)
    witness.dealt(c)
    c.f.set(c.layout.dealt, 1)
    knowledge.dealt(c)
    turn_watch.dealt(c)


def _shuffle(c: Code, zone: I32) -> None:
    c.call(zones.shuffle(c.unit), zone)
    facing.shuffled(c, zone)
    knowledge.shuffled(c, zone)
    witness.shuffled(c, zone)


def _turn(c: Code, step: steps.TurnCards) -> None:
    f = c.f
    items = detached(f, lists.items(c, step.cards), list_type(step.cards).max_length)
    with items.each(f) as card:
        zone = f.keep(c.layout.home[card])
        if step.fault:
            c.fail(step.fault, c.table((z.family.is_read_whole for z in c.program.zones), zone))
        facing.lay_one(c, card, zone, step.turning)
        knowledge.turned(c, zone)


def _while(c: Code, step: steps.While) -> None:
    f = c.f
    rounds = f.counter(0)
    with f.loop() as loop:
        with c.scope():
            f.jump(loop.done, scalars.value(c, step.condition).eq(0))
        c.fail(step.fault, rounds.eq(limits.WHILE_ROUNDS))
        f.add(rounds, 1)
        run(c, step.body)


def _when(c: Code, step: steps.When) -> None:
    f = c.f
    with f.aside() as test:
        condition = scalars.value(c, step.condition)
    f.paste(test)
    match step.then, step.otherwise:
        case (steps.Assign() as only,), () if test.harmless and not c.unit.wanted.replaying:
            # Whether a card sets a flag is as good as random, so a branch would be mispredicted.
            with f.aside() as code:
                cell = c.layout.cells[scalars.kept(c, only.cell)]
                new = scalars.value(c, only.value)
            if scalars.is_cheap(code, new):
                f.paste(code)
                f.set(cell, I32.select(condition, new, cell))
                return
    with f.either(condition):
        run(c, step.then)
        f.otherwise()
        run(c, step.otherwise)


def _skip(c: Code, count: I32) -> None:
    # However many seats are in, this many skips go round them a whole number of times.
    whole_rounds = lcm(*range(1, c.program.players + 1))
    total = c.f.keep(c.layout.skips + count)
    c.f.set(
        c.layout.skips, I32.select(total < whole_rounds, total, total % whole_rounds + whole_rounds)
    )


def _move(
    c: Code,
    cards: Expr,
    zone: Expr | ZoneRef,
    under: bool,
    picked_by: Sequence[steps.Clearance] = (),
    turning: steps.Turning | None = None,
) -> None:
    f, aware = c.f, knowledge.cleared(c, picked_by)

    def target() -> ZoneRef:
        return zone if isinstance(zone, ZoneRef) else zones.zone(c, zone)

    if isinstance(cards, expr.Items) and len(cards.items) == 1:
        cards = cards.items[0]
    if isinstance(cards, expr.Cards) and not under:
        source, place = zones.zone(c, cards.zone), target()
        knowledge.all_leaving(c, source, place)
        witness.all_leaving(c, source.number)
        held = c.layout.cards_in(source.number).kept(f) if c.program.turns_cards else None
        zones.move_all(c, source, place)
        if held:
            facing.lay(c, held, place.number, turning)
    elif isinstance(cards.type, Scalar):
        card, place = scalars.kept(c, cards), target()
        _move_one(c, card, cards.type, place, under, turning)
    else:
        kind = list_type(cards)
        items, place = detached(f, lists.items(c, cards), kind.max_length), target()
        if under:
            items = stored(f, items, kind.max_length)
            with f.count(-1, items.length - 1, -1) as index:
                _move_one(c, f.keep(items.at(f, index)), kind.item, place, under, turning)
        else:
            with items.each(f) as card:
                _move_one(c, card, kind.item, place, under, turning)
    knowledge.arrived(c, place, aware)
    witness.arrived(c, place.number)


def _move_one(
    c: Code, card: I32, kind: Scalar, target: ZoneRef, under: bool, turning: steps.Turning | None
) -> None:
    with c.f.when(card.ne(NONE) if kind.optional else I32.of(1)):
        knowledge.leaving(c, card, target)
        witness.leaving(c, card)
        card_vars.moving(c, card, target.number)
        facing.lay_one(c, card, target.number, turning)
        zones.take(c, card)
        (zones.put_under if under else zones.put)(c, card, target)


def _draw(c: Code, step: steps.Draw) -> None:
    f = c.f
    count = scalars.kept(c, step.count)
    source, target = zones.zone(c, step.source), zones.zone(c, step.target)
    is_empty = c.layout.sizes[source.number].is_zero()
    with f.when(source.number.ne(target.number)), f.block() as done, f.count(count):
        with f.when(is_empty):
            if any(c.program.zones[number].restock for number in source.candidates):
                knowledge.arrived(c, target)
                witness.arrived(c, target.number)
                c.call(_restock(c.unit), source.number)
            f.jump(done, is_empty)
        card = zones.top(c, source)
        knowledge.leaving(c, card, target)
        witness.leaving(c, card)
        card_vars.reset(c, card)
        facing.lay_one(c, card, target.number, step.turning)
        zones.take_top(c, source, card)
        zones.put(c, card, target)
    knowledge.arrived(c, target)
    witness.arrived(c, target.number)


@routine(1)
def _restock(c: Code) -> None:
    """Takes the number of an empty zone."""
    for number in c.f.switch(c.f.parameters[0], len(c.program.zones)):
        if cards := c.program.zones[number].restock:
            with c.scope():
                _move(c, cards, ZoneRef.known(number), under=False)
                _shuffle(c, I32.of(number))


def _deal_rounds(c: Code, step: steps.DealRounds) -> None:
    # A card that is dealt to the source goes straight back on top of it.
    targets = tuple(target for target in step.targets if target != step.source)
    count = available = c.f.keep(c.layout.sizes[step.source])
    if step.count:
        rounds = scalars.kept(c, step.count)
        c.fail(step.fault, rounds.widened() * len(step.targets) > available.widened())
        count = I32.select(rounds < 0, 0, rounds * len(targets))
    if targets:
        zones.deal_rounds(c, count, step.source, targets)
