"""A rulebook for any game, from its merged rules and chosen options."""

from rulekit.describe import html, markdown
from rulekit.describe.merged import merged_rules
from rulekit.describe.rulebook import rulebook
from rulekit.game import Game

__all__ = ["merged_rules", "rulebook_html", "rulebook_markdown", "rulebook_page"]


def rulebook_markdown(game: Game) -> str:
    return markdown.render(rulebook(game))


def rulebook_html(game: Game) -> str:
    """A fragment to put in a page. All of the author's text is escaped."""
    return html.fragment(rulebook(game))


def rulebook_page(game: Game) -> str:
    """A whole page that needs no other file, and prints well."""
    return html.page(game.name, rulebook(game))
