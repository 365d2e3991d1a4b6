"""Plays one game on both engines, and compares everything after every move."""

from dataclasses import fields

from rulekit.diagnostics import Diagnostic
from rulekit.errors import RuleError
from rulekit.program.chance import Chance
from rulekit.wasm import GameFailed, Machine


def outcome(act, *arguments):
    """What a call gives, or the located error that it raises."""
    try:
        return act(*arguments)
    except RuleError as error:
        return error.diagnostic


def failure(act, *arguments):
    try:
        act(*arguments)
    except RuleError as error:
        return error.diagnostic
    return None


def same(what, wasm, python, where):
    assert wasm == python, f"{where}: {what} is {wasm} on wasm, but {python} in Python"


def assert_same_state(state, machine, counts, where):
    ours, theirs = machine.snapshot(), state.snapshot()
    if ours != theirs:
        for zone, *cards in zip(machine.program.zones, ours.zones, theirs.zones, strict=True):
            same(zone.name, *cards, where)
        for field in fields(ours):
            same(field.name, getattr(ours, field.name), getattr(theirs, field.name), where)
    same("moves", machine.moves(), [move.id for move in state.moves()], where)
    same("advice", outcome(machine.advice), outcome(state.advice), where)
    same("scores", outcome(machine.scores), outcome(lambda: state.scores), where)
    same("winners", machine.winners(), state.winners, where)
    if machine.counting:
        same("the count of rules", machine.fired(), counts, where)


def begin(game, machine, seed):
    """The Python engine's state, any error, and the list in which it counts rules.

    A state that counts rules runs the program as written. Otherwise both engines use the
    optimiser, and could share its mistakes.
    """
    counts = [0] * len(game.program.rules) if machine.counting or seed % 8 == 0 else None
    state = outcome(lambda: game.new(seed, counts=counts))
    error = state if isinstance(state, Diagnostic) else None
    same("the error", failure(machine.new, seed), error, f"seed {seed}, at the start")
    return state, error, counts


def pick_move(state, policy, chance):
    moves = state.moves()
    if policy == "advised":
        advice = state.advice()
        best = max(advice)
        moves = [move for move, liking in zip(moves, advice, strict=True) if liking == best]
    return moves[chance.pick(len(moves))]


def play_both(game, machine: Machine, seed, policies, longest=None):
    """Steps through a game, then has a batch play it. Returns how many moves were compared.

    A game of more than `longest` moves is left there.
    """
    state, error, counts = begin(game, machine, seed)
    streams = [Chance.for_seat(seed, seat) for seat in range(game.players)]
    made = choices = 0
    while not error:
        where = f"seed {seed}, after {made} moves"
        assert_same_state(state, machine, counts, where)
        if state.over:
            break
        if made == longest:
            return made
        move = outcome(pick_move, state, policies[state.player], streams[state.player])
        if isinstance(move, Diagnostic):
            error = move
            break
        choices += len(state.moves())
        error = failure(state.apply, move)
        same("the error", failure(machine.apply, move.id), error, f"{where}, {move}")
        made += 1
    try:
        batch = machine.play_seeds([seed], policies)
    except GameFailed as failed:
        assert (failed.diagnostic, failed.index, failed.seed) == (error, 0, seed)
        return made
    assert not error, f"seed {seed}: the batch met no error"
    assert (batch.moves[0], batch.choices[0], batch.finished[0]) == (made, choices, state.finished)
    assert batch.scores.tolist() == state.scores
    assert batch.winners[0] == sum(1 << seat for seat in state.winners)
    assert not game.program.ending.payoff or batch.payoffs.tolist() == state.payoffs
    assert not machine.counting or batch.fired.tolist() == counts
    return made


def policies_for(game, seed):
    return ["advised" if seed >> 1 + seat % 2 & 1 else "random" for seat in range(game.players)]


def play_many(game, machine, moves, first_seed=0, longest=None):
    """Compares games until there have been so many moves. The policies vary by seed."""
    seed, made = first_seed, 0
    while made < moves:
        made += max(1, play_both(game, machine, seed, policies_for(game, seed), longest))
        seed += 1
    return made


def try_every_move(game, machine, seed, depth):
    """Walks at random, comparing the result of every legal move. Returns how many were tried."""
    state, error, counts = begin(game, machine, seed)
    if error:
        return 0
    assert_same_state(state, machine, counts, f"seed {seed}, at the start")
    chance, tried = Chance(seed), 0
    for _ in range(depth):
        moves, before, successors = state.moves(), state.snapshot(), []
        for move in (
            moves if len(moves) < 40 else [moves[chance.pick(len(moves))] for _ in range(40)]
        ):
            after, where = state.copy(), f"seed {seed}, {move} after {before.moves_made} moves"
            machine.restore(before)
            if counts is not None:
                after.count_rules(counts := machine.fired())
            error = failure(after.apply, move)
            same("the error", failure(machine.apply, move.id), error, where)
            assert_same_state(after, machine, counts, where)
            successors += [] if error or after.over else [after]
            tried += 1
        if not successors:
            break
        state = successors[chance.pick(len(successors))]
    return tried
