"""Opens the port and runs the server on it."""

import ipaddress
import socket

import ifaddr
import uvicorn

from . import limits
from .app import make_app
from .proxy import Proxy
from .rooms import Rooms

USUAL_PORT = 8642
_PORTS_TRIED = 20
_SECONDS_TO_STOP = 2


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, takes the usual one or the next that is free. Raises OSError."""
    *others, last = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]
    for number in others:
        try:
            return _listen_on(host, number)
        except OSError:
            continue
    return _listen_on(host, last)


def _listen_on(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # Connections inherit this. asyncio sets it only on listeners of its own, and without it a reply can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def why_not_listening(error: Exception) -> str:
    """From the error that `create_server` rewords: its number alone means different things on each system."""
    first = error.__context__ if isinstance(error.__context__, OSError) else error
    if isinstance(first, OSError) and not isinstance(first, socket.gaierror):
        return str(first.strerror).rstrip(".")
    return "there is no such address"


def address_of(host: str, bound: tuple[str, int]) -> str:
    """As it is typed into a browser. For a server on every network, that is its address on the likeliest."""
    if ipaddress.ip_address(bound[0].partition("%")[0]).is_unspecified:
        host = _own_address(":" in bound[0])
    return f"[{host}]:{bound[1]}" if ":" in host else f"{host}:{bound[1]}"


def _own_address(is_version_6: bool) -> str:
    found = [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv6 == is_version_6
    ]
    reachable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Home networks use 192.168, while 172 is most often a container's bridge.
    reachable.sort(key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))
    return reachable[0] if reachable else "localhost"


def make_server(rooms: Rooms, host: str, address: str, proxy: Proxy | None = None) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            make_app(rooms, host, address, proxy),
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            proxy_headers=False,
            server_header=False,
            access_log=False,  # an address holds a seat's key
            log_level="warning",
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
    )
