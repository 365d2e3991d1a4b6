"""A rulebook for players and a reference for authors, from a game's merged rules and options."""

from rulekit.describe import html, markdown
from rulekit.describe.card_sheets import card_sheets
from rulekit.describe.merged import merged_rules
from rulekit.describe.reference import reference
from rulekit.describe.rulebook import rulebook
from rulekit.game import Game

__all__ = [
    "card_sheets",
    "html",
    "markdown",
    "merged_rules",
    "reference",
    "reference_markdown",
    "rulebook_html",
    "rulebook_markdown",
]


def rulebook_markdown(game: Game) -> str:
    return markdown.render(rulebook(game))


def rulebook_html(game: Game) -> str:
    """A fragment to put in a page. All of the author's text is escaped."""
    return html.fragment(rulebook(game))


def reference_markdown(game: Game) -> str:
    return markdown.render(reference(game))
