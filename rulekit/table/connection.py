"""A page's WebSocket: its requests go to the room, and its outbox goes out."""

import asyncio
import json
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from rulekit.errors import RulekitError
from rulekit.table.lobby import Lobby
from rulekit.table.page import DAMAGED, GONE, Page
from rulekit.table.room import Room
from rulekit.table.seating import NoSuchSeat
from rulekit.table.settings import BEAT_SECONDS, SILENCE_SECONDS

_BEAT = json.dumps({"type": "beat"})


def parse(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


async def attend(socket: WebSocket, lobby: Lobby) -> None:
    """Runs until the connection ends."""
    await socket.accept()
    try:
        room = await lobby.find(token := socket.path_params["token"])
        page = await room.join(token, "reads" in socket.query_params)
    except RulekitError as error:
        return await socket.close(GONE if isinstance(error, NoSuchSeat) else DAMAGED, str(error))
    sender = asyncio.create_task(_deliver(room, page, socket))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            request = parse(message.get("text") or "")
            await room.handle(page, request if isinstance(request, dict) else {})
    finally:
        sender.cancel()
        room.leave(page)


async def _deliver(room: Room, page: Page, socket: WebSocket) -> None:
    # A script cannot see pings, so a page asks for beats to tell that it has been cut off.
    quiet = BEAT_SECONDS if "beat" in socket.query_params else None
    try:
        while isinstance(message := await _next(page, quiet), str):
            async with asyncio.timeout(SILENCE_SECONDS):
                await socket.send_text(message)
        await socket.close(*message)
    except (WebSocketDisconnect, RuntimeError):
        # The page has closed it. It keeps its seat until `attend` has read its last requests.
        return
    except TimeoutError:
        pass
    # A connection that is cut off with unsent data is not reported as ended for many minutes.
    room.leave(page)


async def _next(page: Page, quiet: float | None) -> str | tuple[int, str]:
    with suppress(TimeoutError):
        async with asyncio.timeout(quiet):
            return await page.outbox.get()
    return _BEAT
