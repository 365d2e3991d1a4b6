"""Keeps other web sites from using the server through a player's browser."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rulekit.diagnostics import printable
from rulekit.errors import UsageError

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    # A seat's address is its key.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_DEFAULT_PORTS = {"http": 80, "https": 443}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def parse_host(text: str) -> tuple[str, int | None]:
    """The name, as a browser sends it, and the port in `name`, `name:port` or a URL.

    Raises UsageError.
    """
    with suppress(ValueError):
        return str(ip_address(text)), None
    with suppress(ValueError):
        url = urlsplit(text if "//" in text else f"//{text}")
        if url.hostname:
            return url.hostname.encode("idna").decode(), url.port or _DEFAULT_PORTS.get(url.scheme)
    raise UsageError(f"`{printable(text)}` is not a host: write NAME or NAME:PORT")


class Guard:
    """Refuses a request for an unknown Host, or from a page of another Origin.

    Loopback and `names` are known. So is any numeric address if `any_address` is set: only a
    name can be rebound by somebody else's DNS. A name with a port is also a trusted Origin,
    since many proxies leave the port out of Host, or put their own Host in its place.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], any_address: bool) -> None:
        self._app = app
        self._names = set(map(parse_host, names))
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        reason = None if scope["type"] == "lifespan" else self.objection(Headers(scope=scope))
        if reason is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(reason, 403)(scope, receive, send_with_headers)

    def objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._knows(host):
            return "This server does not go by that name. Start it with --allow-host NAME."
        if origin is not None and not self._trusts(origin.lower(), host):
            return (
                "Requests from other sites are refused. "
                "Behind a proxy, start the server with --allow-host NAME:PORT."
            )
        return None

    def _knows(self, host: str) -> bool:
        try:
            name, port = parse_host(host)
            if is_loopback(name) or any(
                name == known and (port == its_port or None in (port, its_port))
                for known, its_port in self._names
            ):
                return True
            ip_address(name)
        except (UsageError, ValueError):
            return False
        return self._any_address

    def _trusts(self, origin: str, host: str) -> bool:
        if origin in (f"http://{host}", f"https://{host}"):
            return True
        try:
            return origin.startswith(("http://", "https://")) and parse_host(origin) in self._names
        except UsageError:
            return False
