"""Handing out the deck's cards by face."""

from rulekit.program.board import Deck


class CardPool:
    def __init__(self, deck: Deck) -> None:
        self._left: list[list[int]] = [[] for _ in deck.faces]
        for card in reversed(range(len(deck.cards))):
            self._left[deck.cards[card]].append(card)

    def has(self, face: int) -> bool:
        return bool(self._left[face])

    def take(self, face: int) -> int:
        return self._left[face].pop()

    def rest(self) -> list[int]:
        """The cards that have not been taken, ascending."""
        return [card for cards in self._left for card in reversed(cards)]
