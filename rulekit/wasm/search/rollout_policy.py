"""Code for the rollout policy: epsilon-greedy on the advice, up to the end of the deal."""

from rulekit.program.expr import Charge
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import chance, flow, groups, policies, usual_moves
from rulekit.wasm.generate.context import Code, Unit, routine

EPSILON_SCALE = 1_024


def deal_is_over(c: Code) -> I32:
    return c.layout.status | c.layout.dealt


def on_turn(c: Code) -> I32:
    """The seat whose turn it is. Answering a question does not change that."""
    if not (pauses := c.program.pauses):
        return c.layout.player
    cells, control = c.layout.cells, pauses.control
    return I32.select(cells[control.question], cells[control.mover], c.layout.player)


class RolloutPolicy:
    """`epsilon` moves in EPSILON_SCALE are made at random, and the rest by advice."""

    def __init__(self, unit: Unit) -> None:
        self.epsilon = unit.memory.ints(1)
        # A deterministic measure of the time that play has taken.
        self.effort = unit.memory.words(1)


@routine(1)
def make_move(c: Code) -> None:
    """Takes a legal move's id. The caller must look at `Layout.fault`."""
    flow.make_move(c, c.f.parameters[0])


@routine(2)
def play_stretch(c: Code, policy: RolloutPolicy) -> None:
    """Plays until the turn has changed hands so many times, or for at most so many moves.

    It stops sooner if the deal is over or `Layout.fault` is set.
    """
    f, layout = c.f, c.layout
    turns, stop = f.counter(f.parameters[0]), f.keep(layout.moves_made + f.parameters[1])
    with f.loop() as loop:
        f.jump(loop.done, layout.fault[0] | deal_is_over(c))
        enough = turns <= 0
        if pauses := c.program.pauses:
            # Half a move is a poor thing to judge by.
            enough &= layout.cells[pauses.control.question].is_zero()
        f.jump(loop.done, enough | (layout.moves_made >= stop))
        mover = f.keep(on_turn(c))
        usual_moves.narrow(c)
        f.add(policy.effort[0], layout.move_count.unsigned())
        f.call(make_move(c.unit).function, _choose(c, policy, f.keep(layout.player)))
        if c.unit.has(Charge):
            f.add(policy.effort[0], layout.work >> 4)
        f.add(turns, -on_turn(c).ne(mover))


def _choose(c: Code, policy: RolloutPolicy, mover: I32) -> I32:
    f, layout = c.f, c.layout
    move, stream = f.counter(), layout.streams[mover]
    explores = chance.pick_of_several(f, stream, I32.of(EPSILON_SCALE)) < policy.epsilon[0]
    with f.either(explores | layout.move_count.eq(1)):
        f.set(move, groups.nth_move(c, chance.pick(f, stream, layout.move_count)))
        f.otherwise()
        f.set(move, c.call(policies.advised_move(c.unit)))
    return move
