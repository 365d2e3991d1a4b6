"""The `cards` command: what is printed on the cards."""

from rich.text import Text

from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.describe.plain import printed_values
from rulekit.engine.labels import quoted, tidy


def show_cards(asked: str, scene: Scene, screen: Screen) -> None:
    """Every kind of card, those that show in a zone, or those with `asked` in their name."""
    deck, wanted = screen.program.deck, tidy(asked).casefold()
    rank_of = {face.text: deck.ranks[face.rank] for face in deck.faces}
    zones = [zone for zone in screen.program.zones if zone.family.name.casefold() == wanted]
    own = [zone for zone in zones if zone.name == f"{zone.family.name}.{scene.seat}"]
    lying = {rank_of.get(card or "") for z in own or zones for card in scene.zones[z.name].cards}
    ranks = [
        rank
        for rank in deck.printings
        if (rank in lying if zones else wanted in f"{rank}\n{deck.title(rank)}".casefold())
    ]
    if not ranks:
        problem = "You see no such cards there." if zones else f"There is no card {quoted(asked)}."
        screen.say(problem, "bright_red")
    for rank in ranks:
        printing = deck.printings[rank]
        values = text(", ".join(printed_values(printing)))
        screen.say(Text.assemble(text(deck.title(rank), "bold magenta"), "  ", values), lead=" ")
        for line in (printing.text or "").splitlines():
            screen.say(line, "italic", lead="   ")
