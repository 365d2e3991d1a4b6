"""The exported function that plays games for `rulekit test`, with the invariants checked."""

from dataclasses import replace
from enum import IntEnum, auto

from rulekit.program.chance import BATCH_STREAM
from rulekit.program.snapshot import Status
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import (
    chance,
    flow,
    play_styles,
    policies,
    scalars,
    turn_watch,
    usual_moves,
)
from rulekit.wasm.generate.context import Code, Unit, routine

LONG_GAME = 2_000
_LONGEST_LOG = 1 << 21
# Room in the log for a move's declines and picks.
_STEPS_PER_MOVE = 256


class Register(IntEnum):
    """The ints that steer `play`. A step is a move, a decline or a pick."""

    # Set by the caller: steps for this call, games still to begin, and where to stop a game.
    ALLOWANCE = 0
    GAMES_LEFT = auto()
    MOST_MOVES = auto()
    MOST_STEPS = auto()
    # The length of the script plus 1, or 0 to play in style.
    SCRIPTED = auto()
    # The game under way, if any.
    UNDER_WAY = auto()
    STEPS = auto()
    SCRIPT_READ = auto()
    # Tallies of the games that ended without a `Stop`, and the bit set of seats that have moved.
    GAMES = auto()
    MOVES = auto()
    MOVERS = auto()


class Stop(IntEnum):
    """Why `play` came back, other than a rule error. `BROKEN + n` is for invariant n.

    From `ENDED` on, the caller must count the game and clear `UNDER_WAY`. `ENDED` is for one that
    was stopped, reached `max_moves` or finished after more than LONG_GAME moves.
    """

    OUT_OF_STEPS = 0
    OUT_OF_GAMES = auto()
    LAPSE = auto()
    ENDED = auto()
    BROKEN = auto()


class Fuzzing:
    """Game i of a series has the seed `batch_seed(series, i)`, and the kind `KINDS[i % 4]`.

    A scripted game has whatever is in `seed`. `log` has the ids of the last game's steps.
    """

    def __init__(self, unit: Unit) -> None:
        memory, program = unit.memory, unit.program
        self.registers = memory.ints(len(Register))
        self.series, self.next_index, self.seed = (memory.words(1) for _ in range(3))
        self.muted = memory.ints(len(program.invariants), 1)
        self.turns = unit.shared(turn_watch.TurnWatch)
        steps = program.ending.max_moves * (_STEPS_PER_MOVE if program.pauses else 1)
        self.log, self.script = (memory.ints(min(steps + 1, _LONGEST_LOG), 2) for _ in range(2))
        unit.export(play=_play(unit, self))


@routine()
def _play(c: Code, fuzzing: Fuzzing) -> None:
    f, layout, registers = c.f, c.layout, fuzzing.registers
    under_way, steps = registers[Register.UNDER_WAY], registers[Register.STEPS]

    def stop(why: Stop | I32, condition: I32) -> None:
        with f.when(condition):
            f.give(why)

    with f.loop() as loop:
        stop(Stop.OUT_OF_GAMES, (under_way | registers[Register.GAMES_LEFT]).is_zero())
        stop(Stop.OUT_OF_STEPS, registers[Register.ALLOWANCE] <= 0)
        f.add(registers[Register.ALLOWANCE], -1)
        with f.when(under_way.is_zero()):
            _begin(c, fuzzing)
        if c.program.invariants:
            broken = c.call(_broken_invariant(c.unit, fuzzing))
            stop(broken, broken)
        with f.when(layout.status):
            _tally(c, fuzzing)
            stop(Stop.ENDED, layout.status.ne(Status.FINISHED) | (layout.moves_made > LONG_GAME))
            f.add(registers[Register.GAMES])
            f.add(registers[Register.MOVES], layout.moves_made)
            f.set(under_way, 0)
            f.jump(loop.again)
        stop(Stop.LAPSE, fuzzing.turns.lapse[0])

        move = f.counter()
        with f.either(registers[Register.SCRIPTED]):
            f.set(move, c.call(_from_the_script(c.unit, fuzzing)))
            f.otherwise()
            f.set(move, c.call(play_styles.choose(c.unit)))
        too_long = layout.moves_made >= registers[Register.MOST_MOVES]
        with f.when(too_long | (steps >= registers[Register.MOST_STEPS]) | (move < 0)):
            _tally(c, fuzzing)
            f.give(Stop.ENDED)
        f.set(fuzzing.log[steps], move)
        f.add(steps)
        f.set(registers[Register.MOVERS], registers[Register.MOVERS] | I32.of(1) << layout.player)
        flow.make_move(c, move)
        with f.when(layout.fault[0]):
            f.give()


def _begin(c: Code, fuzzing: Fuzzing) -> None:
    f, registers, index = c.f, fuzzing.registers, c.f.keep(fuzzing.next_index[0])
    f.add(registers[Register.GAMES_LEFT], -1)
    f.add(fuzzing.next_index[0])
    f.set(registers[Register.UNDER_WAY], 1)
    f.set(registers[Register.STEPS], 0)
    f.set(registers[Register.SCRIPT_READ], 0)
    with f.when(registers[Register.SCRIPTED].is_zero()):
        series = chance.stream_start(f, fuzzing.series[0], BATCH_STREAM)
        f.set(fuzzing.seed[0], chance.output(f, series, index) >> 16)
    policies.seed_streams(c, fuzzing.seed[0])
    play_styles.assign(c, f.keep((index % len(play_styles.KINDS)).narrowed()))
    turn_watch.begin_game(c)
    c.call(flow.start(c.unit))


def _tally(c: Code, fuzzing: Fuzzing) -> None:
    """A lopsided player may well go without a turn, as a defender who always takes does."""
    index = c.f.keep(fuzzing.next_index[0] - 1)
    with c.f.when(index % len(play_styles.KINDS) < play_styles.KINDS.index("lopsided")):
        turn_watch.tally_game(c, index)


@routine()
def _broken_invariant(c: Code, fuzzing: Fuzzing) -> None:
    """Gives `Stop.BROKEN` plus its index, or 0. They need not hold in the middle of a move."""
    c, f = replace(c, counting=False), c.f
    if pauses := c.program.pauses:
        with f.when(c.layout.cells[pauses.control.question] | fuzzing.turns.cut_short):
            f.give()
    for index, invariant in enumerate(c.program.invariants):
        with c.scope(), f.when(fuzzing.muted[index].is_zero()):
            c.restart_work()
            with f.when(scalars.value(c, invariant.condition).is_zero()):
                f.give(Stop.BROKEN + index)


@routine()
def _from_the_script(c: Code, fuzzing: Fuzzing) -> None:
    """Gives the script's next legal move, or -1. It declines an invitation that that ignores."""
    f, registers = c.f, fuzzing.registers
    # A fault in the advice is to show here as it does in advised play.
    usual_moves.narrow(c)
    c.call(policies.advised_move(c.unit))
    if c.program.has_usual:
        c.call(flow.list_now(c.unit))

    def is_legal(move: I32) -> I32:
        below = play_styles.listed_below(c.unit)
        return c.call(below, move + 1) - c.call(below, move)

    read, pauses = registers[Register.SCRIPT_READ], c.program.pauses
    with f.repeat_while(read + 1 < registers[Register.SCRIPTED]):
        move = f.keep(fuzzing.script[read])
        with f.when(is_legal(move)):
            f.add(read)
            f.give(move)
        if pauses and any(question.manner == "invite" for question in pauses.questions):
            decline = I32.of(c.program.move_count - 1)
            with f.when(is_legal(decline)):
                f.give(decline)
        f.add(read)
    f.give(-1)
