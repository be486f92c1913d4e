"""A server that the world reaches through an HTTPS proxy or tunnel."""

import ipaddress
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
_BITS_OF_A_HOUSEHOLD = 64  # it has all the IPv6 addresses that begin alike


def public_netloc(url: str) -> str:
    """As a browser sends it. Raises ValueError, with what is wrong."""
    parts = urlsplit(url.strip())
    if parts.scheme != "https" or not parts.hostname:
        raise ValueError("It must begin with https://, since every link holds a key.")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username is not None:
        raise ValueError("It must be a whole site, such as https://cards.example.org, with nothing after the name.")
    name = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    return name if parts.port in (None, 443) else f"{name}:{parts.port}"


@dataclass(frozen=True)
class Proxy:
    netloc: str
    networks: Sequence[Network]  # from which it calls
    host_key: str

    @property
    def origin(self) -> str:
        return f"https://{self.netloc}"

    def client(self, peer: str, headers: Headers) -> str:
        """A proxy adds its caller to the end of the header. Anything before that is the caller's own claim."""
        with suppress(ValueError):
            if any(_address(peer) in network for network in self.networks):
                address = _address(",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2].strip())
                bits = _BITS_OF_A_HOUSEHOLD if address.version == 6 else 32
                return str(ipaddress.ip_network((address, bits), strict=False).network_address)
        return peer

    def is_the_host(self, headers: Headers) -> bool:
        return secrets.compare_digest(headers.get("authorization", "").encode(), f"Bearer {self.host_key}".encode())


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address
