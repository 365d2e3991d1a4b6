"""The `rulekit` command."""

from rulekit.cli.app import main

__all__ = ["main"]
