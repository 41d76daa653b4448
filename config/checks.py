"""System checks for configurations that would only partly work."""

import os

from django.conf import settings
from django.core.checks import CheckMessage, Error

NEEDS_REDIS = Error(
    "Several processes need Redis. Without it, spectators lag and rate limits are not shared",
    hint="Set the same REDIS_URL for all of them",
    id="arena.E001",
)


def check_redis(**_: object) -> list[CheckMessage]:
    """This sees only WEB_CONCURRENCY. `serve` also detects other processes, with a lock."""
    several = os.environ.get("WEB_CONCURRENCY", "").strip() not in ("", "0", "1")
    return [NEEDS_REDIS] if several and not settings.REDIS_URL else []


def check_trusted_proxy(**_: object) -> list[CheckMessage]:
    if not settings.SECURE_SSL_REDIRECT or settings.FREECELL_TRUSTED_PROXIES:
        return []
    return [
        Error(
            "FREECELL_URL is https, but no proxy is trusted, so pages would redirect in a loop",
            hint="Set FREECELL_TRUSTED_PROXIES to the address of the proxy that adds TLS",
            id="arena.E002",
        )
    ]
