"""The observation tensor as docs/learning.md defines it, worked out from a view's public fields."""

import numpy as np


def expected_tensor(encoder, view):
    program, tensor = view.game.program, np.zeros(encoder.size, np.float32)
    blocks, faces = encoder.split(tensor), [face.text for face in program.deck.faces]
    blocks["seat"][view.seat] = 1
    if question := view.question:
        blocks["player"][view.seat] = bool(view.moves())
        blocks["question"][
            view.game.tables.view_layout.cells.read(view.block)[program.pauses.control.question] - 1
        ] = 1
        blocks["mover"][question.mover] = 1
        blocks["asked"][list(question.players)] = range(1, len(question.players) + 1)
    elif view.player is not None:
        blocks["player"][view.player] = 1
    blocks["phase"][[phase.name for phase in program.phases].index(view.phase)] = 1
    blocks["direction"][0], blocks["turns"][0] = view.direction, view.turns
    blocks["progress"][0] = view.moves_made / program.ending.max_moves
    blocks["scores"][:] = view.scores or 0
    for card in view.picked:
        blocks["picked"][faces.index(card.partition(".")[0])] += 1
    for number, zone in enumerate(program.zones):
        name, row = f"zones.{zone.family.name}", number - zone.family.first
        seen = view.zones[zone.name]
        blocks[f"{name}.size"][row] = seen.size
        for card in filter(None, (*seen.cards, *seen.known)):
            blocks[f"{name}.cards"][row, faces.index(card)] += 1
        for place, card in enumerate(() if zone.family.sorted else seen.cards):
            if card:
                blocks[f"{name}.depth"][row, faces.index(card)] = seen.size - place
                blocks[f"{name}.top"][row, faces.index(card)] = place == seen.size - 1
        for key in ("face_up", "face_down"):
            for card in (seen.cards[place] for place in getattr(view, key).get(zone.name, ())):
                blocks[f"{name}.{key}"][row, faces.index(card) if card else -1] += 1
    for number, cell in enumerate(program.cells):
        name, row = f"vars.{cell.family.name}", number - cell.family.first
        _put_var(program, blocks, name, (row,), cell.family, view.vars.get(cell.name))
    if program.card_vars:
        _put_places(program, blocks, view, faces)
    return tensor


def _put_places(program, blocks, view, faces):
    places = [
        (n, z, i) for n, z in enumerate(program.zones) for i in range(view.zones[z.name].size)
    ]
    for row, (number, zone, index) in enumerate(places):
        seen = view.zones[zone.name]
        blocks[f"places.zone.{zone.family.name}"][row, number - zone.family.first] = 1
        blocks["places.index"][row] = index
        if seen.cards[index]:
            blocks["places.card"][row, faces.index(seen.cards[index])] = 1
        visible = program.card_vars.columns[: program.card_vars.seen[number][view.seat]]
        for at, column in enumerate(visible):
            family = column.family
            start = view.game.tables.labels.json(family.type.kind, family.start)
            value = seen.vars[index].get(column.name, start)
            name = f"places.vars.{family.name}"
            _put_var(program, blocks, name, (row, at - family.first), family, value)


def _put_var(program, blocks, name, row, family, value):
    if value is None:
        return
    columns = {
        "rank": list(program.deck.ranks),
        "suit": [suit.name for suit in program.deck.suits],
        "face": [face.text for face in program.deck.faces],
        "player": range(program.players),
        "team": range(program.teams),
        "choice": [program.choices[choice] for choice in family.choices],
    }.get(family.type.kind.value)
    if columns is not None:
        blocks[name][*row, columns.index(value)] = 1
        return
    blocks[name][row] = value
    if family.type.optional:
        blocks[f"{name}.set"][row] = 1
