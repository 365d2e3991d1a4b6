"""Running the application on a socket."""

import asyncio
import errno
import os
import signal
import socket
from types import FrameType

import uvicorn

from rulekit.errors import UsageError
from rulekit.table.app import create_app
from rulekit.table.lobby import Lobby
from rulekit.table.origin_guard import is_loopback
from rulekit.table.settings import BEAT_SECONDS, MESSAGE_BYTES, SILENCE_SECONDS

_EVERYWHERE = ("0.0.0.0", "::")
_GRACE_SECONDS = 1


class TableServer(uvicorn.Server):
    """Stops without cancelling requests, for each of which uvicorn would print a traceback."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._drop_connections)
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        """A request ends by itself once its page is gone."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        # A second Ctrl-C ends the process at once, which the store is made to survive.
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def listen(host: str, port: int) -> socket.socket:
    """Raises UsageError if this machine cannot listen there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host.strip():
        raise UsageError("--host needs an address, such as 127.0.0.1")
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise UsageError(f"port {port} is in use: choose another with --port") from None
        reason = os.strerror(code) if code and code > 0 else "that is no address of this machine"
        raise UsageError(f"cannot listen on {host}, port {port}: {reason}") from None


def address(host: str, port: int) -> str:
    name = socket.gethostname() if host in _EVERYWHERE else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def run(listener: socket.socket, lobby: Lobby, host_names: list[str]) -> None:
    """Serve until interrupted."""
    TableServer(configure(listener, lobby, host_names)).run([listener])


def configure(listener: socket.socket, lobby: Lobby, host_names: list[str]) -> uvicorn.Config:
    public = not is_loopback(listener.getsockname()[0])
    own_names = [socket.gethostname(), f"{socket.gethostname()}.local"] if public else []
    return uvicorn.Config(
        create_app(lobby, [*own_names, *host_names], any_address=public),
        ws_max_size=MESSAGE_BYTES,
        ws_ping_interval=BEAT_SECONDS,
        ws_ping_timeout=SILENCE_SECONDS,
        # Addresses hold seat tokens, so requests are not logged.
        access_log=False,
        log_level="warning",
        server_header=False,
    )
