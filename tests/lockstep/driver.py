"""Plays a game in rulekit and in OpenSpiel at once, and stops at the first difference."""

import random
from collections import deque
from collections.abc import Sequence

from tests.lockstep.pairings import Choice, Pairing


class Mismatch(AssertionError):
    pass


def play_in_lockstep(pairing: Pairing, seed: int) -> int:
    """Plays one whole game and returns how many decisions were compared.

    rulekit deals, and OpenSpiel's chance nodes are given the same cards. OpenSpiel knows only
    single deals, so each deal of a match is a new game of its own there.
    """
    return _Table(pairing, seed).play()


class _Table:
    def __init__(self, pairing: Pairing, seed: int) -> None:
        self.pairing = pairing
        self.seed = seed
        self.ours = pairing.game.new(seed)
        self.cells = [cell.name for cell in pairing.game.program.cells]
        self.moves: list[str] = []
        self.random = random.Random(seed)
        self.care = pairing.care(self.random)

    def play(self) -> int:
        totals = [0] * self.pairing.game.players
        deal = 0
        while not self.ours.over:
            theirs = self.pairing.new_state(deal)
            self.give(theirs, self.pairing.deal(deal, self.ours.position()["zones"]))
            self.pairing.begin(theirs, deal, totals)
            while not theirs.is_terminal():
                self.agree("deals played", self.deals_played(), deal)
                self.decide(theirs)
            deal += 1
            self.agree("deals played", self.deals_played(), deal)
            points = self.pairing.points(theirs.returns())
            totals = [total + more for total, more in zip(totals, points, strict=True)]
            self.agree("scores", list(self.ours.scores), totals)
        self.agree("finished", self.ours.finished, True)
        return len(self.moves)

    def deals_played(self) -> int:
        if "deals" not in self.cells:
            return int(self.ours.over)
        return self.ours.snapshot().cells[self.cells.index("deals")]

    def decide(self, theirs) -> None:
        self.agree("player", self.ours.player, theirs.current_player())
        choices = self.pairing.choices(self.ours)
        ours = sorted(choice.actions for choice in choices)
        self.agree("legal moves", ours, sorted(self.pairing.their_choices(theirs)))
        choice = self.choose(choices)
        self.moves.append(str(choice.move))
        events = self.ours.apply(choice.move)
        for action in choice.actions:
            theirs.apply_action(action)
        self.give(theirs, self.pairing.turned_up(events))
        for fact in self.pairing.facts(self.ours, theirs):
            self.agree(*fact)

    def choose(self, choices: list[Choice]) -> Choice:
        if self.random.random() >= self.care[self.ours.player]:
            return self.random.choice(choices)
        best = max(choice.advice for choice in choices)
        return self.random.choice([choice for choice in choices if choice.advice == best])

    def give(self, theirs, outcomes: Sequence[int]) -> None:
        waiting = deque(outcomes)
        while waiting and theirs.is_chance_node():
            self.agree("card is in the stock", True, waiting[0] in theirs.legal_actions())
            theirs.apply_action(waiting.popleft())
        self.agree("cards left to give", list(waiting), [])

    def agree(self, what: str, ours: object, theirs: object) -> None:
        if ours != theirs:
            raise Mismatch(
                f"{self.pairing}, seed {self.seed}: {what}: rulekit has {ours}, "
                f"OpenSpiel has {theirs}, after {', '.join(self.moves) or 'the deal'}"
            )
