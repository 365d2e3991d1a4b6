"""Reads what people type, and detects the end of input and hang-ups."""

import io
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from rulekit.diagnostics import printable

_WAKE_SECONDS = 0.2


class Leaving(Exception):
    """The players stop before the game is over. They may still be there to answer a question."""

    def __init__(self, *, can_answer: bool) -> None:
        self.can_answer = can_answer


class Gone(BaseException):
    """The terminal was closed, or the process was told to end. No bot may swallow this."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


class Keyboard:
    def __init__(self) -> None:
        self.interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        self._read: Callable[[str], str] = input
        if self.interactive:
            with suppress(ImportError):
                import readline

                # Going back through the history would show one player what another typed.
                readline.set_auto_history(False)
                # On a closed terminal libedit spins for ever, and no signal handler gets to run.
                if "libedit" in (readline.__doc__ or ""):
                    self._read = _plain_input

    def ask(self, prompt: str) -> str:
        """One line, without the space around it. Raises Leaving at the end of input."""
        try:
            if sys.stdin is None:
                raise EOFError
            with _waking_up() if self.interactive else nullcontext():
                answer = self._read(printable(prompt))
        except EOFError:
            print()
            raise Leaving(can_answer=self.interactive) from None
        if not (self.interactive or sys.stdin.isatty()):
            print(printable(answer))
        return answer.strip()


def _plain_input(prompt: str) -> str:
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line


@contextmanager
def _waking_up() -> Iterator[None]:
    """Works around readline, which misses a signal that arrives with its prompt until the next."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGALRM, lambda _number, _frame: None)
    signal.setitimer(signal.ITIMER_REAL, _WAKE_SECONDS, _WAKE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


@contextmanager
def noticing_hangups() -> Iterator[None]:
    """While it lasts, a hang-up or a request to end raises Gone."""

    def leave(number: int, _frame: object) -> None:
        for other in earlier:
            signal.signal(other, signal.SIG_IGN)
        raise Gone(number)

    names = ("SIGHUP", "SIGTERM") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    earlier = {number: signal.signal(number, leave) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
