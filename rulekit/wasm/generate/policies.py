"""Code for the `random` and `advised` policies, and for playing a game on with them."""

from dataclasses import replace

from rulekit.program.chance import FIRST_SEAT_STREAM, TABLE_STREAM
from rulekit.program.types import NONE
from rulekit.wasm.assembly import I32, I64
from rulekit.wasm.generate import arguments, chance, flow, groups, scalars, usual_moves
from rulekit.wasm.generate.context import Code, routine


def seed_streams(c: Code, seed: I64) -> None:
    """Starts the table's stream and every seat's."""
    f = c.f
    mixed = f.keep(chance.mix(f, seed))
    f.set(c.layout.chance[0], chance.output(f, mixed, TABLE_STREAM))
    with f.count(c.program.players) as seat:
        f.set(c.layout.streams[seat], chance.output(f, mixed, seat.unsigned() + FIRST_SEAT_STREAM))


@routine(1)
def advice(c: Code) -> None:
    """Takes a legal move's id, and gives how much a sensible player likes it."""
    move = c.f.parameters[0]
    for here, decision in flow.decisions(replace(c, counting=False)):
        for action in flow.actions_of(here, decision, move):
            arguments.bind(here, action, move, [action.advice])
            c.f.give(scalars.value(here, action.advice))


@routine()
def advised_move(c: Code) -> None:
    """Gives one of the listed moves with the highest advice, drawn from the mover's stream."""
    f = c.f
    c.restart_work()
    best, ties, tied = f.counter(NONE), f.counter(), f.scratch(c.program.move_count)
    with groups.each_move(c) as move:
        liking = c.call(advice(c.unit), move)
        f.set(ties, I32.select(liking > best, 0, ties))
        f.set(best, I32.select(liking > best, liking, best))
        f.set(tied[ties], move)
        f.add(ties, liking.eq(best))
    f.give(tied[chance.pick(f, c.layout.streams[c.layout.player], ties)])


def choose(c: Code) -> I32:
    """The move that the mover's policy makes."""
    f, layout = c.f, c.layout
    usual_moves.narrow(c)
    player, move = f.keep(layout.player), f.counter()
    with f.either(layout.advised[player]):
        f.set(move, c.call(advised_move(c.unit)))
        f.otherwise()
        f.set(move, groups.nth_move(c, chance.pick(f, layout.streams[player], layout.move_count)))
    return move


@routine(1)
def play_on(c: Code) -> None:
    """Plays a game whose moves are listed, by each seat's policy, and adds to `Layout.choices`.

    It takes the `moves_made` at which to stop. It stops sooner if the game ends, a rule fails or
    `Layout.pause` is set, but always makes one move if it can.
    """
    f, layout = c.f, c.layout
    with f.loop() as loop:
        f.jump(loop.done, layout.status | (layout.moves_made >= f.parameters[0]))
        offered, move = f.counter(layout.move_count), choose(c)
        if pauses := c.program.pauses:
            # A set counts at its first pick, and a decline, which has the last id, not at all.
            uncounted = layout.cells[layout.player + pauses.control.picking[0]].ne(0)
            if any(question.manner == "invite" for question in pauses.questions):
                uncounted |= move.eq(c.program.move_count - 1)
            f.set(offered, I32.select(uncounted, 0, offered))
        flow.make_move(c, move)
        f.add(layout.choices[0], offered.unsigned())
        f.jump(loop.done, layout.fault[0] | layout.pause[0])
