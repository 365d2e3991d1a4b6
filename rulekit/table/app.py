"""The web application: two pages, their files, a small JSON API and a socket for each seat.

Every address that it gives out is relative, so a proxy may serve it under any path.
"""

import asyncio
import json
import mimetypes
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulekit.describe import rulebook_html
from rulekit.errors import RulekitError, SettingError, UsageError
from rulekit.table.lobby import Lobby, LobbyFull, NoSuchSeat
from rulekit.table.origin_guard import Guard
from rulekit.table.page import DAMAGED, GONE, Page
from rulekit.table.settings import MESSAGE_BYTES

STATIC = Path(__file__).parent / "static"

# Some Windows registries call scripts plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(lobby: Lobby, host_names: Iterable[str] = (), any_address: bool = False) -> ASGIApp:
    """The last two arguments are as `Guard` takes them."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(lobby.watch_rules())
        yield
        watcher.cancel()

    app = Starlette(
        routes=[
            Route("/", lambda _: FileResponse(STATIC / "lobby.html")),
            Route("/seat/{token}", lambda _: FileResponse(STATIC / "seat.html")),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/api/games", _games),
            Route("/api/setup", _setup),
            Route("/api/tables", _open_table, methods=["POST"]),
            Route("/api/seats/{token}", _summary),
            Route("/api/seats/{token}", _close_table, methods=["DELETE"]),
            Route("/api/seats/{token}/rules", _rules),
            Route("/api/seats/{token}/saved", _saved),
            Route("/api/seats/{token}/last", _last),
            Route("/api/seats/{token}/replay/{at}", _replay),
            WebSocketRoute("/api/seats/{token}/socket", _socket),
            Route("/{path:path}/", _drop_slash, methods=["GET", "POST", "DELETE"]),
        ],
        middleware=[Middleware(Guard, host_names, any_address)],
        exception_handlers={RulekitError: _refuse, ClientDisconnect: _refuse},
        lifespan=lifespan,
        max_body_size=MESSAGE_BYTES,
    )
    app.router.redirect_slashes = False
    app.state.lobby = lobby
    return app


def _lobby(connection: Request | WebSocket) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


def _json(data: object, status: int = 200) -> Response:
    # Escaped to ASCII, since a browser can send half a surrogate pair that UTF-8 cannot hold.
    return Response(json.dumps(data), status, media_type="application/json")


def _parse(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _refuse(_: Request, error: Exception) -> Response:
    status = 404 if isinstance(error, NoSuchSeat) else 429 if isinstance(error, LobbyFull) else 400
    if isinstance(error, SettingError):
        return _json({"error": "\n".join(d.message for d in error.diagnostics)}, status)
    return _json({"error": str(error)}, status)


def _drop_slash(request: Request) -> Response:
    """Starlette's own redirect is absolute, and so leads out of a proxy's sub-path."""
    name, query = request.path_params["path"].rpartition("/")[2], request.url.query
    return RedirectResponse(f"../{quote(name)}{'?' * bool(query)}{query}")


def _games(request: Request) -> Response:
    catalog, settings = _lobby(request).catalog, _lobby(request).settings
    preset = {
        "game": catalog.first_game,
        "variants": catalog.first_variants,
        "players": settings.players,
        "options": dict(settings.options),
    }
    return _json({"games": catalog.listing(), "bots": settings.bots, "preset": preset})


def _setup(request: Request) -> Response:
    query = request.query_params
    return _json(_lobby(request).catalog.setup(query.get("game", ""), query.getlist("with")))


async def _open_table(request: Request) -> Response:
    return _json({"token": await _lobby(request).open(_parse(await request.body()))}, 201)


async def _summary(request: Request) -> Response:
    room, seat = await _lobby(request).find(request.path_params["token"])
    match = await room.match()
    status = "your turn" if match.may_move(seat) else "in play"
    return _json(
        {
            "game": match.game.name,
            "names": [other.name for other in room.header.seats],
            "host": seat == room.header.host,
            "status": "over" if match.state.over else status,
        }
    )


async def _close_table(request: Request) -> Response:
    room, seat = await _lobby(request).find(request.path_params["token"])
    if seat != room.header.host:
        return _json({"error": "Only the host can close a table."}, 403)
    await _lobby(request).close(room)
    return _json({})


async def _rules(request: Request) -> Response:
    room, _ = await _lobby(request).find(request.path_params["token"])
    return _json({"html": await run_in_threadpool(rulebook_html, (await room.match()).game)})


async def _saved(request: Request) -> Response:
    room, _ = await _lobby(request).find(request.path_params["token"])
    match = await room.match()
    return _download(match.game.name, match.saved())


async def _last(request: Request) -> Response:
    room, _ = await _lobby(request).find(request.path_params["token"])
    match = await room.match()
    if match.header.last is None:
        raise UsageError("This table has no earlier game that was finished.")
    return _download(match.game.name, match.header.last["saved"])


def _download(title: str, saved: object) -> Response:
    name = "-".join(re.findall("[a-z0-9]+", title.lower()))[:60] or "game"
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return Response(json.dumps(saved, indent=1), 200, headers, "application/json")


async def _replay(request: Request) -> Response:
    room, seat = await _lobby(request).find(request.path_params["token"])
    at = _parse(request.path_params["at"])
    if type(at) is not int:
        raise UsageError("A replay goes by the number of moves made.")
    return _json(await run_in_threadpool((await room.match()).replay, seat, at))


async def _socket(socket: WebSocket) -> None:
    await socket.accept()
    try:
        room, seat = await _lobby(socket).find(socket.path_params["token"])
        page = await room.join(seat)
    except RulekitError as error:
        return await socket.close(GONE if isinstance(error, NoSuchSeat) else DAMAGED, str(error))
    page.reads = "reads" in socket.query_params
    sender = asyncio.create_task(_deliver(page, socket))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            request = _parse(message.get("text") or "")
            await room.handle(page, request if isinstance(request, dict) else {})
    finally:
        sender.cancel()
        room.leave(page)


async def _deliver(page: Page, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while isinstance(message := await page.outbox.get(), str):
            await socket.send_text(message)
        await socket.close(*message)
