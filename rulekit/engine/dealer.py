"""The steps that move cards, in their general form. Lean code has short cuts for common cases.

Zones are given by their index in the data. A recorder, if the data has one, hears of each change.
"""

from collections.abc import Callable, Sequence

from rulekit.engine.layout import RECORDER, ZONES, Data, bit_set, members
from rulekit.engine.randomness import shuffled
from rulekit.program import Program
from rulekit.program.expr import Fault


class Dealer:
    def __init__(self, program: Program) -> None:
        self._zones = range(ZONES, ZONES + len(program.zones))
        self._empty = [0 if zone.family.sorted else () for zone in program.zones]
        self._deck = tuple(range(len(program.deck.cards)))
        self.restocks: dict[int, Callable[[Data], Sequence[int]]] = {}

    def locate(self, data: Data, card: int, likely: int = ZONES) -> int:
        """The zone that holds `card`. The search starts at `likely`."""
        for zones in (range(likely, self._zones.stop), range(ZONES, likely)):
            for at in zones:
                held = data[at]
                if held and (card in held if type(held) is tuple else held >> card & 1):
                    return at
        raise AssertionError("every card is in some zone")

    def lift(self, data: Data, card: int, likely: int = ZONES) -> int:
        """Takes a card out of its zone, and gives the zone."""
        at = self.locate(data, card, likely)
        held = data[at]
        if type(held) is tuple:
            place = held.index(card)
            data[at] = held[:place] + held[place + 1 :]
        else:
            data[at] = held ^ 1 << card
        return at

    def move(self, data: Data, cards: Sequence[int], target: int, under: bool = False) -> None:
        if not cards:
            return
        if len(cards) > 1 and len(set(cards)) < len(cards):
            # A card that is listed twice ends up where it is put last.
            cards = [*dict.fromkeys(cards)] if under else [*dict.fromkeys(cards[::-1])][::-1]
        recorder = data[RECORDER]
        before = data[:] if recorder else data
        likely = self.locate(data, cards[0])
        if data[likely] == cards:
            data[likely], sources = (), [likely] * len(cards)
        else:
            sources = []
            for card in cards:
                likely = self.lift(data, card, likely)
                sources.append(likely)
        _put(data, tuple(cards), target, under)
        if recorder:
            recorder.moved(before, data, cards, sources, target, under)

    def draw(self, data: Data, count: int, source: int, target: int) -> None:
        while count > 0 and source != target:
            if not data[source] and source in self.restocks:
                if not (stock := self.restocks[source](data)):
                    return
                self.move(data, stock, source)
                self.shuffle(data, source)
            held = data[source]
            if not held:
                return
            recorder = data[RECORDER]
            before = data[:] if recorder else data
            if type(held) is tuple:
                cards = held[: -count - 1 : -1]
                data[source] = held[:-count]
            else:
                cards = members(held)[: -count - 1 : -1]
                data[source] = held ^ bit_set(cards)
            _put(data, cards, target, False)
            if recorder:
                recorder.moved(before, data, cards, [source] * len(cards), target, False)
            count -= len(cards)

    def shuffle(self, data: Data, zone: int) -> None:
        if data[zone] and type(data[zone]) is tuple:
            data[zone] = shuffled(data, data[zone])
            if data[RECORDER]:
                data[RECORDER].shuffled(data, zone)

    def gather(self, data: Data, zone: int) -> None:
        data[ZONES : self._zones.stop] = self._empty
        _put(data, self._deck, zone, False)

    def deal_rounds(
        self, data: Data, count: int | None, source: int, targets: Sequence[int], fault: Fault
    ) -> None:
        held = data[source]
        total = len(held) if count is None else max(count, 0) * len(targets)
        if total > len(held):
            raise fault.error()
        dealt = held[: -total - 1 : -1]
        data[source] = held[: len(held) - total]
        for first, target in enumerate(targets):
            _put(data, dealt[first :: len(targets)], target, False)


def _put(data: Data, cards: tuple[int, ...], target: int, under: bool) -> None:
    held = data[target]
    if type(held) is tuple:
        data[target] = cards + held if under else held + cards
    else:
        data[target] = held | bit_set(cards)
