"""The client's address. Anyone can send forwarding headers, so only a trusted proxy's are used."""

import logging
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings

from frontend.sockets.connection import Scope

logger = logging.getLogger(__name__)

_IPV6_HOST_BITS = 64


def apply_forwarded_headers(scope: Scope) -> Scope:
    """Set the scope's client address and scheme to those that the visitor used."""
    # Daphne takes this from a header, which any client could send.
    scope["root_path"] = ""
    if (client := _parse((scope.get("client") or [""])[0])) is None:
        return scope
    if _is_trusted(client):
        if _header(scope, b"x-forwarded-proto").endswith("https"):
            scope["scheme"] = "https"
        # Each proxy appends its own peer. Anything before an untrusted address could be forged.
        hops = _header(scope, b"x-forwarded-for").split(",")
        while hops and _is_trusted(client) and (earlier := _parse(hops.pop().strip())):
            client = earlier
    elif settings.SECURE_SSL_REDIRECT and _header(scope, b"x-forwarded-proto"):
        _warn_of_untrusted_proxy(client)
    scope["client"] = [_rate_limit_address(client), 0]
    return scope


@lru_cache
def _warn_of_untrusted_proxy(peer: IPv4Address | IPv6Address) -> None:
    """Cached so that it warns once per address."""
    logger.warning(
        "%s acts as a proxy, but is not in FREECELL_TRUSTED_PROXIES, so pages redirect in a loop",
        peer,
    )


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


def _rate_limit_address(address: IPv4Address | IPv6Address) -> str:
    """One IPv6 subscriber has a whole /64 network, whose addresses must share one limit."""
    if isinstance(address, IPv6Address):
        return str(IPv6Address(int(address) >> _IPV6_HOST_BITS << _IPV6_HOST_BITS))
    return str(address)
