"""Copies a state between a Snapshot and an instance's memory."""

from array import array
from typing import Any

from rulekit.errors import UsageError
from rulekit.optimise.facts import belongs
from rulekit.program import Program
from rulekit.program.snapshot import Snapshot, Status
from rulekit.wasm.assembly.bits import WORD, mask_of
from rulekit.wasm.instance import Instance


def read_state(instance: Instance[Any]) -> Snapshot:
    layout, view = instance.layout, instance.view
    status, phase, player, direction, turns, moves_made = view(layout.registers)
    sizes, order, sets = view(layout.sizes), view(layout.order), view(layout.sets)
    zones = []
    for number, zone in enumerate(instance.program.zones):
        if zone.family.sorted:
            words = sets[number * layout.card_words : (number + 1) * layout.card_words]
            zones.append(_members(int.from_bytes(words, "little")))
        else:
            start = layout.order_starts[number]
            zones.append(tuple(order[start : start + sizes[number]]))
    chance, cells = view(layout.chance)[0], tuple(view(layout.cells))
    return Snapshot(
        Status(status), phase, player, direction, turns, moves_made, chance, tuple(zones), cells
    )


def _members(mask: int) -> tuple[int, ...]:
    members = []
    while mask:
        members.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(members)


def _could_be(state: Snapshot, program: Program) -> bool:
    """Generated code trusts every value to be of its type."""
    held = sorted(card for cards in state.zones for card in cards)
    return (
        (len(state.zones), len(state.cells)) == (len(program.zones), len(program.cells))
        and held == list(range(len(program.deck.cards)))
        and all(map(belongs, state.cells, (cell.family.type for cell in program.cells)))
        and state.player in range(program.players)
        and state.direction in (1, -1)
        and state.phase in range(len(program.phases))
        and (state.status != Status.LIVE or bool(program.phases[state.phase].actions))
    )


def write_state(instance: Instance[Any], state: Snapshot) -> None:
    """Raises UsageError, and writes nothing, if the snapshot cannot be of this game."""
    layout, view, program = instance.layout, instance.view, instance.program
    if not _could_be(state, program):
        raise UsageError(f"the snapshot is not a state of {program.name}")
    view(layout.block)[:] = bytes(layout.size)
    registers = (state.status, state.phase, state.player, state.direction, state.turns)
    view(layout.registers)[:] = array("i", (*registers, state.moves_made))
    view(layout.chance)[0] = state.chance
    view(layout.cells)[:] = array("i", state.cells)
    sizes, order, home = view(layout.sizes), view(layout.order), view(layout.home)
    sets = view(layout.sets)
    for number, cards in enumerate(state.zones):
        sizes[number] = len(cards)
        mask = mask_of(cards)
        for place in range(layout.card_words):
            sets[number * layout.card_words + place] = mask >> WORD * place & (1 << WORD) - 1
        for card in cards:
            home[card] = number
        if not program.zones[number].family.sorted:
            start = layout.order_starts[number]
            order[start : start + len(cards)] = array(layout.order.format, cards)
