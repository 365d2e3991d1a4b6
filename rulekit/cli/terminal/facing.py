"""Cards that steps have turned, for the terminal's table."""

from dataclasses import replace

from rich.text import Text

from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.style import Style
from rulekit.game import ZoneView
from rulekit.narrate.wording import is_hand
from rulekit.program.board import Zone


def as_it_lies(zone: Zone, scene: Scene, style: Style) -> tuple[ZoneView, list[Text]]:
    """The zone without the faces that are only remembered, and notes to put after it.

    The notes name those faces, and the cards of a hand that all can see.
    """
    seen, looking = scene.zones[zone.name], scene.views[0]
    if not looking.game.program.turns_cards:
        return seen, []
    up = looking.face_up.get(zone.name, ()) if is_hand(zone) else ()
    notes = {"all see": [style.card(looking.zones[zone.name].cards[n] or "") for n in up]}
    if zone.has_places:
        showing = zip(*(each[zone.name] for each in scene.showing), strict=True)
        faces = tuple(next(filter(None, each), None) for each in showing)
        notes["face down"] = [
            Text.assemble((f"{place}: ", "dim"), style.card(card))
            for place, card in enumerate(seen.cards)
            if card and not faces[place]
        ]
        seen = replace(seen, cards=faces)
    return seen, [
        Text.assemble((f"[{what} ", "dim"), Text(" ").join(cards), ("]", "dim"))
        for what, cards in notes.items()
        if cards
    ]
