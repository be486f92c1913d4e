"""The addresses that the server answers."""

import io
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from ...bots.roster import default_opponent
from ...language.diagnostics import GameError
from ...language.files.params import SettingError
from . import limits
from .guard import Guard, is_loopback
from .hosting import obey_the_host
from .limits import Refusal
from .notes import note_of
from .proxy import Proxy
from .room import Result, run_on
from .rooms import Rooms
from .saved import HOST, SPECTATOR
from .seats import players_on_offer
from .sockets import Sockets

_STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
# An SVG opened on its own could otherwise run a script as this site.
_PICTURE_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    "cache-control": "max-age=31536000, immutable",
}


class Routes:
    def __init__(self, rooms: Rooms, address: str, proxy: Proxy | None) -> None:
        """`address` is where other devices find the server, if they can."""
        self.rooms = rooms
        self.address = address
        self.proxy = proxy
        self.files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}

    def file(self, request: Request) -> Response:
        path = self.files.get(request.path_params.get("name", "index.html"))
        if path is None:
            raise Refusal("There is no such file.", 404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    def picture(self, request: Request) -> Response:
        picture = self.rooms.store.picture(request.path_params["digest"])
        return Response(picture.data, media_type=picture.media_type, headers=_PICTURE_HEADERS)

    async def games(self, request: Request) -> Response:
        self._require_the_host(request)
        catalogue = self.rooms.catalogue
        games = await run_on(self.rooms.pools.loading, catalogue.listing)
        return JSONResponse({"games": games, "first": catalogue.first})

    async def form(self, request: Request) -> Response:
        self._require_the_host(request)
        form = await run_on(self.rooms.pools.loading, self.rooms.catalogue.form, request.path_params["game"])
        seating = {"kinds": players_on_offer(), "bot": default_opponent(), "name_length": limits.NAME_LENGTH}
        return JSONResponse(form | seating)

    async def new_table(self, request: Request) -> Response:
        self._require_the_host(request)
        table = await self.rooms.set_table(await _json_of(request))
        return JSONResponse({"key": (await self.rooms.keys(table))[HOST]}, 201)

    async def links(self, request: Request) -> Response:
        """The host has every link, and anyone else their own and the spectators'."""
        table, role = await self.rooms.find(request.path_params["key"])
        async with self.rooms.room(table) as room:
            links = [
                {
                    "seat": None if other == SPECTATOR else other,
                    "name": "Spectators" if other == SPECTATOR else room.plan.names[other],
                    "key": key,
                    "url": self._url(request, key),
                }
                for other, key in (await self.rooms.keys(table)).items()
                if other != HOST and (role == HOST or other in (role, SPECTATOR))
            ]
            local = not self.proxy and is_loopback(request.url.replace(netloc=self._netloc(request)).hostname or "")
            answer = {"name": room.state.game.name, "links": links, "local": local}
            summary = await self._stored(self.rooms.store.summary, request.path_params["key"])
            answer |= summary or {}
            notes = await self._stored(self.rooms.store.notes, table)
            answer["notes"] = [asdict(note) for note in notes if role in (HOST, note.seat)]
            if role == HOST:
                answer |= {"players": room.plan.players, "kinds": players_on_offer(), "game": room.plan.game}
            return JSONResponse(answer | {"name_length": limits.NAME_LENGTH, "note_length": limits.NOTE_LENGTH})

    async def summaries(self, request: Request) -> Response:
        keys = await _json_of(request)
        if not (isinstance(keys, list) and all(isinstance(key, str) and key.isascii() for key in keys)):
            raise Refusal("The request must be a list of keys.")
        return JSONResponse(await self._stored(lambda: [self.rooms.store.summary(key) for key in keys]))

    async def host(self, request: Request) -> Response:
        return JSONResponse(
            {"key": await obey_the_host(self.rooms, request.path_params["key"], await _json_of(request))}
        )

    async def note(self, request: Request) -> Response:
        table, role = await self.rooms.find(request.path_params["key"])
        if role < 0:
            raise Refusal("Only a player can leave a note.", 403)
        note = note_of(await _json_of(request), role)
        async with self.rooms.room(table) as room:
            room.require_the_end()
            await self._stored(self.rooms.store.add_note, table, note)
        return JSONResponse(asdict(note))

    async def code(self, request: Request) -> Response:
        await self.rooms.find(key := request.path_params["key"])
        drawn = io.BytesIO()
        segno.make(self._url(request, key), error="m", micro=False).save(drawn, "svg", light="#fff", omitsize=True)
        return Response(drawn.getvalue(), media_type="image/svg+xml")

    async def rematch(self, request: Request) -> Response:
        table, role = await self.rooms.find(request.path_params["key"])
        is_trusted = role == HOST or self._is_the_host(request)
        key, warnings = await self.rooms.rematch(table, role, is_trusted), list[str]()
        with suppress(GameError, Refusal):  # the file may have changed again since
            async with self.rooms.room(table) as room:
                warnings = await run_on(self.rooms.pools.loading, self.rooms.warnings, room.plan) if is_trusted else []
        return JSONResponse({"key": key, "warnings": warnings})

    async def record(self, request: Request) -> Response:
        table, _ = await self.rooms.find(request.path_params["key"])
        async with self.rooms.room(table) as room:
            text = await run_on(self.rooms.pools.loading, room.record)
        return Response(text, media_type="application/json")

    async def _stored(self, read: Callable[..., Result], *arguments: object) -> Result:
        return await run_on(self.rooms.pools.moving, read, *arguments)

    def _is_the_host(self, request: Request) -> bool:
        """Without a proxy, anyone who reaches the server may be."""
        return not self.proxy or self.proxy.is_the_host(request.headers)

    def _require_the_host(self, request: Request) -> None:
        if not self._is_the_host(request):
            raise Refusal("Only the host can set a table here. To play, open the link that they sent you.", 401)

    def _netloc(self, request: Request) -> str:
        """A link made at `localhost` must still work on a phone."""
        return self.address if is_loopback(request.url.hostname or "") else request.url.netloc

    def _url(self, request: Request, key: str) -> str:
        return (self.proxy.origin if self.proxy else f"http://{self._netloc(request)}") + f"/table/{key}"


async def _json_of(request: Request) -> Any:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MESSAGE_BYTES:
                raise Refusal(f"A request is limited to {limits.MESSAGE_BYTES:,} bytes.", 413)
        return json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal("The request must be JSON.") from None


async def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, SettingError):
        text, status = f"{error.diagnostics[0].message} {error.diagnostics[0].hint}".strip(), 400
    else:
        text, status = str(error), error.status if isinstance(error, Refusal) else 422
    return Response(json.dumps({"error": text}), status, media_type="application/json")


