"""The `face_up` and `face_down` of a position: the cards that steps have turned."""

from collections.abc import Mapping, Sequence

from rulekit.engine.labels import quoted, read_int
from rulekit.engine.tables import Tables
from rulekit.game.positions.given import Given
from rulekit.program.snapshot import Snapshot

KEYS = {"face_up": True, "face_down": False}


def write_turned(tables: Tables, state: Snapshot) -> dict[str, dict[str, list[int]]]:
    written: dict[str, dict[str, list[int]]] = {}
    for key, face_up in KEYS.items() if state.turned else ():
        for name, cards in zip(tables.labels.zones.names, state.zones, strict=True):
            if places := [n for n, card in enumerate(cards) if state.turned.get(card) is face_up]:
                written.setdefault(key, {})[name] = places
    return written


def read_turned(
    tables: Tables, state: Snapshot, given: Mapping[str, Given], listed: Mapping[int, Sequence[int]]
) -> None:
    """Each key has places by zone, or a list of cards. `listed` has each zone's cards as given."""
    program, taken = tables.program, set[int]()

    def by_place(zone: int, entry: Given, item: Given) -> int:
        cards, place = listed.get(zone, ()), read_int(item.raw)
        if place is None or not 0 <= place < len(cards):
            item.fail(f"{entry.name} has {len(cards)} cards, so no place {quoted(item.raw)}")
        return cards[place]

    def by_face(item: Given) -> int:
        face = item.one_of(tables.labels.faces, "card")
        # The cards that the position does not list were given the highest numbers.
        left = (n for n, its in enumerate(program.deck.cards) if its == face and n not in taken)
        if (card := next(left, None)) is None:
            item.fail(f"one `{tables.labels.faces.names[face]}` too many is turned")
        return card

    def turn(card: int, face_up: bool, item: Given) -> None:
        zone = program.zones[state.zone_of(card)]
        if card in taken:
            item.fail(f"a card in `{zone.name}` is turned twice")
        if not program.turns_cards:
            item.fail("no step of this game turns a card face up or down")
        if not face_up and zone.family.is_read_whole:
            item.fail(f"no step of this game turns a card face down in `{zone.name}`")
        taken.add(card)
        if zone.family.marks(face_up):
            state.turned[card] = face_up

    for key, face_up in KEYS.items():
        if key in given and isinstance(given[key].raw, Mapping):
            for zone, entry in given[key].entries(tables.labels.zones, "zone").items():
                for item in entry.items():
                    turn(by_place(zone, entry, item), face_up, item)
        elif key in given:
            for item in given[key].items(tables.labels.faces):
                turn(by_face(item), face_up, item)
