"""Plays one game on both engines, and compares everything after every move."""

from dataclasses import fields
from functools import partial

from rulekit.adapters.encoding import Encoder
from rulekit.diagnostics import Diagnostic
from rulekit.errors import RuleError
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.flow import Referee
from rulekit.interpreter.legal_moves import legal_moves
from rulekit.interpreter.views import view_block
from rulekit.program.chance import Chance
from rulekit.wasm import GameFailed, Machine
from tests.support.tensors import expected_tensor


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
    assert wasm == python, f"{where}: {what} is {wasm} on wasm, but {python} in the interpreter"


def engines(game):
    return game.on_engine("wasm"), game.on_engine("python")


class Pair:
    """One game on both engines. `error` is what both raised at its start, if anything."""

    def __init__(self, games, seed, position=None, counting=False):
        self.game, self.seed = games[0], seed
        self.counts = [[0] * len(self.game.program.rules) if counting else None for _ in games]
        self.states = [
            outcome(lambda game=game, counts=counts: game.new(seed, position, counts=counts))
            for game, counts in zip(games, self.counts, strict=True)
        ]
        errors = [each if isinstance(each, Diagnostic) else None for each in self.states]
        same("the error", *errors, f"seed {seed}, at the start")
        self.error, self.state = errors[0], self.states[0]

    def copy(self):
        twin = object.__new__(Pair)
        twin.game, twin.seed, twin.error = self.game, self.seed, None
        twin.states = [state.copy() for state in self.states]
        twin.state, twin.counts = twin.states[0], [each and each[:] for each in self.counts]
        for state, counts in zip(twin.states, twin.counts, strict=True):
            state.count_rules(counts)
        return twin

    @property
    def where(self):
        return f"seed {self.seed}, after {self.state.moves_made} moves"

    def apply(self, move, chance=None, seat=None):
        """The error that both raise, if any."""
        errors = [failure(partial(state.apply, seat=seat), move, chance) for state in self.states]
        same("the error", *errors, f"{self.where}, {move}")
        return errors[0]

    def compare(self):
        ours, theirs = (state.snapshot() for state in self.states)
        for field in fields(ours):
            same(field.name, getattr(ours, field.name), getattr(theirs, field.name), self.where)
        same("the count of rules", *self.counts, self.where)
        # The snapshots have what every seat knows. Views are compared for the seats in rotation.
        seats = [ours.moves_made % self.game.players, ours.player]
        for what, ask in {
            "moves": lambda state: state.moves(),
            "usual moves": lambda state: state.usual_moves(),
            "advice": lambda state: state.advice(usual=True),
            "scores": lambda state: state.scores,
            "invariants": lambda state: [*map(state.holds, self.game.program.invariants)],
            "views": lambda state: [state.view(seat) for seat in seats],
        }.items():
            same(what, *(outcome(ask, state) for state in self.states), self.where)
        view, encoder = self.state.view(seats[0]), Encoder(self.game)
        assert (encoder.encode(view) == expected_tensor(encoder, view)).all(), self.where
        if not isinstance(sample := outcome(view.stand_in, ours.moves_made), Diagnostic):
            assert sample.snapshot().fits(self.game.program), self.where
            referee = Referee(self.game.tables, sample.snapshot())
            referee.reopen()
            interpreted = view_block(self.game.tables, referee.state, view.seat)
            same("a sample's view", view.block, interpreted, self.where)


def pick_move(state, policy, chance):
    moves = state.usual_moves()
    if policy == "advised":
        advice = state.advice(usual=True)
        best = max(advice)
        moves = [move for move, liking in zip(moves, advice, strict=True) if liking == best]
    return moves[chance.pick(len(moves))]


def play_both(game, seed, policies, longest=None, counting=False):
    """Steps through a game, then has a batch play it. Returns how many moves were compared.

    A game of more than `longest` moves is left there.
    """
    pair = Pair(engines(game), seed, counting=counting)
    state, error = pair.state, pair.error
    streams = [Chance.for_seat(seed, seat) for seat in range(game.players)]
    made = choices = 0
    while not error:
        pair.compare()
        if state.over:
            break
        if made == longest:
            return made
        move = outcome(pick_move, state, policies[state.player], streams[state.player])
        if isinstance(move, Diagnostic):
            error = move
            break
        if not (
            game.program.pauses and (str(move) == "decline" or state.view(state.player).picked)
        ):
            choices += len(state.moves())
        error = pair.apply(move)
        made += 1
    try:
        batch = Machine(game.program, counting).play_seeds([seed], policies)
    except GameFailed as failed:
        assert (failed.diagnostic, failed.index, failed.seed) == (error, 0, seed)
        return made
    assert not error, f"seed {seed}: the batch met no error"
    assert (batch.moves[0], batch.choices[0], batch.finished[0]) == (
        state.moves_made,
        choices,
        state.finished,
    )
    assert batch.scores.tolist() == state.scores
    assert batch.winners[0] == sum(1 << seat for seat in state.winners)
    assert not game.program.ending.payoff or batch.payoffs.tolist() == state.payoffs
    assert not counting or batch.fired.tolist() == pair.counts[1]
    return made


def policies_for(game, seed):
    return ["advised" if seed >> 1 + seat % 2 & 1 else "random" for seat in range(game.players)]


def play_many(game, moves, first_seed=0, longest=None, counting=False):
    """Compares games until there have been so many moves. The policies vary by seed."""
    seed, made = first_seed, 0
    while made < moves:
        made += max(1, play_both(game, seed, policies_for(game, seed), longest, counting))
        seed += 1
    return made


def try_every_move(game, seed, depth, counting=False, most=40):
    """Walks at random, comparing the result of every legal move. Returns how many were tried."""
    pair = Pair(engines(game), seed, counting=counting)
    if pair.error:
        return 0
    pair.compare()
    chance, tried = Chance(seed), 0
    for _ in range(depth):
        moves, successors = pair.state.moves(), []
        if len(moves) >= most:
            moves = [moves[chance.pick(len(moves))] for _ in range(most)]
        for move in moves:
            after = pair.copy()
            error = after.apply(move)
            after.compare()
            successors += [] if error or after.state.over else [after]
            tried += 1
        if not successors:
            break
        pair = successors[chance.pick(len(successors))]
    return tried


def follow_many(game, moves, first_seed=0):
    """Has the interpreter follow whole games of the compiled engine, without packing its state.

    It compares the moves and one view after every move, and the whole state now and then. Returns
    how many moves there were.
    """
    compiled, interpreter, tables = game.on_engine("wasm"), game.interpreter, game.tables
    seed, made = first_seed, 0
    while made < moves:
        state, policies = compiled.new(seed), policies_for(game, seed)
        streams = [Chance.for_seat(seed, seat) for seat in range(game.players)]
        theirs = interpreter.run(seed, None).state
        while not state.over:
            number = theirs.moves_made
            where = f"seed {seed}, after {number} moves"
            listed = legal_moves(Evaluator.of(game.program, theirs))
            same("the moves", [move.id for move in state.moves()], listed, where)
            seat = number // 2 % game.players if number % 2 else theirs.player
            same("a view", state.view(seat).block, view_block(tables, theirs, seat), where)
            move = pick_move(state, policies[state.player], streams[state.player])
            state.apply(move)
            Referee(tables, theirs).play(move.id)
            if state.over or not number % 50:
                same("the state", state.snapshot(), theirs, where)
        made += max(1, state.moves_made)
        seed += 1
    return made
