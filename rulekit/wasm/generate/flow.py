"""Code for turn flow: the start of a game, a move, entering a phase and the end.

Whatever leaves the game live also lists the legal moves, as having none is a rule error.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulekit import limits
from rulekit.program import steps
from rulekit.program.machine import Action, Phase, SeatExpr
from rulekit.program.snapshot import Status
from rulekit.program.steps import Step
from rulekit.program.traverse import descendants
from rulekit.wasm.assembly import I32, Array
from rulekit.wasm.generate import arguments, listing, scalars, seats, statements
from rulekit.wasm.generate.context import Code, routine

_INLINE_SIZE = 60


def _noted(place: I32, kind: type, *blocks: Sequence[Step]) -> I32:
    """A register that only steps of one kind set, or the constant 0 if the blocks have none."""
    nodes = descendants(*(step for block in blocks for step in block))
    return place if any(isinstance(node, kind) for node in nodes) else I32.of(0)


def _forget(c: Code, *notes: I32) -> None:
    for note in notes:
        if note.constant is None:
            c.f.set(note, 0)


@routine()
def start(c: Code) -> None:
    """Begins a game, with the generator in whatever state `Layout.chance` has."""
    f, layout, program = c.f, c.layout, c.program
    f.clear(layout.registers)
    f.clear(layout.notes)
    f.set(layout.direction, 1)
    starts = c.unit.memory.int_table([cell.family.start for cell in program.cells], 4)
    f.copy(layout.cells.address, starts.address, starts.length * starts.width)
    c.restart_work()
    c.call(statements.deal(c.unit))
    f.set(layout.given, 1)
    c.call(_enter(c.unit), 0)


def live_phases(c: Code) -> Iterator[int]:
    """Switches on the phase of a live game."""
    numbers = [number for number, phase in enumerate(c.program.phases) if phase.actions]
    return c.f.switch(c.layout.phase, numbers)


@routine()
def resume(c: Code) -> None:
    """Takes up a state that was copied in: lists its moves or, if it is over, gives its result."""
    with c.f.either(c.layout.status):
        c.restart_work()
        c.call(conclude(c.unit), c.layout.status)
        c.f.otherwise()
        for number in live_phases(c):
            c.call(listing.list_moves(c.unit, number))


def actions_of(c: Code, phase: Phase, move: I32) -> Iterator[Action]:
    """Switches on the action of a legal move."""
    actions = {action.first_id: action for action in phase.actions if action.id_count}
    for first_id in c.f.switch(move, list(actions)):
        with c.scope():
            yield actions[first_id]


def make_move(c: Code, move: I32) -> None:
    """Makes a legal move. If that fails, `Layout.fault` is set and the state is invalid."""
    for number in live_phases(c):
        c.f.call(_move_in(c.unit, number).function, move)


@routine(1)
def _move_in(c: Code, number: int) -> None:
    c = replace(c, phase=number)
    f, layout, phase = c.f, c.layout, c.program.phases[number]
    c.restart_work()
    for action in actions_of(c, phase, f.parameters[0]):
        arguments.bind(c, action, f.parameters[0], action.body)
        c.fire(action.rule)
        statements.run(c, action.body)
    f.add(layout.moves_made)

    bodies = [action.body for action in phase.actions]
    asked_to_keep = _noted(layout.kept, steps.KeepTurn, *bodies)
    given = _noted(layout.given, steps.GiveTurn, *bodies)
    skips = _noted(layout.skips, steps.Skip, *bodies)
    kept = f.keep(asked_to_keep & given.is_zero())
    if phase.sits_out and kept.constant != 0:
        kept = f.counter(kept)
        with f.when(kept):
            f.set(kept, seats.sits_out(c, layout.player).is_zero())
    f.add(layout.turns, kept.is_zero())

    goto = _outcome(c, phase, bodies)
    with f.when(goto):
        f.set(layout.kept, kept)
        c.call(_enter(c.unit), goto - 1)
        f.give()
    with f.when(kept.is_zero()):
        seats.pass_turn(c, given, skips)
        statements.run(c, phase.turn_start)
    _forget(c, asked_to_keep, given, skips)
    _end_if(c, _noted(layout.ended, steps.EndGame, phase.turn_start))
    with f.when(goto := _noted(layout.goto, steps.Goto, phase.turn_start)):
        c.call(_enter(c.unit), goto - 1)
        f.give()
    _await_move(c, number)


def _end_if(c: Code, condition: I32, status: Status = Status.FINISHED) -> None:
    with c.f.when(condition):
        c.call(conclude(c.unit), status)
        c.f.give()


def _outcome(c: Code, phase: Phase, blocks: Sequence[Sequence[Step]]) -> I32:
    """Ends the game if it is over. Otherwise gives the phase to enter plus one, or 0."""
    f, layout = c.f, c.layout
    _end_if(c, _noted(layout.ended, steps.EndGame, *blocks))
    if c.facts(c.program.ending.when).size > _INLINE_SIZE:
        _end_if(c, c.call(_ending_holds(c.unit)))
    else:
        _end_if(c, scalars.value(c, c.program.ending.when))
    goto = _noted(layout.goto, steps.Goto, *blocks)
    if not phase.exits:
        return f.keep(goto)
    goto = f.counter(goto)
    with f.block() as decided:
        f.jump(decided, goto)
        for way_out in phase.exits:
            with c.scope(), f.when(scalars.value(c, way_out.when)):
                c.fire(way_out.rule)
                f.set(goto, way_out.phase + 1)
                f.jump(decided)
    return goto


@routine()
def _ending_holds(c: Code) -> None:
    c.f.give(scalars.value(c, c.program.ending.when))


def _await_move(c: Code, number: int) -> None:
    _end_if(c, c.layout.moves_made >= c.program.ending.max_moves, Status.UNFINISHED)
    c.call(listing.list_moves(c.unit, number))


@routine(1)
def _enter(c: Code) -> None:
    """Enters a phase, and any that it leads to, until someone must move or the game is over."""
    f, layout, phases = c.f, c.layout, c.program.phases
    goto = f.counter(f.parameters[0] + 1)
    with f.count(limits.PHASE_ENTRIES_PER_MOVE):
        f.set(layout.phase, goto - 1)
        _forget(c, layout.turns, layout.skips, layout.goto)
        for number in f.switch(goto - 1, len(phases)):
            with c.scope():
                f.set(goto, c.call(_arrive_in(c.unit, number)))
        with f.when(goto.is_zero()):
            f.give()
    for number in f.switch(goto - 1, len(phases)):
        c.fail(phases[number].runaway)


@routine()
def _arrive_in(c: Code, number: int) -> None:
    """Gives the next phase to enter plus one, or 0."""
    c = replace(c, phase=number)
    f, layout, phase = c.f, c.layout, c.program.phases[number]
    statements.run(c, phase.enter)
    if not phase.actions:
        goto = _outcome(c, phase, [phase.enter])
        c.fail(phase.stuck, goto.is_zero())
        f.give(goto)
        return

    def leave_if_noted(block: Sequence[Step]) -> None:
        _end_if(c, _noted(layout.ended, steps.EndGame, block))
        with f.when(goto := _noted(layout.goto, steps.Goto, block)):
            f.give(goto)

    leave_if_noted(phase.enter)
    if phase.first:
        given = scalars.value(c, phase.first) + 1
    else:
        given = I32.select(layout.given.is_zero() & layout.kept, layout.player + 1, layout.given)
    seats.pass_turn(c, given, _noted(layout.skips, steps.Skip, phase.enter))
    _forget(c, layout.kept, layout.given, layout.skips)
    statements.run(c, phase.turn_start)
    leave_if_noted(phase.turn_start)
    _await_move(c, number)


def _for_each_seat(c: Code, question: SeatExpr, answers: Array[I32]) -> None:
    with c.f.count(c.program.players) as seat:
        c.scalars[question.slot] = seat
        c.f.set(answers[seat], scalars.value(c, question.value))


@routine()
def score(c: Code) -> None:
    """Fills in `Layout.scores`, for a game that need not be over."""
    _for_each_seat(c, c.program.ending.score, c.layout.scores)


@routine(1)
def conclude(c: Code) -> None:
    """Takes a Status. Ends the game, and fills in the scores, the winners and any payoffs."""
    f, layout, ending = c.f, c.layout, c.program.ending
    status = f.parameters[0]
    c.call(score(c.unit))
    with f.either(status.eq(Status.FINISHED)):
        f.set(layout.winners[0], _winners(c))
        if ending.payoff:
            _for_each_seat(c, ending.payoff.amount, layout.payoffs)
        f.otherwise()
        f.set(layout.winners[0], 0)
        if ending.payoff:
            for seat in range(c.program.players):
                f.set(layout.payoffs[seat], min(max(0, ending.payoff.low), ending.payoff.high))
    f.set(layout.status, status)
    f.clear(layout.notes)
    f.clear(layout.listed)


def _winners(c: Code) -> I32:
    f, scores, rule = c.f, c.layout.scores, c.program.ending.winner
    winners = f.counter()
    if isinstance(rule, SeatExpr):
        with f.count(c.program.players) as seat:
            c.scalars[rule.slot] = seat
            f.set(winners, winners | scalars.value(c, rule.value) << seat)
        return winners
    best = f.keep(scores[0])
    for other in map(scores.__getitem__, range(1, c.program.players)):
        best = f.keep(I32.select(other < best if rule == "lowest" else other > best, other, best))
    for number in range(c.program.players):
        f.set(winners, winners | scores[number].eq(best) << number)
    return winners
