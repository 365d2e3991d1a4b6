"""Code for who sits out and whose turn comes next."""

from dataclasses import replace

from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import scalars, turn_watch, witness
from rulekit.wasm.generate.context import Code, routine

_INLINE_SIZE = 40


def neighbour(c: Code, seat: I32) -> I32:
    """The seat after this one in the direction of play, whether or not it sits out."""
    players = c.program.players
    moved = seat + c.layout.direction
    if players.bit_count() == 1:
        return moved & players - 1
    moved = c.f.keep(moved)
    return I32.select(moved < 0, players - 1, I32.select(moved.eq(players), 0, moved))


def sits_out(c: Code, seat: I32) -> I32:
    if c.phase is None:
        result = c.f.counter()
        for phase in c.f.switch(c.layout.phase, len(c.program.phases)):
            c.f.set(result, sits_out(replace(c, phase=phase), seat))
        return result
    rule = c.program.phases[c.phase].sits_out
    if rule is None:
        return I32.of(0)
    if c.facts(rule.value).size > _INLINE_SIZE:
        return c.call(_sits_out(c.unit, c.phase, c.quiet, c.counting), seat)
    c.scalars[rule.slot] = c.f.keep(seat)
    return scalars.kept(c, rule.value)


@routine(1)
def _sits_out(c: Code, phase: int, quiet: bool, counting: bool) -> None:
    rule = c.program.phases[phase].sits_out
    assert rule
    c.scalars[rule.slot] = c.f.parameters[0]
    c.f.give(scalars.value(replace(c, quiet=quiet, counting=counting), rule.value))


def _all_are_in(c: Code) -> bool:
    phases = c.program.phases
    return not any(p.sits_out for p in (phases if c.phase is None else [phases[c.phase]]))


def next_in(c: Code, seat: I32) -> I32:
    """The first seat after `seat` that is in, or `seat` itself if there is none."""
    if _all_are_in(c):
        return neighbour(c, seat)
    f = c.f
    asked = f.variable(seat)
    with f.loop() as loop:
        f.set(asked, neighbour(c, asked))
        f.jump(loop.done, sits_out(c, asked).is_zero() | asked.eq(seat))
    return asked


def pass_turn(c: Code, given: I32, skips: I32) -> None:
    """Moves the turn to seat `given` - 1 or, if `given` is 0, on by one seat and the skips."""
    assert c.phase is not None
    f, player, players = c.f, c.layout.player, c.program.players
    given, skips = f.keep(given), f.keep(skips)
    if _all_are_in(c):
        if skips.constant == 0:
            onward = neighbour(c, player)
        else:
            onward = (player + (skips % players + 1) * c.layout.direction + players) % players
        turn_watch.place(c, I32.select(given, given - 1, onward), given, I32.of(0))
        witness.turn_began(c)
        return
    out = f.counter()
    with f.count(players) as seat:
        f.set(out, out | sits_out(c, seat) << seat)
    c.fail(c.program.phases[c.phase].deserted, out.eq((1 << players) - 1))
    seat = f.counter(I32.select(given, given - 1, neighbour(c, player)))
    to_pass = f.counter(I32.select(given, 0, skips))
    with f.loop() as loop:
        f.set(to_pass, to_pass - (~(out >> seat) & 1))
        f.jump(loop.done, to_pass < 0)
        f.set(seat, neighbour(c, seat))
    turn_watch.place(c, seat, given, out)
    witness.turn_began(c)
