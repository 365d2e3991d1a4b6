"""Sentences about cards that change places."""

from dataclasses import dataclass

from rulekit.engine.events import Laid, Moved
from rulekit.narrate import english
from rulekit.narrate.lines import Line, Phrase, phrase, sentence
from rulekit.narrate.wording import Wording, is_hand, owner_of
from rulekit.program.board import Zone
from rulekit.program.steps import Audience


@dataclass(slots=True)
class TransferGroup:
    """Cards that reached one zone from one or more zones of one family."""

    cards: list[str | None]
    sources: list[Zone]
    target: Zone
    under: bool
    way_up: str = ""

    @property
    def is_tidying(self) -> bool:
        """Whether the cards only go from the middle of the table to somewhere out of the way."""
        shared = not any(map(owner_of, [*self.sources, self.target]))
        return shared and self.target.family.layout == "aside"

    def absorb(self, other: "TransferGroup") -> bool:
        """Take in `other` if one sentence can tell both."""
        alike = other.target is self.target and other.sources[0].family is self.sources[0].family
        if not alike or (other.under, other.way_up) != (self.under, self.way_up):
            return False
        self.cards += other.cards
        self.sources += [zone for zone in other.sources if all(zone is not z for z in self.sources)]
        return True


def gather_transfers(events: list[Moved], wording: Wording) -> list[TransferGroup]:
    """The events as few transfers. Cards are never told as arriving before they can have left."""
    transfers: list[TransferGroup] = []
    for event in events:
        source, target = wording.zones[event.source], wording.zones[event.target]
        new = TransferGroup(list(event.cards), [source], target, event.under)
        if isinstance(event, Laid):
            new.way_up = " face up" if event.face_up else " face down"
        for earlier in reversed(transfers):
            if earlier.absorb(new):
                break
            if earlier.target is source or any(zone is target for zone in earlier.sources):
                transfers.append(new)
                break
        else:
            transfers.append(new)
    return _without_relays(transfers)


def _without_relays(transfers: list[TransferGroup]) -> list[TransferGroup]:
    """Cards that only pass through a player's zone that is set aside go straight on."""
    kept: list[TransferGroup] = []
    for each in transfers:
        stop = each.sources[0]
        if len(each.sources) == 1 and stop.family.layout == "aside" and owner_of(stop):
            legs = [leg for leg in kept if leg.target is stop]
            if len(legs) == 1 and len(legs[0].cards) == len(each.cards):
                kept = [leg for leg in kept if leg is not legs[0]]
                each.sources = legs[0].sources
                each.cards = min(each.cards, legs[0].cards, key=lambda cards: cards.count(None))
        kept.append(each)
    return kept


def tell_transfers(transfers: list[TransferGroup], wording: Wording) -> list[Line]:
    """One sentence for each, or one for all if they deal the same to every zone of a family."""
    first = transfers[0]
    if len(transfers) == first.target.family.count > 2 and all(
        transfer.target.family is first.target.family
        and transfer.sources[0] is first.sources[0]
        and len(transfer.cards) == len(first.cards)
        for transfer in transfers
    ):
        cards = wording.cards([None] * len(first.cards))
        source = wording.zone(first.sources[0])
        noun = wording.noun(first.target)
        each = f"everyone's {noun}" if owner_of(first.target) else f"each {noun}"
        return [sentence("detail", cards, _go(first), " from ", source, " to ", each)]
    return [sentence("detail", _tell(transfer, wording)) for transfer in transfers]


def _tell(transfer: TransferGroup, wording: Wording) -> Phrase:
    cards = wording.cards(transfer.cards)
    source, target = transfer.sources[0], transfer.target
    taker = wording.seat_of(target)
    if taker is not None and is_hand(target) and _only_hand(target, wording):
        cards = phrase(cards, transfer.way_up)
        if _is_draw_pile(source):
            stocks = sum(map(_is_draw_pile, wording.program.zones))
            origin = phrase(" from ", wording.zone(source)) if stocks > 1 else []
            return phrase(wording.does(taker, "draw"), " ", cards, origin)
        origin = _origin(transfer, wording, taker)
        return phrase(wording.does(taker, "take"), " ", cards, " from ", origin)
    way = " under " if transfer.under else " to "
    giver = wording.seat_of(source) if len(transfer.sources) == 1 else None
    origin = _origin(transfer, wording, None)
    return phrase(cards, _go(transfer), " from ", origin, way, wording.zone(target, giver))


def _go(transfer: TransferGroup) -> str:
    return (" goes" if len(transfer.cards) == 1 else " go") + transfer.way_up


def _origin(transfer: TransferGroup, wording: Wording, subject: int | None) -> Phrase:
    source = transfer.sources[0]
    if len(transfer.sources) == 1:
        return wording.zone(source, subject)
    return phrase("the ", english.plural(wording.noun(source)))


def _is_draw_pile(zone: Zone) -> bool:
    return owner_of(zone) is None and zone.family.top_seen_by is Audience.NOBODY


def _only_hand(zone: Zone, wording: Wording) -> bool:
    """Whether "takes" can mean only this zone: it is the first hand that the file declares."""
    first = next(other for other in wording.program.zones if is_hand(other))
    return first.family is zone.family and len(zone.subscripts) == 1
