"""A `rulekit` process on a pseudo-terminal, to test what only happens on one."""

import os
import select
import subprocess
import sys

from tests.support.command_line import PROCESS, environment

_PATIENCE = 60
# Becomes the command, with the terminal as its own, so that Ctrl-C and a hang-up reach it.
_LOG_IN = (
    "import os, signal, sys; os.login_tty(0); signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    def __init__(self, *words, **changes):
        self.master, slave = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", _LOG_IN, *PROCESS, *map(str, words)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment(**{"TERM": "xterm-256color", "PYTHONUTF8": "1"} | changes),
        )
        os.close(slave)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def type(self, keys):
        os.write(self.master, keys.encode())

    def until(self, text):
        """What is printed up to the end of `text`."""
        while text.encode() not in self.unread:
            assert self._read(), f"ended without {text!r}: {self.unread.decode()}"
        before, found, self.unread = self.unread.partition(text.encode())
        return (before + found).decode()

    def finish(self):
        """The exit status, and whatever else is printed."""
        while self.master is not None and self._read():
            pass
        return self.process.wait(_PATIENCE), self.unread.decode()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def _read(self):
        assert select.select([self.master], [], [], _PATIENCE)[0], f"stuck at: {self.unread!r}"
        try:
            more = os.read(self.master, 65536)
        except OSError:
            more = b""
        self.unread += more
        return bool(more)
