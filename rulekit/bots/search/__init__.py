"""The `search` bot: it determinizes the unseen cards, and compares moves by rollouts."""

from rulekit.bots.search.bot import SearchBot, search_bot

__all__ = ["SearchBot", "search_bot"]
