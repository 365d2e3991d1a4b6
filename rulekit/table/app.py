"""The web application: three pages, their files, a small JSON API and a socket for each seat.

Every address that it gives out is relative, so a proxy may serve it under any path.
"""

import asyncio
import io
import json
import mimetypes
import re
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote

import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from rulekit.describe import rulebook_html
from rulekit.errors import RulekitError, UsageError
from rulekit.table.catalog import in_words
from rulekit.table.connection import attend, parse
from rulekit.table.evening import FinishedGame, replayed, standings
from rulekit.table.house_rules import clashes
from rulekit.table.journal import Seat
from rulekit.table.layout import describe_board
from rulekit.table.lobby import Lobby, LobbyFull
from rulekit.table.match import Match
from rulekit.table.origin_guard import Guard
from rulekit.table.room import Room
from rulekit.table.seating import NoSuchSeat, seat_of
from rulekit.table.settings import MESSAGE_BYTES

STATIC = Path(__file__).parent / "static"
_HOME = re.compile(r"https?://[!-~]{1,500}/")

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
            Route("/join/{key}", lambda _: FileResponse(STATIC / "join.html")),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/api/games", _games),
            Route("/api/setup", _setup),
            Route("/api/clashes", _clashes),
            Route("/api/tables", _open_table, methods=["POST"]),
            Route("/api/seats/{token}", _summary),
            Route("/api/seats/{token}", _close_table, methods=["DELETE"]),
            Route("/api/seats/{token}/rules", _rules),
            Route("/api/seats/{token}/saved", _saved),
            Route("/api/seats/{token}/last", _last),
            Route("/api/seats/{token}/replay/{at}", _replay),
            Route("/api/seats/{token}/seating", _seating),
            Route("/api/seats/{token}/games", _evening),
            Route("/api/seats/{token}/games/{key}", _finished_table),
            Route("/api/seats/{token}/games/{key}/saved", _finished_saved),
            Route("/api/seats/{token}/games/{key}/replay/{at}", _finished_replay),
            Route("/api/invitations/{key}", _invitation),
            Route("/api/invitations/{key}", _claim, methods=["POST"]),
            Route("/api/invitations/{key}/qr", _qr_code),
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


def _refuse(_: Request, error: Exception) -> Response:
    status = 404 if isinstance(error, NoSuchSeat) else 429 if isinstance(error, LobbyFull) else 400
    return _json({"error": in_words(error)}, status)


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


def _clashes(request: Request) -> Response:
    query, catalog = request.query_params, _lobby(request).catalog
    return _json({"clashes": clashes(catalog, query.get("game", ""), query.getlist("with"))})


async def _open_table(request: Request) -> Response:
    return _json({"token": await _lobby(request).open(parse(await request.body()))}, 201)


async def _seated(request: Request) -> tuple[Room, Match, int]:
    room = await _lobby(request).find(token := request.path_params["token"])
    match = await room.match()
    return room, match, seat_of(match.header, token)


async def _summary(request: Request) -> Response:
    room, match, seat = await _seated(request)
    status = "your turn" if match.may_move(seat) else "in play"
    return _json(
        {
            "game": match.game.name,
            "names": [other.name for other in match.header.seats],
            "seat": seat,
            "host": room.presence.may_host(match.header, seat),
            "status": "over" if match.state.over else status,
            "dealt": room.dealt,
        }
    )


async def _close_table(request: Request) -> Response:
    room = await _lobby(request).find(token := request.path_params["token"])
    if not room.presence.may_host(room.header, seat_of(room.header, token)):
        return _json({"error": "Only the host can close a table."}, 403)
    await _lobby(request).close(room)
    return _json({})


async def _rules(request: Request) -> Response:
    _, match, _ = await _seated(request)
    return _json({"html": await run_in_threadpool(rulebook_html, match.game)})


