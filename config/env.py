"""Settings from environment variables. A bad value is an error that names its variable.

A variable that is empty counts as unset.
"""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import time
from difflib import get_close_matches
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path
from redis.connection import parse_url

from games.rules import find_variant

T = TypeVar("T")

_env = environ.Env()
# Every variable that is read adds itself.
_known = set[str]()

_BOOLEANS = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}

_SQLITE = "django.db.backends.sqlite3"
_DATABASE_OPTIONS: dict[str, dict[str, Any]] = {
    _SQLITE: {
        # A deferred transaction that reads and then writes fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        # An acknowledged move must survive a power cut. On macOS a sync reaches only the drive's
        # cache unless fullfsync is on; other systems ignore that pragma.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
    "django.db.backends.postgresql": {
        # Enough for the writer, the sockets' four threads, the six for jobs, and the views.
        "pool": {"min_size": 2, "max_size": 15, "timeout": 5, "reconnect_timeout": 5},
        "connect_timeout": 5,
        # Without these, it takes minutes to notice that the database's host is gone.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "tcp_user_timeout": 15_000,
    },
}


def string(name: str) -> str:
    _known.add(name)
    return os.environ.get(name, "")


def unknown_variables() -> dict[str, str]:
    """The variables that look like settings but are none, each with the nearest real name."""
    given = {name for name, value in os.environ.items() if name.startswith("FREECELL_") and value}
    return {name: get_close_matches(name, _known, 1, 0)[0] for name in sorted(given - _known)}


def _read(name: str, parse: Callable[[str], T], default: T, expected: str) -> T:
    """Each caller brings a strict `parse`: django-environ's own would read a typo as "off"."""
    if not (text := string(name).strip()):
        return default
    try:
        value: T = _env(name, cast=lambda found: parse(found.strip()))
    except (ValueError, LookupError, OSError, ImproperlyConfigured):
        raise ImproperlyConfigured(f"{name} must be {expected}, not {text!r}") from None
    return value


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text, re.ASCII):
        raise ValueError(text)
    return text


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def boolean(name: str, *, default: bool) -> bool:
    return _read(name, lambda text: _BOOLEANS[text.lower()], default, "on or off")


def integer(name: str, *, default: int, maximum: int, minimum: int = 1) -> int:
    def parse(text: str) -> int:
        if not minimum <= int(_matching(r"0|[1-9]\d*", text)) <= maximum:
            raise ValueError(text)
        return int(text)

    return _read(name, parse, default, f"a number from {minimum} to {maximum}")


def decimal(name: str, *, default: float) -> float:
    def parse(text: str) -> float:
        return float(_matching(r"\d{1,6}(\.\d+)?", text))

    return _read(name, parse, default, "a number such as 8, 6.5 or 0")


def choice(name: str, *options: str, default: str) -> str:
    def parse(text: str) -> str:
        return options[options.index(text.lower())]

    return _read(name, parse, default, " or ".join(options))


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    expected = "addresses and networks, such as 192.0.2.1,10.0.0.0/8"
    return _read(name, lambda text: [ip_network(word) for word in _words(text)], [], expected)


def hosts(name: str, *, default: list[str]) -> list[str]:
    def parse(text: str) -> list[str]:
        return [_matching(r"[a-z0-9.-]+(:\d{1,5})?", word) for word in _words(text.lower())]

    return _read(name, parse, default, "host names, such as discord.com,chat.example:8065")


def variant_keys(name: str, *, default: str) -> list[str]:
    def parse(text: str) -> list[str]:
        return [find_variant(key).key for key in _words(text.lower())]

    return _read(name, parse, parse(default), "a list of variants, such as freecell,8x2,seahaven")


def times_of_day(name: str, *, default: str) -> list[time]:
    def parse(text: str) -> list[time]:
        words = [] if text.lower() == "off" else _words(text)
        return [time.fromisoformat(_matching(r"\d\d?:\d\d", word).zfill(5)) for word in words]

    return _read(name, parse, parse(default), "a list of times, such as 12:30,20:00, or off")


def time_zone() -> str:
    expected = "a zone such as Europe/Oslo"
    return _read("FREECELL_TIME_ZONE", lambda text: ZoneInfo(text).key, "UTC", expected)


