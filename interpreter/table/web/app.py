"""The addresses that the server answers."""

import io
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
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
from .limits import Refusal
from .room import run_on
from .rooms import Rooms, players_on_offer
from .sockets import Sockets
from .store import HOST, SPECTATOR

_STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
# An SVG opened on its own could otherwise run a script as this site.
_PICTURE_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    "cache-control": "max-age=31536000, immutable",
}


class Routes:
    def __init__(self, rooms: Rooms, address: str) -> None:
        """`address` is where other devices find the server, if they can."""
        self.rooms = rooms
        self.address = address
        self.files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}

    def file(self, request: Request) -> Response:
        path = self.files.get(request.path_params.get("name", "index.html"))
        if path is None:
            raise Refusal("There is no such file.", 404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    def picture(self, request: Request) -> Response:
        picture = self.rooms.store.picture(request.path_params["digest"])
        return Response(picture.data, media_type=picture.media_type, headers=_PICTURE_HEADERS)

    async def games(self, _: Request) -> Response:
        catalogue = self.rooms.catalogue
        games = await run_on(self.rooms.pools.loading, catalogue.listing)
        return JSONResponse({"games": games, "first": catalogue.first})

    async def form(self, request: Request) -> Response:
        form = await run_on(self.rooms.pools.loading, self.rooms.catalogue.form, request.path_params["game"])
        seating = {"kinds": players_on_offer(), "bot": default_opponent(), "name_length": limits.NAME_LENGTH}
        return JSONResponse(form | seating)

    async def new_table(self, request: Request) -> Response:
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
            local = is_loopback(request.url.replace(netloc=self._netloc(request)).hostname or "")
            return JSONResponse({"name": room.state.game.name, "links": links, "local": local})

    async def code(self, request: Request) -> Response:
        await self.rooms.find(key := request.path_params["key"])
        drawn = io.BytesIO()
        segno.make(self._url(request, key), error="m", micro=False).save(drawn, "svg", light="#fff", omitsize=True)
        return Response(drawn.getvalue(), media_type="image/svg+xml")

    async def rematch(self, request: Request) -> Response:
        return JSONResponse({"key": await self.rooms.rematch(*await self.rooms.find(request.path_params["key"]))})

    async def record(self, request: Request) -> Response:
        table, _ = await self.rooms.find(request.path_params["key"])
        async with self.rooms.room(table) as room:
            text = await run_on(self.rooms.pools.loading, room.record)
        return Response(text, media_type="application/json")

    def _netloc(self, request: Request) -> str:
        """A link made at `localhost` must still work on a phone."""
        return self.address if is_loopback(request.url.hostname or "") else request.url.netloc

    def _url(self, request: Request, key: str) -> str:
        return f"http://{self._netloc(request)}/table/{key}"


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


def make_app(rooms: Rooms, host: str, address: str) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        await rooms.close()

    routes = Routes(rooms, address)
    return Starlette(
        routes=[
            *(Route(page, routes.file) for page in ("/", "/new/{game}", "/invite/{key}", "/table/{key}")),
            Route("/static/{name}", routes.file),
            Route("/pictures/{digest}", routes.picture),
            Route("/api/games", routes.games),
            Route("/api/games/{game}", routes.form),
            Route("/api/tables", routes.new_table, methods=["POST"]),
            Route("/api/tables/{key}/links", routes.links),
            Route("/api/tables/{key}/code", routes.code),
            Route("/api/tables/{key}/record", routes.record),
            Route("/api/tables/{key}/rematch", routes.rematch, methods=["POST"]),
            WebSocketRoute("/socket/{key}", Sockets(rooms).serve),
        ],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers={Refusal: _refused, GameError: _refused},
        lifespan=lifespan,
    )
