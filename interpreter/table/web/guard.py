"""Keeps other web sites out. A page elsewhere can make a browser call this server, but not under its own name."""

import ipaddress
import socket
from collections import OrderedDict
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from . import limits
from .limits import RateLimit
from .proxy import Proxy

_REMEMBERED_ADDRESSES = 1_000
_SAFETY_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, host: str, proxy: Proxy | None) -> None:
        self.app = app
        self.proxy = proxy
        self.names = {"localhost", "127.0.0.1", "::1", host.lower()}
        if not is_loopback(host):
            machine = socket.gethostname().lower()
            self.names |= {machine, f"{machine.partition('.')[0]}.local"}
        if proxy:
            self.names.add(urlsplit(proxy.origin).hostname or "")
        self.rate_limits: OrderedDict[str, RateLimit] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SAFETY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal is None:
            await self.app(scope, receive, send_safely)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": refusal[1]}, refusal[0])(scope, receive, send_safely)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        # The address that the call came in on is this machine's own, whichever network that is.
        if "@" in host or "/" in host or name not in {*self.names, scope["server"][0]}:
            return 403, "This server does not go by that name. Use the address that it printed."
        origins = [f"http://{host}", *([self.proxy.origin] if self.proxy else [])]
        if headers.get("origin", origins[0]).lower() not in origins:
            return 403, "Another site's page may not use this server."
        client = self.proxy.client(scope["client"][0], headers) if self.proxy else scope["client"][0]
        if scope["path"].startswith(("/api/", "/socket/")) and not self._rate_limit(client).spend():
            return 429, "Too many requests. Wait a moment."
        return None

    def _rate_limit(self, address: str) -> RateLimit:
        rate_limit = self.rate_limits.setdefault(address, RateLimit(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST))
        self.rate_limits.move_to_end(address)
        if len(self.rate_limits) > _REMEMBERED_ADDRESSES:
            self.rate_limits.popitem(last=False)
        return rate_limit
