"""Writes a run's files, and keeps write errors distinct from errors of the run."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rulekit.errors import UsageError
from rulekit.files import atomic_file, writing
from rulekit.simulate.errors import WriteError
from rulekit.simulate.execution.interrupts import interrupts_held
from rulekit.simulate.execution.plan import Plan
from rulekit.simulate.output import csv_rows

WriteRows = Callable[[Iterable[bytes]], None]


@contextmanager
def csv_file(plan: Plan, path: str | os.PathLike[str] | None) -> Iterator[WriteRows]:
    """The rows replace `path` if the block ends well. Raises UsageError, and later WriteError."""
    if path is None:
        yield lambda _: None
        return
    for entry in plan.entries:
        refuse_rule_file(Path(path), entry.game.bundle.paths)
    stack = ExitStack()
    with writing(path, UsageError):
        file = stack.enter_context(atomic_file(Path(path)))

    def write(chunks: Iterable[bytes]) -> None:
        with writing(path, WriteError):
            file.writelines(chunks)

    try:
        write([csv_rows.header(plan)])
        yield write
    except BaseException as error:
        # On a full disk closing fails too, which must not hide why the run stopped.
        with suppress(OSError):
            stack.__exit__(type(error), error, error.__traceback__)
        raise
    # A large file takes a while to reach the disk, and Ctrl-C must not throw it away.
    with interrupts_held(), writing(path, WriteError):
        stack.close()


def refuse_rule_file(output: Path, rule_files: Sequence[Path]) -> None:
    if os.path.realpath(output) in map(os.path.realpath, rule_files):
        raise UsageError(f"cannot write to {output}: it is one of the game's rule files")
