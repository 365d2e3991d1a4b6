"""Code that watches how the turn passes, for skips and kept turns that lapse and for idle seats.

Turn flow calls the hooks here. In a module that is not for fuzzing they add no code.
"""

from typing import Literal, NamedTuple

from rulekit.diagnostics import Span
from rulekit.program import steps
from rulekit.program.traverse import descendants, roots
from rulekit.wasm.assembly import I32, I64
from rulekit.wasm.generate.context import Code, Unit, routine

# A game counts as long in a phase once that has had this many turns for each seat.
_ROUNDS_OF_A_LONG_GAME = 3

Kind = Literal["skip", "keep turn", "give turn", "first", "phase"]
_KINDS: dict[type, Kind] = {
    steps.Skip: "skip",
    steps.KeepTurn: "keep turn",
    steps.GiveTurn: "give turn",
}


class Cause(NamedTuple):
    """What bears on the turn: the step at a span, or a phase's `first` or entry, by its number."""

    kind: Kind
    place: Span | int


class TurnWatch:
    """The memory of the hooks. A cause is held as its index in `causes` plus 1, and 0 is none.

    `lapse` has a step that has come to nothing, and why. Steps that are `muted` are never put
    there. The tallies are by phase, then by seat or by cause:

    - `passes`: 1 if a turn has ever ended without ending the phase.
    - `placed`: how often each cause, or none, decided who got the turn.
    - `long_games`, and `idle`: those of them in which the seat neither had a turn nor sat out.
    - `witnesses`: the index of the last such game.
    """

    def __init__(self, unit: Unit) -> None:
        memory, program = unit.memory, unit.program
        written: dict[Span, Cause] = {}
        for node in descendants(*roots(program)):
            # A `keep turn` in an answer becomes two steps, of which `KeepTurn` is the first.
            if isinstance(node, steps.Skip | steps.KeepTurn | steps.GiveTurn):
                written.setdefault(node.span, Cause(_KINDS[type(node)], node.span))
        phases = len(program.phases)
        self.numbers = {span: number for number, span in enumerate(written, 1)}
        self.firsts, self.entries = len(written) + 1, len(written) + phases + 1
        self.causes = [*written.values(), *(Cause("first", n) for n in range(phases))]
        self.causes += [Cause("phase", n) for n in range(phases)]
        self.muted = memory.ints(len(written) + 1, 1)
        self.lapse = memory.ints(2)

        # What has been announced since the turn was last placed. Skips are `dropped` by a phase.
        self.notes = memory.ints(8)
        (self.skip, self.skips, self.dropped_skip, self.dropped_skips, self.dropped_by,
         self.keep, self.keeper, self.decider) = (self.notes[n] for n in range(8))  # fmt: skip
        # For the game under way: by phase, its turns and the seats that are accounted for.
        self.game = memory.ints(2 * phases + 1)
        self.turns, self.served = self.game, self.game.after(phases)
        # Whether `max_moves` has cut a paused move short.
        self.cut_short = self.game[2 * phases]

        self.passes, self.long_games = memory.words(phases), memory.words(phases)
        self.placed = memory.words(phases * self.entries)
        self.idle = memory.words(phases * program.players)
        self.witnesses = memory.words(phases * program.players)


def _watch(c: Code) -> TurnWatch | None:
    return c.unit.shared(TurnWatch) if c.unit.wanted.fuzzing else None


def skipping(c: Code, step: steps.Skip, count: I32) -> I32:
    """Gives `count` back."""
    if watch := _watch(c):
        f, count, number = c.f, c.f.keep(count), watch.numbers[step.span]
        with f.when(count):
            f.add(watch.skips, count)
            f.set(watch.skip, I32.select(watch.muted[number], watch.skip, number))
            f.set(watch.decider, I32.select(watch.decider, watch.decider, number))
    return count


def claimed(c: Code, step: steps.KeepTurn | steps.GiveTurn) -> None:
    if watch := _watch(c):
        f, number = c.f, watch.numbers[step.span]
        with f.when(c.layout.given.is_zero() if isinstance(step, steps.KeepTurn) else I32.of(1)):
            f.set(watch.decider, number)
        if watch.causes[number - 1].kind == "keep turn":
            f.set(watch.keep, I32.select(watch.muted[number], 0, number))
            f.set(watch.keeper, c.layout.player)


