"""The sections of the reference, which shows an author every rule with its code."""

from rulekit.describe import components, play
from rulekit.describe.changes import base_of, changes
from rulekit.describe.document import Block, Heading, Paragraph
from rulekit.describe.relevance import relevance
from rulekit.game import Game


def reference(game: Game) -> list[Block]:
    relevant, base = relevance(game), base_of(game.bundle)
    terms = [*components.counters(game), *play.terms(game, relevant)]
    return [
        Heading(1, game.name),
        *(Paragraph([text]) for text in (game.about or "").splitlines() if text.strip()),
        components.players(game),
        *(changes(game, base) if base else ()),
        *components.options(game),
        *components.cards(game),
        *components.zones(game),
        *components.deal(game),
        *play.phases(game, relevant),
        *play.answers(game, relevant),
        *play.rules(game, relevant),
        *play.effects(game, relevant),
        *play.ending(game),
        *([Heading(2, "Terms"), *terms] if terms else []),
    ]
