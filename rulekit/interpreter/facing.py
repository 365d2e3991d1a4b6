"""Which way cards lie: as their zone has them, unless a step has turned them."""

from rulekit.program import Program
from rulekit.program.snapshot import Snapshot


def lies(program: Program, state: Snapshot, card: int, face_up: bool) -> bool:
    """Whether everyone sees the card's face or, if not `face_up`, whether no player does."""
    if card in state.turned:
        return state.turned[card] == face_up
    number = state.zone_of(card)
    zone = program.zones[number]
    on_top = state.zones[number][-1] == card
    if face_up:
        return zone.family.is_open_on_top if on_top else zone.family.is_open
    return not (zone.viewers or (on_top and zone.top_viewers))


def lay(program: Program, state: Snapshot, card: int, zone: int, face_up: bool | None) -> None:
    """Turns a card in `zone` or, with None, leaves it to the zone."""
    state.turned.pop(card, None)
    if face_up is not None and program.zones[zone].family.marks(face_up):
        state.turned[card] = face_up
