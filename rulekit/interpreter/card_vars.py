"""What happens to the vars on cards, and how they tell twins apart in a choice."""

from collections import Counter
from collections.abc import Collection, Sequence

from rulekit.program import Program
from rulekit.program.machine import Parameter
from rulekit.program.snapshot import Snapshot
from rulekit.program.types import NONE


def reset(program: Program, state: Snapshot, card: int) -> None:
    """For a card that changes zone."""
    if program.card_vars.row(state.card_vars, card) == program.card_vars.starts:
        return
    for number, column in enumerate(program.card_vars.columns):
        if not column.family.keep:
            state.card_vars[card * program.card_vars.width + number] = column.family.start


def is_in_sight(program: Program, state: Snapshot, card: int) -> bool:
    if card in state.turned:
        return state.turned[card]
    zone = state.zone_of(card)
    watchers = program.zones[zone].viewers
    if program.turns_cards and card == state.zones[zone][-1]:
        watchers |= program.zones[zone].top_viewers
    return bool(watchers >> state.player & 1)


def numbered(program: Program, cards: Sequence[int]) -> dict[int, int]:
    """Each card by its argument, which says its face and how many twins come before it."""
    deck, before, found = program.deck, Counter[int](), {}
    for card in dict.fromkeys(cards):
        if card != NONE:
            face = deck.cards[card]
            found[deck.first_twin[face] + before[face]] = card
            before[face] += 1
    return found


def look(program: Program, state: Snapshot, parameter: Parameter, card: int) -> tuple[int, ...]:
    """All that the mover can tell a card by: its face and zone, how it is turned, its values."""
    table, face, zone = program.card_vars, program.deck.cards[card], state.zone_of(card)
    if parameter.every_twin:
        return face, card
    if not (parameter.located or is_in_sight(program, state, card)):
        return (face,)
    row = table.masked(table.row(state.card_vars, card), zone, state.player) if table else []
    return face, zone, state.turned.get(card, False), *row


def picked_twins(program: Program, cells: Sequence[int], seat: int) -> list[int]:
    """The arguments of the picks that a seat has made, ascending."""
    assert program.pauses
    count, start = cells[program.pauses.picked[seat][0]], program.pauses.picked_twins[seat]
    return sorted(cells[start : start + count])


def offered(
    program: Program, state: Snapshot, parameter: Parameter, cards: Sequence[int]
) -> dict[int, int]:
    """The first of each kind of card, by its argument."""
    taken: Collection[int] = ()
    if parameter.is_a_pick:
        taken = picked_twins(program, state.cells, state.player)
    firsts: dict[tuple[int, ...], tuple[int, int]] = {}
    for argument, card in numbered(program, cards).items():
        if argument not in taken:
            firsts.setdefault(look(program, state, parameter, card), (argument, card))
    return dict(firsts.values())


def meant(
    program: Program,
    state: Snapshot,
    parameter: Parameter,
    cards: Sequence[int],
    typed: Sequence[int],
) -> list[int]:
    """The arguments under which typed cards are offered. One that names no card stays as it is.

    A bare face is the first twin that is not named otherwise, and any card stands for the first
    that looks the same.
    """
    deck, free = program.deck, numbered(program, cards)
    looks = {argument: look(program, state, parameter, card) for argument, card in free.items()}
    unused, found = sorted(free), []
    for argument in sorted(typed, key=lambda each: not deck.twins[each][1]):
        face, copy = deck.twins[argument]
        if not copy:
            argument = min((n for n in free if deck.twins[n][0] == face), default=argument)
        if free.pop(argument, None) is not None:
            argument = next(n for n in unused if looks[n] == looks[argument])
            unused.remove(argument)
        found.append(argument)
    return sorted(found)