def going_to_first(c: Code) -> None:
    if watch := _watch(c):
        c.f.set(watch.decider, c.layout.phase + watch.firsts)


def entering(c: Code) -> None:
    if watch := _watch(c):
        f = c.f
        with f.when(watch.skip):
            f.set(watch.dropped_skip, watch.skip)
            f.set(watch.dropped_by, c.layout.phase + watch.entries)
        f.add(watch.dropped_skips, watch.skips)
        f.set(watch.skip, 0)
        f.set(watch.skips, 0)


def dealt(c: Code) -> None:
    """A new deal, like the end of the game, leaves nothing owing."""
    if watch := _watch(c):
        for note in (watch.skip, watch.skips, watch.dropped_skip, watch.dropped_skips, watch.keep):
            c.f.set(note, 0)
        c.f.clear(watch.lapse)


def abandoned(c: Code) -> None:
    if watch := _watch(c):
        c.f.set(watch.cut_short, 1)


def staying(c: Code, kept: I32) -> None:
    """A move has ended, and the phase goes on."""
    if watch := _watch(c):
        with c.f.either(kept):
            c.call(_settle(c.unit), c.layout.player, 1, 0)
            c.f.otherwise()
            c.f.set(watch.passes[c.layout.phase], 1)


def place(c: Code, seat: I32, given: I32, out: I32) -> None:
    """Makes it the turn of `seat`, in any module. `out` is the bit set of those who sit out."""
    if watch := _watch(c):
        f, seat, phase = c.f, c.f.keep(seat), c.phase
        assert phase is not None
        f.add(watch.turns[phase])
        f.set(watch.served[phase], watch.served[phase] | out | I32.of(1) << seat)
        f.add(watch.placed.after(phase * watch.entries)[watch.decider])
        with f.when(watch.decider):
            c.call(_settle(c.unit), seat, given, out)
    c.f.set(c.layout.player, seat)


@routine(3)
def _settle(c: Code) -> None:
    """Takes the seat that is to play, whether skips had no say in that, and who sits out.

    Nothing has lapsed if the turn goes where it was announced to go, by whatever way.
    """
    f, watch, players = c.f, c.unit.shared(TurnWatch), c.program.players
    seat, overruled, out = f.parameters

    def note(step: I32, cause: I32) -> None:
        with f.when(step):
            f.set(watch.lapse[0], step)
            f.set(watch.lapse[1], cause)

    # A keeper who now sits out gives the turn up, as the language says.
    plays_on = (out >> watch.keeper & 1).is_zero() & watch.decider.ne(watch.keep)
    with f.when(plays_on & watch.keeper.ne(seat)):
        note(watch.keep, watch.decider)
    with f.when(watch.skips | watch.dropped_skips):
        playing = I32.of(players) - out.count_ones()
        to_pass = f.counter((watch.skips + watch.dropped_skips) % playing)
        due = f.counter(c.layout.player)
        with f.repeat_while(to_pass >= 0):
            f.set(due, (due + c.layout.direction + players) % players)
            f.set(to_pass, to_pass - (~(out >> due) & 1))
        with f.when(due.ne(seat)):
            note(I32.select(overruled, watch.skip, 0), watch.decider)
            note(watch.dropped_skip, watch.dropped_by)
    f.clear(watch.notes)


def begin_game(c: Code) -> None:
    watch = c.unit.shared(TurnWatch)
    c.f.clear(watch.notes)
    c.f.clear(watch.game)


def tally_game(c: Code, index: I64) -> None:
    f, watch, players = c.f, c.unit.shared(TurnWatch), c.program.players
    with (
        f.count(len(c.program.phases)) as phase,
        f.when(watch.turns[phase] >= _ROUNDS_OF_A_LONG_GAME * players),
    ):
        f.add(watch.long_games[phase])
        with f.count(players) as seat, f.when((watch.served[phase] >> seat & 1).is_zero()):
            f.add(watch.idle[phase * players + seat])
            f.set(watch.witnesses[phase * players + seat], index)