async def _seating(request: Request) -> Response:
    _, match, _ = await _seated(request)
    allowed, bots = match.game.rules.players, _lobby(request).settings.bots
    return _json({"min": allowed.minimum, "max": allowed.maximum, "bots": bots})


async def _invitation(request: Request) -> Response:
    match = await (await _lobby(request).find_invited(request.path_params["key"])).match()
    seats = [{"name": s.name, "bot": s.bot, "open": s.open} for s in match.header.seats]
    about = {"game": match.game.name, "about": match.game.program.about}
    return _json({**about, "number": match.header.number, "seats": seats})


async def _claim(request: Request) -> Response:
    room = await _lobby(request).find_invited(request.path_params["key"])
    match parse(await request.body()):
        case {"number": int(number), "seat": int(seat), "name": str(name)}:
            return _json({"token": await room.claim(number, seat, name)}, 201)
    raise UsageError("Taking a seat needs the game's `number`, a `seat` and a `name`.")


async def _qr_code(request: Request) -> Response:
    """Only the page knows the address at which its friends can reach the server."""
    await _lobby(request).find_invited(key := request.path_params["key"])
    home = request.query_params.get("home", "")
    if not _HOME.fullmatch(home):
        raise UsageError("`home` is the address of the first page.")
    picture = io.BytesIO()
    code = await run_in_threadpool(segno.make_qr, f"{home}join/{key}")
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def _evening(request: Request) -> Response:
    room, match, seat = await _seated(request)
    games, seats = await run_in_threadpool(room.evening.games, match), match.header.seats
    listed = [game.describe(seats[seat]) for game in games]
    missing = room.evening.unreadable
    return _json({"games": listed, "standings": standings(games, seats), "unreadable": missing})


async def _finished(request: Request) -> tuple[int, FinishedGame, Seat]:
    """The game that the address names, its place in the evening, and who asks."""
    room, match, seat = await _seated(request)
    place, game = await run_in_threadpool(room.evening.find, match, request.path_params["key"])
    return place, game, match.header.seats[seat]


async def _finished_table(request: Request) -> Response:
    _, game, viewer = await _finished(request)
    match = await run_in_threadpool(replayed, game)
    board = await run_in_threadpool(describe_board, match.game.program, game.seat_of(viewer) or 0)
    return _json({**board, **game.describe(viewer), "length": match.at})


async def _finished_replay(request: Request) -> Response:
    _, game, viewer = await _finished(request)
    return await _step(request, await run_in_threadpool(replayed, game), game.seat_of(viewer))


async def _finished_saved(request: Request) -> Response:
    place, game, _ = await _finished(request)
    return await _download(place, game)


async def _saved(request: Request) -> Response:
    room, match, _ = await _seated(request)
    return await _download(*await run_in_threadpool(room.evening.current, match))


async def _last(request: Request) -> Response:
    room, match, _ = await _seated(request)
    if not (last := await run_in_threadpool(room.evening.last_before, match)):
        raise UsageError("This table has no earlier game that was finished.")
    return await _download(*last)


async def _download(place: int, game: FinishedGame) -> Response:
    title = "-".join(re.findall("[a-z0-9]+", game.title.lower()))[:60] or "cards"
    when = time.strftime("%Y-%m-%d-%H%M", time.localtime(game.dealt)) if game.dealt else game.key
    headers = {"Content-Disposition": f'attachment; filename="{title}-{when}-game-{place}.json"'}
    text = json.dumps(await run_in_threadpool(game.saved), indent=1)
    return Response(text, 200, headers, "application/json")


async def _replay(request: Request) -> Response:
    _, match, seat = await _seated(request)
    return await _step(request, match, seat)


async def _step(request: Request, match: Match, seat: int | None) -> Response:
    at = parse(request.path_params["at"])
    if type(at) is not int:
        raise UsageError("A replay goes by the number of moves made.")
    return _json(await run_in_threadpool(match.replay, seat, at))


async def _socket(socket: WebSocket) -> None:
    await attend(socket, _lobby(socket))
