"""System checks for set-ups that would half work."""

import os

from django.conf import settings
from django.core.checks import CheckMessage, Error

NEEDS_REDIS = Error(
    "Several processes need Redis, or spectators would lag and limits be counted apart",
    hint="Set the same REDIS_URL for all of them",
    id="arena.E001",
)


def one_site(**_: object) -> list[CheckMessage]:
    """For what is declared. `serve` also finds out for itself whether it has company."""
    several = os.environ.get("WEB_CONCURRENCY", "").strip() not in ("", "0", "1")
    return [NEEDS_REDIS] if several and not settings.REDIS_URL else []


def proxy_for_tls(**_: object) -> list[CheckMessage]:
    if not settings.SECURE_SSL_REDIRECT or settings.FREECELL_TRUSTED_PROXIES:
        return []
    return [
        Error(
            "FREECELL_URL is https, but no proxy is trusted to say so, and every page would loop",
            hint="Set FREECELL_TRUSTED_PROXIES to the address of the proxy that adds TLS",
            id="arena.E002",
        )
    ]
