"""The table as one seat sees it, and the names of the spots on it that can be clicked."""

from collections.abc import Sequence

from rulekit.engine.labels import face_of
from rulekit.game import Move, View
from rulekit.game.twins import Twins
from rulekit.table.layout import layouts, owner_seat
from rulekit.table.shown_cards import shown_cards
from rulekit.table.zone_effects import decisions, effects_by_action

HEAPS = ("stack", "pile", "aside")


def card_spot(zone: str, index: int) -> str:
    return f"c:{index}:{zone}"


def zone_spot(zone: str) -> str:
    return f"z:{zone}"


def seat_spot(seat: int) -> str:
    return f"s:{seat}"


def zone_of(spot: str) -> str:
    return spot.split(":", 2 if spot.startswith("c") else 1)[-1]


class VisibleTable:
    """Built from a view alone, so nothing derived from it can depend on unseen cards."""

    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.program = program = view.game.program
        self.layouts, self.twins = layouts(program), Twins(view)
        self.owners = {zone.name: owner_seat(program, zone) for zone in program.zones}
        self.ranks = {face.text: program.deck.ranks[face.rank] for face in program.deck.faces}
        now = view.decision
        number = next(n for n, each in enumerate(decisions(program)) if each is now)
        self.reaches = effects_by_action(program, number, seat)
        # A card that is only remembered still lies face down.
        self.showing = view.showing()
        self.shown = shown_cards(view)
        self.showing |= self.shown

    def spots(self, zone: str, faces: Sequence[str | None]) -> list[str]:
        """The spots in `zone` that show one of `faces`.

        In a heap the top card stands for equal ones.
        """
        cards = self.showing[zone]
        found = [index for index, card in enumerate(cards) if card is not None and card in faces]
        if self.layouts[zone] in HEAPS and zone not in self.shown and len(cards) - 1 in found:
            found = found[-1:]
        return [card_spot(zone, index) for index in found]

    def twin_spots(self, move: Move, index: int) -> list[str]:
        """Where vars tell twins apart: the spots that one argument of a move stands for."""
        action = self.reaches[move.action].action
        earlier = move.arguments[: min(index, len(action.parameters) - 1)]
        places = self.twins.places(action, earlier, move.arguments[index])
        parameter = action.parameters[len(earlier)]
        if parameter.every_twin and not places:
            face, _, number = move.arguments[index].partition(".")
            twins = [spot for zone in self.shown for spot in self.spots(zone, [face])]
            named = {
                other.arguments[index] for other in self.view.moves() if other.action == move.action
            }
            # Where only some of the twins are choices, their numbers do not say which.
            is_each = sum(face_of(text) == face for text in named) == len(twins)
            return (
                [twins[int(number or 1) - 1]] if is_each and int(number or 1) <= len(twins) else []
            )
        spots = [card_spot(zone, place) for zone, place in places if self.showing[zone][place]]
        tops = [self.top(zone) for zone, _ in places if self.layouts[zone] in HEAPS]
        return [spot for spot in spots if spot in tops] or spots

    def face_at(self, spot: str) -> str | None:
        zone = zone_of(spot)
        cards = enumerate(self.showing.get(zone, ()))
        return next((face for index, face in cards if card_spot(zone, index) == spot), None)

    def picks(self) -> list[Move]:
        """The legal moves that add a card to a set."""
        actions = self.view.game.tables.moves.actions
        return [move for move in self.view.moves() if actions[move.id].suffix == "..."]

    def of_rank(self, zone: str, rank: str) -> list[str]:
        return self.spots(zone, [face for face, its in self.ranks.items() if its == rank])

    def is_held(self, zone: str) -> bool:
        """Whether it is a hand of this seat."""
        return self.owners[zone] == self.seat and self.layouts[zone] == "fan"

    def sees_top(self, name: str) -> bool:
        return any(z.name == name and z.top_viewers >> self.seat & 1 for z in self.program.zones)

    def top(self, zone: str) -> str:
        size = len(self.showing[zone])
        return card_spot(zone, size - 1) if size else zone_spot(zone)
