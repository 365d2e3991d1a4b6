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
        blocks["picked"][faces.index(card)] += 1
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
    for number, cell in enumerate(program.cells):
        name, row = f"vars.{cell.family.name}", number - cell.family.first
        if (value := view.vars.get(cell.name)) is None:
            continue
        columns = {
            "rank": list(program.deck.ranks),
            "suit": [suit.name for suit in program.deck.suits],
            "face": faces,
            "player": range(program.players),
            "team": range(program.teams),
            "choice": [program.choices[choice] for choice in cell.family.choices],
        }.get(cell.family.type.kind.value)
        if columns is not None:
            blocks[name][row, columns.index(value)] = 1
            continue
        blocks[name][row] = value
        if cell.family.type.optional:
            blocks[f"{name}.set"][row] = 1
    return tensor
