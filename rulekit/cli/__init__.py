"""The `rulekit` command."""

from collections.abc import Sequence

__all__ = ["main"]

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, by default the process's own, and return its exit status."""
    try:
        # Imported here, so that Ctrl-C ends cleanly during start-up too.
        from rulekit.cli.app import execute

        return execute(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
