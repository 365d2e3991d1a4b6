"""One game, played with the checks running, until it ends or one of them fails."""

from collections import deque
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass

from rulekit.diagnostics import Span
from rulekit.errors import RuleError
from rulekit.game import Game, Move, State
from rulekit.program.chance import Chance
from rulekit.saves import SavedGame
from rulekit.testing.checks import broken_invariants, leaks, lost_cards
from rulekit.testing.findings import Case, Finding
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from rulekit.testing.play_styles import seat_styles

# The next move, or None to stop.
Chooser = Callable[[State], Move | None]


@dataclass(frozen=True, slots=True)
class Watch:
    """What to look for. A `known` fault is not reported again.

    Invariants are checked after every move. One state in `every`, and the last, is checked for
    lost cards and, in the first `leak_moves` moves, for leaks.
    """

    known: Container[tuple[str, Span]]
    every: int
    leak_moves: int

    def finding(self, state: State, recall: KnowledgeBounds | None) -> Finding | None:
        found = list(broken_invariants(state))
        if state.over or not (state.moves_made + state.seed) % self.every:
            found += (lost := list(lost_cards(state)))
            # A twin state cannot be built if a card has been lost.
            if recall and not lost:
                found += leaks(state, recall)
        return next((finding for finding in found if finding.key not in self.known), None)


@dataclass(frozen=True, slots=True)
class Playthrough:
    """`state` is None if a fault stopped the game. `case` is None unless that fault is new.

    `steps` counts declines and picks as well as the `moves`.
    """

    moves: int
    steps: int
    state: State | None
    case: Case | None


def play(
    game: Game, seed: int, choose: Chooser, watch: Watch, counts: list[int] | None = None
) -> Playthrough:
    moves: list[Move] = []
    made = 0
    try:
        state = game.new(seed, counts=counts)
        recall = KnowledgeBounds(state) if watch.leak_moves else None
        while (finding := watch.finding(state, recall)) is None:
            if state.over or (move := choose(state)) is None:
                return Playthrough(made, len(moves), state, None)
            moves.append(move)
            made += 1  # A move that fails counts too.
            events = state.apply(move)
            made = state.moves_made
            if recall and state.moves_made < watch.leak_moves:
                recall.follow(events, state)
            else:
                recall = None
    except RuleError as error:
        finding = Finding.from_error(error, game.program)
    if finding.key in watch.known:
        return Playthrough(made, len(moves), None, None)
    texts = SavedGame(game, seed, [*map(str, moves)]).whole_moves()
    return Playthrough(made, len(moves), None, Case(finding, game, seed, tuple(texts)))


def in_style(kind: str, game: Game, seed: int, limit: int) -> Chooser:
    """Plays up to `limit` moves in a way that `kind` and `seed` decide."""
    chance = Chance.for_seat(seed, 0)
    styles = seat_styles(kind, game.program, chance)

    def choose(state: State) -> Move | None:
        if state.moves_made >= limit or state.player is None:
            return None
        return styles[state.player].choose(state, chance)

    return choose


def following(script: Iterable[str]) -> Chooser:
    """Plays the moves of `script` in order, leaving out those that are not legal.

    It declines an invitation that the script does not answer.
    """
    rest = deque(script)

    def choose(state: State) -> Move | None:
        state.advice(usual=True)  # A fault in it is to show here as it does in advised play.
        legal = {str(move): move for move in state.moves()}
        pauses, question = state.game.program.pauses, state.question
        while rest:
            if rest[0] in legal:
                return legal[rest.popleft()]
            if pauses and pauses.picked and state.why_not(rest[0]) is None:
                return state.game.parse_move(rest.popleft(), state.phase)
            if question and question.manner == "invite" and "decline" in legal:
                return legal["decline"]
            rest.popleft()
        return None

    return choose
