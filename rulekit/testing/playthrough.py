"""A game that the fuzzer has played: what it showed, and the slow checks on a replay of it."""

from collections.abc import Container
from dataclasses import dataclass

from rulekit.errors import RuleError
from rulekit.game import Game
from rulekit.program.machine import Check
from rulekit.saves import SavedGame
from rulekit.testing.budget import effort_to_compile
from rulekit.testing.checks import broken_invariant, leaks, leaks_in_events, lost_cards
from rulekit.testing.findings import Case, Finding, Key
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from rulekit.testing.lost_turns import lapsed
from rulekit.wasm.fuzzer import Lapse, Leg

# The effort of a move, in which its events are worked out, and of one state's checks for leaks.
_MOVE, _NODES_PER_EFFORT, _LEAK_CHECK = 200, 2, 4_000
# Until a game is compiled for stepping, its moves take about so many times as long as the fuzzer's.
_INTERPRETED, _DEAREST_MOVE = 2_000, 30_000


@dataclass(frozen=True, slots=True)
class Playthrough:
    """A `Case` with the ids of its steps, each pick and decline among them."""

    finding: Finding
    game: Game
    seed: int
    ids: tuple[int, ...]
    origin: Game | None = None

    def case(self) -> Case:
        saved = SavedGame(self.game, self.seed, [str(self.game.move(each)) for each in self.ids])
        return Case(self.finding, self.game, self.seed, (*saved.whole_moves(),), None, self.origin)


def finding_in(leg: Leg, game: Game) -> Finding | None:
    match leg.event:
        case RuleError():
            return Finding.from_error(leg.event, game.program)
        case Check():
            return broken_invariant(leg.event)
        case Lapse():
            return lapsed(leg.event, game)
        case _:
            return None


@dataclass(slots=True)
class SlowChecks:
    """Replays games from Python, to look for lost cards and leaks. `effort` is what that took."""

    known: Container[Key]
    for_leaks: bool = True
    effort: int = 0

    def replay(
        self, game: Game, seed: int, ids: tuple[int, ...], *, every: int, played: int, most: int
    ) -> Playthrough | None:
        """Checks one state in `every`, and the last, up to a fault that is not `known`.

        `played` is the effort that the game took the fuzzer. It gives up after the `most` effort.
        """
        until, was_compiled, made = self.effort + most, game.compiled, 0
        move_cost = _MOVE + game.nodes // _NODES_PER_EFFORT
        interpreting = min(_INTERPRETED * played // (len(ids) + 1), _DEAREST_MOVE)
        found: list[Finding] = []
        try:
            state = game.new(seed)
            recall = KnowledgeBounds(state) if self.for_leaks else None
            while True:
                is_last = made == len(ids) or self.effort >= until
                cost = move_cost + (0 if game.compiled else interpreting)
                if is_last or not (made + seed) % every:
                    found = [*lost_cards(state)]
                    # A twin state cannot be built if a card has been lost.
                    if recall and not found:
                        self.effort += _LEAK_CHECK + 4 * cost
                        found += leaks(state, recall)
                    if recall and not (found or is_last):
                        self.effort += cost
                        found += leaks_in_events(state, game.move(ids[made]), recall)
                        # The move that tells too much is part of the failing game.
                        made += any(each.key not in self.known for each in found)
                if is_last or any(each.key not in self.known for each in found):
                    break
                made += 1
                self.effort += cost
                events = state.apply(game.move(ids[made - 1]))
                if recall:
                    recall.follow(events, state)
        except RuleError as error:
            found = [Finding.from_error(error, game.program)]
        if game.compiled and not was_compiled:
            self.effort += effort_to_compile(game)
        new = next((each for each in found if each.key not in self.known), None)
        return Playthrough(new, game, seed, ids[:made]) if new else None
