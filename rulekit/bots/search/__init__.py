"""The `search` bot: it deals the unseen cards at random, and compares moves by playing on."""

from rulekit.bots.search.bot import SearchBot, search_bot

__all__ = ["SearchBot", "search_bot"]
