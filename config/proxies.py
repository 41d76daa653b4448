"""Who the client is. Any client can send forwarding headers, so only a trusted proxy's count."""

import logging
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings

from frontend.sockets.connection import Scope

logger = logging.getLogger(__name__)

_HOUSEHOLD_BITS = 64


def as_the_client_sent_it(scope: Scope) -> Scope:
    # Daphne takes this from a header too.
    scope["root_path"] = ""
    if (client := _parse((scope.get("client") or [""])[0])) is None:
        return scope
    if _is_trusted(client):
        if _header(scope, b"x-forwarded-proto").endswith("https"):
            scope["scheme"] = "https"
        # Each proxy adds its own peer at the end. What lies before an untrusted one is hearsay.
        hops = _header(scope, b"x-forwarded-for").split(",")
        while hops and _is_trusted(client) and (earlier := _parse(hops.pop().strip())):
            client = earlier
    elif settings.SECURE_SSL_REDIRECT and _header(scope, b"x-forwarded-proto"):
        _warn_once_of(client)
    scope["client"] = [_as_counted(client), 0]
    return scope


@lru_cache
def _warn_once_of(peer: IPv4Address | IPv6Address) -> None:
    logger.warning("%s acts as a proxy, but is not in FREECELL_TRUSTED_PROXIES: pages loop", peer)


def _header(scope: Scope, wanted: bytes) -> str:
    return b",".join(value for name, value in scope["headers"] if name == wanted).decode("latin-1")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.FREECELL_TRUSTED_PROXIES)


def _as_counted(address: IPv4Address | IPv6Address) -> str:
    """One IPv6 subscriber has a whole network of addresses, which must share one limit."""
    if isinstance(address, IPv6Address):
        return str(IPv6Address(int(address) >> _HOUSEHOLD_BITS << _HOUSEHOLD_BITS))
    return str(address)
