"""Deals two games the same cards, also where their decks or their deals differ."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from rulekit.game import Game, State
from rulekit.interpreter.flow import Referee
from rulekit.program.chance import Chance, shuffle
from rulekit.program.recursion import room_to_recurse
from rulekit.program.steps import Gather
from rulekit.program.traverse import descendants

# A face's text, and which copy of it. It means the same card in both decks.
Card = tuple[str, int]


class MatchedDeals:
    """Each zone gets the same cards in both games, as far as its size and the decks allow.

    With `level`, the cards that only one deck has lie under the stock, and a zone to which the
    games deal different counts gets the smaller in both. The rules may never deal like that.
    """

    def __init__(self, first: Game, second: Game, level: bool = False) -> None:
        self._sides = one, other = _Side(first), _Side(second)
        self._level = level
        self._shared = [card for card in one.cards if card in other.cards]
        self._odd = sorted(one.cards.keys() ^ other.cards.keys())
        # Whether one seed gives both games the same deal anyway.
        self.by_seed = (list(one.cards), one.dealt) == (list(other.cards), other.dealt)
        counts = [{name: len(cards) for name, cards in side.dealt.items()} for side in self._sides]
        self._counts = {
            name: (min if level else max)(each[name] for each in counts if name in each)
            for name in counts[0] | counts[1]
        }

    def deal(self, side: int, seed: int) -> State:
        """A state that its `position()` and `seed` give again. Raises RuleError."""
        pack = self._shared + ([] if self._level else self._odd)
        shuffle(pack, Chance(seed).pick)
        cards = iter(pack)
        plan = {name: [*islice(cards, count)] for name, count in self._counts.items()}
        return self._sides[side].start(seed, plan, [*cards], self._level)

    def is_level(self, side: int, starts: tuple[State, State], now: State) -> bool:
        """Whether nothing was shuffled, and no card was drawn that the other stock lacked."""
        own, other = self._sides[side], self._sides[1 - side]
        then, state = starts[side].snapshot(), now.snapshot()
        theirs = set(starts[1 - side].snapshot().zones[other.source])
        common = {own.cards.get(card) for card, number in other.cards.items() if number in theirs}
        spare = set(then.zones[own.source]) - common
        return state.chance == then.chance and spare <= set(state.zones[own.source])


class _Side:
    def __init__(self, game: Game) -> None:
        self.game, program = game, game.program
        self.source = next(n.zone for n in descendants(*program.deal) if isinstance(n, Gather))
        self.names = game.tables.labels.zones.names
        copies: Counter[str] = Counter()
        self.cards: dict[Card, int] = {}
        for number, text in enumerate(game.tables.labels.cards):
            self.cards[text, copies[text]] = number
            copies[text] += 1
        referee = Referee(game.tables, game.interpreter.undealt(0))
        referee.deal()
        self.dealt = {
            self.names[zone]: cards
            for zone, cards in enumerate(referee.state.zones)
            if cards and zone != self.source
        }

    @room_to_recurse()
    def start(
        self, seed: int, plan: Mapping[str, list[Card]], stock: list[Card], level: bool
    ) -> State:
        side, state = self, self.game.interpreter.undealt(seed)
        chance = state.chance

        class Stacking(Referee):
            def deal(self) -> None:
                with self.recorder.dealing():
                    self.run(self.program.deal)
                    state.zones = side._stacked(state.zones, plan, stock, level)

        Stacking(self.game.tables, state).start()
        state.chance = chance
        return self.game.resume(state, seed)

    def _stacked(
        self, dealt: list[list[int]], plan: Mapping[str, list[Card]], stock: list[Card], level: bool
    ) -> list[list[int]]:
        def own(cards: list[Card]) -> list[int]:
            return [self.cards[card] for card in cards if card in self.cards]

        zones = [own(plan.get(n, []))[: len(had)] for n, had in zip(self.names, dealt, strict=True)]
        zones[self.source] = own(stock)
        placed = {card for cards in zones for card in cards}
        rest = zones[self.source] + [c for cards in dealt for c in cards if c not in placed]
        for zone, cards in enumerate(zones):
            while zone != self.source and not level and len(cards) < len(dealt[zone]):
                cards.append(rest.pop())
        zones[self.source] = rest[::-1]
        kinds = zip(zones, self.game.program.zones, strict=True)
        return [sorted(cards) if zone.family.sorted else cards for cards, zone in kinds]
