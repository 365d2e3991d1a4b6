"""The `rulekit` command."""

import gc
from collections.abc import Sequence

__all__ = ["main"]

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, by default the process's own, and return its exit status."""
    own_process = arguments is None
    if own_process:
        # Start-up makes many objects and little garbage.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        # Imported here, so that Ctrl-C ends cleanly during start-up too.
        from rulekit.cli.app import execute

        return execute(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        if own_process:
            gc.freeze()  # Spares the collections at exit.
