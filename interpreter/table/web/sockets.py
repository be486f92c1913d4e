"""One browser's socket, from its greeting to its close."""

import asyncio
import json
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from . import limits
from .frames import encoded
from .limits import RateLimit, Refusal
from .room import Guest, Room, run_on
from .rooms import Rooms

_NOT_WELCOME, _TRY_LATER = 4000, 1013  # close codes: the page connects again after any but the first


class Sockets:
    def __init__(self, rooms: Rooms, is_public: bool) -> None:
        self.rooms = rooms
        self.is_public = is_public
        self.open = 0

    async def serve(self, socket: WebSocket) -> None:
        self.open += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                try:
                    await self._seat(socket)
                except Refusal as refusal:
                    await socket.send_text(encoded("refused", text=str(refusal)))
                    await socket.close(_TRY_LATER if refusal.status in (429, 503) else _NOT_WELCOME)
        finally:
            self.open -= 1

    async def _seat(self, socket: WebSocket) -> None:
        if self.open > limits.SOCKETS:
            raise Refusal(f"The server has its limit of {limits.SOCKETS:,} browsers.", 503)
        table, role = await self.rooms.find(socket.path_params["key"])
        async with self.rooms.room(table) as room:
            guest = Guest(role, self.is_public)
            await room.enter(guest, socket.path_params["key"])
            sending = asyncio.create_task(_send_all(socket, guest))
            try:
                rate_limit = RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
                while (message := await socket.receive())["type"] == "websocket.receive":
                    if not rate_limit.spend():
                        raise Refusal(f"The limit is {limits.MESSAGES_A_SECOND} messages a second.", 429)
                    try:
                        await _obey(room, guest, message.get("text") or "")
                    except Refusal as refusal:
                        guest.send(encoded("refused", text=str(refusal)))
            finally:
                room.leave(guest)
                sending.cancel()


async def _send_all(socket: WebSocket, guest: Guest) -> None:
    """Apart from the table's own work, which a slow browser must not hold up."""
    with suppress(WebSocketDisconnect, RuntimeError):  # either way the socket has closed
        while (message := await guest.outbox.get()) is not None:
            await socket.send_text(message)
        await socket.close(_NOT_WELCOME if guest.is_turned_away else _TRY_LATER)


async def _obey(room: Room, guest: Guest, text: str) -> None:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("A message must be JSON text.") from None
    match message:
        case {"type": "move", "number": int(number), "offer": offer}:
            await room.move(guest, number, offer, message.get("cards"), message.get("amount"))
        case {"type": "replay", "number": number}:
            guest.send(await run_on(room.pools.loading, room.replay, guest, number))
        case {"type": "log", "before": before}:
            guest.send(await run_on(room.pools.loading, room.earlier, guest, before))
        case {"type": "ping"}:
            guest.send(encoded("pong"))
        case _:
            raise Refusal("A message is a `move`, a `replay`, a `log` or a `ping`.")