def site_url() -> str:
    """The URL at which players reach the site, or an empty string."""

    def parse(text: str) -> str:
        # Caddy reads the same variable. With a slash at the end, it would serve only the home page.
        return _matching(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", text.lower())

    return _read("FREECELL_URL", parse, "", "like https://cards.example, with no slash at the end")


def configured_hosts() -> list[str]:
    own = re.sub(r"^https?://|:\d+$", "", site_url())
    return _words(f"{own} {string('FREECELL_ALLOWED_HOSTS')}")


def mail_server() -> dict[str, Any]:
    """Django's EMAIL_* settings."""
    if not (url := os.environ.get("EMAIL_URL")):
        return {"EMAIL_HOST": ""}
    if not site_url():
        # A link built from the request's Host header could lead to an attacker's site.
        raise ImproperlyConfigured("EMAIL_URL needs FREECELL_URL too, for the links in e-mails")
    with suppress(ValueError):
        scheme = urlsplit(url).scheme
        if scheme in _MAIL_PORTS and (found := _env.email_url_config(url))["EMAIL_HOST"]:
            return {
                "EMAIL_HOST": found["EMAIL_HOST"],
                "EMAIL_PORT": found["EMAIL_PORT"] or _MAIL_PORTS[scheme],
                "EMAIL_HOST_USER": found["EMAIL_HOST_USER"] or "",
                "EMAIL_HOST_PASSWORD": found["EMAIL_HOST_PASSWORD"] or "",
                # Here smtps means TLS from the first byte. To django-environ it means STARTTLS.
                "EMAIL_USE_SSL": scheme == "smtps",
                "EMAIL_USE_TLS": scheme == "smtp+tls",
            }
    # The value is not quoted, because it can hold a password.
    raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587")


def single_sign_on() -> tuple[str, list[dict[str, Any]]]:
    """The issuer, and django-allauth's description of the site as its client. Both may be empty."""

    def parse(text: str) -> str:
        # Without TLS, anyone on the way could answer in the provider's place.
        loopback = r"http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?"
        issuer = _matching(rf"(https://[^\s/?#@]+|{loopback})(/[^\s?#]*)?", text)
        return issuer.removesuffix("/.well-known/openid-configuration").rstrip("/")

    names = "FREECELL_OIDC_ISSUER", "FREECELL_OIDC_CLIENT_ID", "FREECELL_OIDC_SECRET"
    issuer = _read(names[0], parse, "", "an https:// URL, such as https://accounts.google.com")
    client_id, secret = (string(name).strip() for name in names[1:])
    if not (issuer or client_id or secret or string("FREECELL_OIDC_DOMAINS")):
        return "", []
    if missing := [name for name in names if not string(name).strip()]:
        raise ImproperlyConfigured(f"Single sign-on needs {' and '.join(missing)} too")
    options = {"server_url": issuer, "oauth_pkce_enabled": True}
    client = {"client_id": client_id, "secret": secret, "settings": options}
    return issuer, [{"provider_id": "sso", "name": "Single sign-on", **client}]


def mail_domains(name: str) -> list[str]:
    def parse(text: str) -> list[str]:
        words = (word.removeprefix("@") for word in _words(text.lower()))
        return [_matching(r"[a-z0-9-]+(\.[a-z0-9-]+)+", word) for word in words]

    return _read(name, parse, [], "domains, such as example.com,example.org")


def secret_key() -> str:
    # django-environ would take a key that starts with "$" for the name of another variable.
    if key := os.environ.get("SECRET_KEY"):
        return key
    path = _in_data_dir("secret-key")
    with FileLock(_in_data_dir("secret-key.lock")):
        if not (path.exists() and path.read_text().strip()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def backup_dir() -> Path:
    return Path(string("FREECELL_BACKUP_DIR") or _data_dir() / "backups").expanduser().absolute()


def database() -> dict[str, Any]:
    config: dict[str, Any] = {}
    if url := os.environ.get("DATABASE_URL"):
        # django-environ's parser would turn a "+" in a path into a space, and not decode the host.
        # The error is dropped because it can quote the password.
        with suppress(ValueError):
            config = dict(dj_database_url.parse(url, conn_health_checks=True))
    else:
        config = {"ENGINE": _SQLITE, "NAME": _in_data_dir("arena.sqlite3")}
    options = _DATABASE_OPTIONS.get(config.get("ENGINE", ""))
    if options is None or config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path"
        )
    if config["ENGINE"] == _SQLITE:
        _create_private_file(Path(config["NAME"]))
        # Keep connections open: opening one takes as long as several queries.
        config["CONN_MAX_AGE"] = None
    else:
        _require_psycopg()
        # Behind PgBouncer, a cursor's next rows may be asked of another session.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def redis_url() -> str:
    if url := os.environ.get("REDIS_URL", ""):
        try:
            parse_url(url)  # type: ignore[no-untyped-call]
        except ValueError:
            raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0") from None
    return url


def channel_layers(url: str, prefix: str) -> dict[str, Any]:
    """A single process needs no channel layer, because it reaches every socket itself."""
    if not url:
        return {}
    # The list-based layer drops idle connections, and drops messages when it is full.
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    # Without the health check, a subscriber would wait forever on a host that has vanished.
    waits = {"socket_connect_timeout": 2, "socket_timeout": 2, "health_check_interval": 10}
    host = {"address": url, **waits}
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [host], "prefix": prefix}}}


def caches(url: str, prefix: str) -> dict[str, Any]:
    """Redis if it is set, so that processes share what they render. Otherwise local memory."""
    if not url:
        backend = "config.cache.LocalCache"
        return {"default": {"BACKEND": backend, "OPTIONS": {"MAX_ENTRIES": 2000}}}
    # Django's own backend would raise while Redis is down. With this one, every read is a miss.
    options = {
        "IGNORE_EXCEPTIONS": True,
        "REDIS_CLIENT_CLASS": "games.infra.redis_breaker.CacheClient",
        "SOCKET_CONNECT_TIMEOUT": 0.25,
        "SOCKET_TIMEOUT": 0.25,
    }
    backend = "config.cache.SharedCache"
    return {
        "default": {"BACKEND": backend, "LOCATION": url, "KEY_PREFIX": prefix, "OPTIONS": options}
    }


def _require_psycopg() -> None:
    try:
        import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL is for PostgreSQL, but psycopg cannot be loaded. "
            "Install PostgreSQL's client library, libpq"
        ) from None


def _create_private_file(database: Path) -> None:
    """The database holds sessions and sealed deals, and SQLite would let every user read it."""
    try:
        if not database.exists():
            database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            database.touch(mode=0o600)
    except OSError as error:
        message = f"DATABASE_URL: cannot create {database}: {error.strerror}"
        raise ImproperlyConfigured(message) from None


def _data_dir() -> Path:
    folder = Path(string("FREECELL_DATA_DIR") or user_data_path("freecell-arena"))
    return folder.expanduser().absolute()


def _in_data_dir(name: str) -> Path:
    folder = _data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"FREECELL_DATA_DIR: cannot use {folder}: {error.strerror}"
        raise ImproperlyConfigured(message) from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR: cannot write to {folder}")
    return folder / name