def make_app(rooms: Rooms, host: str, address: str, proxy: Proxy | None = None) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        await rooms.close()

    routes = Routes(rooms, address, proxy)
    return Starlette(
        routes=[
            *(Route(page, routes.file) for page in ("/", "/new/{game}", "/invite/{key}", "/table/{key}")),
            Route("/static/{name}", routes.file),
            Route("/pictures/{digest}", routes.picture),
            Route("/api/games", routes.games),
            Route("/api/games/{game}", routes.form),
            Route("/api/tables", routes.new_table, methods=["POST"]),
            Route("/api/summaries", routes.summaries, methods=["POST"]),
            Route("/api/tables/{key}/host", routes.host, methods=["POST"]),
            Route("/api/tables/{key}/note", routes.note, methods=["POST"]),
            Route("/api/tables/{key}/links", routes.links),
            Route("/api/tables/{key}/code", routes.code),
            Route("/api/tables/{key}/record", routes.record),
            Route("/api/tables/{key}/rematch", routes.rematch, methods=["POST"]),
            WebSocketRoute("/socket/{key}", Sockets(rooms, bool(proxy)).serve),
        ],
        middleware=[Middleware(Guard, host=host, proxy=proxy)],
        exception_handlers={Refusal: _refused, GameError: _refused},
        lifespan=lifespan,
    )
