"""Running `rulekit` as a user would: in this process for speed, or in one of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from rulekit.cli import main

PROCESS = [sys.executable, "-m", "rulekit"]
_STEERING = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS", "LINES", "PYTHONIOENCODING")


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def environment(**changes):
    """The environment without the settings of whoever runs the tests."""
    return {name: value for name, value in os.environ.items() if name not in _STEERING} | changes


def rulekit(*words, typed=(), columns=80, encoding="utf-8"):
    """`typed` has the lines of standard input."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
    with (
        mock.patch.dict(os.environ, environment(COLUMNS=str(columns)), clear=True),
        mock.patch.object(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = main([str(word) for word in words])
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def rulekit_process(*words, typed=b"", **changes):
    done = subprocess.run(
        [*PROCESS, *map(str, words)],
        input=typed,
        env=environment(**changes),
        capture_output=True,
        timeout=120,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())
