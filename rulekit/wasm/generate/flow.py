"""Code for turn flow: the start of a game, a move, entering a phase and the end.

Whatever leaves the game live also lists the legal moves, as having none is a rule error.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulekit import limits
from rulekit.program import steps
from rulekit.program.machine import Action, Phase, Question, SeatExpr
from rulekit.program.pauses import Stage
from rulekit.program.snapshot import Status
from rulekit.program.steps import Step
from rulekit.program.traverse import descendants
from rulekit.wasm.assembly import I32, Array
from rulekit.wasm.generate import (
    arguments,
    card_vars,
    knowledge,
    listing,
    scalars,
    seats,
    statements,
    turn_watch,
    witness,
)
from rulekit.wasm.generate.context import Code, routine

_INLINE_SIZE = 60


def _noted(c: Code, place: I32, kind: type, *blocks: Sequence[Step]) -> I32:
    """A register that only steps of one kind set, or the constant 0 if the blocks have none."""
    nodes = descendants(*(step for block in blocks for step in block))
    is_set = kind in c.unit.kinds_in_pauses or any(isinstance(node, kind) for node in nodes)
    return place if is_set else I32.of(0)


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
    values = [cell.family.start for cell in program.cells] + [0] * len(program.hidden_cells)
    starts = c.unit.memory.int_table(values, 4)
    f.copy(layout.cells.address, starts.address, starts.length * starts.width)
    card_vars.start(c)
    c.restart_work()
    c.call(statements.deal(c.unit))
    f.set(layout.given, 1)
    c.call(enter(c.unit), 0)


def decisions(c: Code) -> Iterator[tuple[Code, Phase | Question]]:
    """Switches on whose actions are on offer in a live game: a question's, or the phase's."""
    phases = c.program.phases
    numbers = [number for number, phase in enumerate(phases) if phase.actions]
    if not (pauses := c.program.pauses) or not pauses.questions:
        yield from ((replace(c, phase=n), phases[n]) for n in c.f.switch(c.layout.phase, numbers))
        return
    with c.f.either(question := c.f.keep(c.layout.cells[pauses.control.question])):
        for number in c.f.switch(question - 1, len(pauses.questions)):
            yield replace(c, phase=None), pauses.questions[number]
        c.f.otherwise()
        yield from ((replace(c, phase=n), phases[n]) for n in c.f.switch(c.layout.phase, numbers))


def _key(c: Code, decision: Phase | Question) -> int:
    """A phase's number, or ~(a question's)."""
    if isinstance(decision, Phase):
        assert c.phase is not None
        return c.phase
    assert c.program.pauses
    return ~next(n for n, each in enumerate(c.program.pauses.questions) if each is decision)


@routine()
def list_now(c: Code) -> None:
    for here, decision in decisions(c):
        c.call(listing.list_moves(c.unit, _key(here, decision)))


@routine()
def resume(c: Code) -> None:
    """Takes up a state that was copied in: lists its moves or, if it is over, gives its result."""
    c.restart_work()
    _end_if(c, c.layout.status, c.layout.status)
    if pauses := c.program.pauses:
        with c.f.when(c.layout.cells[pauses.control.question]):
            statements.run(replace(c, counting=False), pauses.reopen)
    c.call(list_now(c.unit))


def actions_of(c: Code, decision: Phase | Question, move: I32) -> Iterator[Action]:
    """Switches on the action of a legal move."""
    actions = {action.first_id: action for action in decision.actions if action.id_count}
    for first_id in c.f.switch(move, list(actions)):
        with c.scope():
            yield actions[first_id]


def make_move(c: Code, move: I32) -> None:
    """Makes a legal move. If that fails, `Layout.fault` is set and the state is invalid."""
    if c.layout.recalls:
        knowledge.begin_move(c)
    for here, decision in decisions(c):
        c.f.call(_move_in(c.unit, _key(here, decision)).function, move)


@routine(1)
def _move_in(c: Code, key: int) -> None:
    c, decision = listing.decision(c, key)
    f, move = c.f, c.f.parameters[0]
    c.restart_work()
    for action in actions_of(c, decision, move):
        arguments.bind(c, action, move, action.body)
        if action.silent:
            assert c.program.pauses
            f.set(c.layout.cells[c.program.pauses.control.move], move)
            statements.run(c, action.body)
            c.call(_after_a_silent_move(c.unit))
            f.give()
        else:
            c.fire(action.rule)
            statements.run(c, action.body)
    if isinstance(decision, Phase):
        f.add(c.layout.moves_made)
        _unless_paused(c)
        _end_move(c, decision)


# Pauses


def _unless_paused(c: Code) -> None:
    """Runs whatever steps have been handed to the continuation. Gives 0 if they do not finish."""
    if pauses := c.program.pauses:
        with c.f.when(c.layout.cells[pauses.control.segment]), c.f.when(c.call(_waits(c.unit))):
            c.f.give()


@routine()
def _waits(c: Code) -> None:
    """Gives 1 if a question is open afterwards, or the game is over."""
    f, pauses = c.f, c.program.pauses
    assert pauses
    statements.run(c, pauses.continuation)
    with f.when(c.layout.cells[pauses.control.question]):
        c.call(list_now(c.unit))
        f.give(1)
    abandoned = f.keep(c.layout.cells[pauses.control.stage].eq(Stage.ABANDONED))
    f.set(c.layout.cells[pauses.control.stage], Stage.NONE)
    with f.when(abandoned):
        turn_watch.abandoned(c)
        c.call(conclude(c.unit), Status.UNFINISHED)
    f.give(abandoned)


@routine()
def _after_a_silent_move(c: Code) -> None:
    f, pauses = c.f, c.program.pauses
    assert pauses
    stage = f.keep(c.layout.cells[pauses.control.stage])
    f.set(c.layout.cells[pauses.control.move], 0)
    _unless_paused(c)
    with f.when(stage.is_zero()):
        c.call(list_now(c.unit))
        f.give()
    for number in f.switch(c.layout.phase, len(c.program.phases)):
        with c.scope(), f.when(goto := c.call(_go_on_in(c.unit, number), stage)):
            c.call(enter(c.unit), goto - 1)


@routine(1)
def _go_on_in(c: Code, number: int) -> None:
    """Takes the stage whose steps are done. Gives the next phase to enter plus one, or 0."""
    c, stage, phase = replace(c, phase=number), c.f.parameters[0], c.program.phases[number]
    if phase.actions:
        with c.f.when(stage.eq(Stage.MOVE)):
            _end_move(c, phase)
            c.f.give()
        with c.f.when(stage.eq(Stage.TURN_START)):
            _leave_if_noted(c, phase.turn_start)
            _await_move(c)
            c.f.give()
    _after_entering(c, phase)


# The end of a move, and entering a phase


def _end_move(c: Code, phase: Phase) -> None:
    f, layout = c.f, c.layout
    bodies = [action.body for action in phase.actions]
    asked_to_keep = _noted(c, layout.kept, steps.KeepTurn, *bodies)
    given = _noted(c, layout.given, steps.GiveTurn, *bodies)
    skips = _noted(c, layout.skips, steps.Skip, *bodies)
    kept = f.keep(asked_to_keep & given.is_zero())
    if phase.sits_out and kept.constant != 0:
        kept = f.counter(kept)
        with f.when(kept):
            f.set(kept, seats.sits_out(c, layout.player).is_zero())
    f.add(layout.turns, kept.is_zero())

    goto = _outcome(c, phase, bodies)
    with f.when(goto):
        f.set(layout.kept, kept)
        c.call(enter(c.unit), goto - 1)
        f.give()
    given_to, to_skip = f.keep(given), f.keep(skips)
    _forget(c, asked_to_keep, given, skips)
    turn_watch.staying(c, kept)
    with f.when(kept.is_zero()):
        seats.pass_turn(c, given_to, to_skip)
        statements.run(c, phase.turn_start)
        _unless_paused(c)
    _end_if(c, _noted(c, layout.ended, steps.EndGame, phase.turn_start))
    with f.when(goto := _noted(c, layout.goto, steps.Goto, phase.turn_start)):
        c.call(enter(c.unit), goto - 1)
        f.give()
    _await_move(c)


def _end_if(c: Code, condition: I32, status: Status | I32 = Status.FINISHED) -> None:
    with c.f.when(condition):
        c.call(conclude(c.unit), status)
        c.f.give()


def _outcome(c: Code, phase: Phase, blocks: Sequence[Sequence[Step]]) -> I32:
    """Ends the game if it is over. Otherwise gives the phase to enter plus one, or 0."""
    f, layout = c.f, c.layout
    _end_if(c, _noted(c, layout.ended, steps.EndGame, *blocks))
    if c.facts(c.program.ending.when).size > _INLINE_SIZE:
        _end_if(c, c.call(_ending_holds(c.unit)))
    else:
        _end_if(c, scalars.value(c, c.program.ending.when))
    goto = _noted(c, layout.goto, steps.Goto, *blocks)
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


def _await_move(c: Code) -> None:
    assert c.phase is not None
    _end_if(c, c.layout.moves_made >= c.program.ending.max_moves, Status.UNFINISHED)
    if c.program.pauses:
        c.f.set(c.layout.entries, 0)
    c.call(listing.list_moves(c.unit, c.phase))


@routine(1)
def enter(c: Code) -> None:
    """Enters a phase, and any that it leads to, until someone must move or the game is over."""
    f, layout, phases = c.f, c.layout, c.program.phases
    goto = f.counter(f.parameters[0] + 1)
    # A decline is no move, so the count must outlast a pause.
    entries = layout.entries if c.program.pauses else f.counter()
    with f.repeat_while(entries < limits.PHASE_ENTRIES_PER_MOVE):
        f.add(entries)
        f.set(layout.phase, goto - 1)
        _forget(c, layout.turns, layout.skips, layout.goto)
        turn_watch.entering(c)
        witness.entered(c)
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
    c, phase = replace(c, phase=number), c.program.phases[number]
    statements.run(c, phase.enter)
    _unless_paused(c)
    _after_entering(c, phase)


def _leave_if_noted(c: Code, block: Sequence[Step]) -> None:
    _end_if(c, _noted(c, c.layout.ended, steps.EndGame, block))
    with c.f.when(goto := _noted(c, c.layout.goto, steps.Goto, block)):
        c.f.give(goto)


def _after_entering(c: Code, phase: Phase) -> None:
    f, layout = c.f, c.layout
    if not phase.actions:
        goto = _outcome(c, phase, [phase.enter])
        c.fail(phase.stuck, goto.is_zero())
        f.give(goto)
        return
    _leave_if_noted(c, phase.enter)
    if phase.first:
        turn_watch.going_to_first(c)
        given = scalars.value(c, phase.first) + 1
    else:
        given = I32.select(layout.given.is_zero() & layout.kept, layout.player + 1, layout.given)
    seats.pass_turn(c, given, _noted(c, layout.skips, steps.Skip, phase.enter))
    _forget(c, layout.kept, layout.given, layout.skips)
    statements.run(c, phase.turn_start)
    _unless_paused(c)
    _leave_if_noted(c, phase.turn_start)
    _await_move(c)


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
