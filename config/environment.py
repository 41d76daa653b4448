"""Reading settings from the environment. A bad value is an error that names its variable."""

import os
import re
import secrets
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path
from redis.connection import parse_url

_SWITCH = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}

_DATABASE_OPTIONS: dict[str, dict[str, Any]] = {
    "django.db.backends.sqlite3": {
        # A deferred transaction that reads and then writes fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        # FULL, so that an acknowledged move outlasts a power cut too.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
    "django.db.backends.postgresql": {
        # For the writer, the sockets' four threads, and the views.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 5, "reconnect_timeout": 5},
        "connect_timeout": 5,
        # A database that has vanished without a goodbye would else be waited for for minutes.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "tcp_user_timeout": 15_000,
    },
}

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class MailServer(NamedTuple):
    scheme: str = ""
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}")
    return _SWITCH.get(value, default)


def count(name: str, *, default: int, most: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not (re.fullmatch(r"[1-9]\d{0,8}", value, re.ASCII) and int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a number from 1 to {most}, not {value!r}")
    return int(value)


def rate(name: str, *, default: float) -> float:
    value = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch(r"\d{1,6}(\.\d+)?", value, re.ASCII):
        raise ImproperlyConfigured(f"{name} must be a number such as 8, 6.5 or 0, not {value!r}")
    return float(value)


def choice(name: str, *options: str) -> str:
    """The first is the default."""
    value = os.environ.get(name, "").strip().lower() or options[0]
    if value not in options:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(options)}, not {value!r}")
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word) for word in os.environ.get(name, "").replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} takes addresses and networks: {error}") from None


def named_hosts() -> list[str]:
    own = re.sub(r"^https?://|:\d+$", "", site_url())
    return f"{own} {os.environ.get('FREECELL_ALLOWED_HOSTS', '')}".replace(",", " ").split()


def site_url() -> str:
    """Where players find the site. Empty if it is not set."""
    url = os.environ.get("FREECELL_URL", "").strip().lower()
    if url.endswith("/"):
        # Caddy reads the same variable, and would serve the home page alone.
        raise ImproperlyConfigured(f"FREECELL_URL must have no slash at its end: {url!r}")
    if url and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", url):
        raise ImproperlyConfigured(
            f"FREECELL_URL must look like https://cards.example, not {url!r}"
        )
    return url


def mail_server() -> MailServer:
    if not (url := os.environ.get("EMAIL_URL")):
        return MailServer()
    if not site_url():
        # A link made from the request's Host header could lead to a stranger's site.
        raise ImproperlyConfigured("EMAIL_URL needs FREECELL_URL too, for the links in the mails")
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _MAIL_PORTS and parts.hostname:
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            port = parts.port or _MAIL_PORTS[parts.scheme]
            return MailServer(parts.scheme, parts.hostname, port, user, password)
    raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587")


def time_zone() -> str:
    name = os.environ.get("FREECELL_TIME_ZONE") or "UTC"
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        message = f"FREECELL_TIME_ZONE must be a zone such as Europe/Oslo, not {name!r}"
        raise ImproperlyConfigured(message) from None


def data_dir() -> Path:
    path = Path(os.environ.get("FREECELL_DATA_DIR") or user_data_path("freecell-arena"))
    return path.expanduser().absolute()


def secret_key() -> str:
    if key := os.environ.get("SECRET_KEY"):
        return key
    path = _in_data_dir("secret-key")
    with FileLock(_in_data_dir("secret-key.lock")):
        if not (path.exists() and path.read_text().strip()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def database() -> dict[str, Any]:
    config: dict[str, Any]
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url, conn_health_checks=True))
        except ValueError:
            # The parser's message may quote the password.
            config = {}
    else:
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": _in_data_dir("arena.sqlite3")}
    options = _DATABASE_OPTIONS.get(config.get("ENGINE", ""))
    if options is None or config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path"
        )
    if config["ENGINE"].endswith("sqlite3"):
        _make_for_its_owner(Path(config["NAME"]))
        # Opening it again takes as long as several queries.
        config["CONN_MAX_AGE"] = None
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def redis_url() -> str:
    if url := os.environ.get("REDIS_URL", ""):
        try:
            parse_url(url)  # type: ignore[no-untyped-call]
        except ValueError:
            raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0") from None
    return url


def channel_layers(url: str, prefix: str) -> dict[str, Any]:
    """With one process there is no layer: the hub reaches every socket itself."""
    if not url:
        return {}
    # The list-based layer drops idle connections, and drops messages past its capacity.
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    host = {"address": url, "socket_connect_timeout": 2}
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [host], "prefix": prefix}}}


def _make_for_its_owner(database: Path) -> None:
    """It holds sessions and sealed deals, and SQLite would let everyone read it."""
    try:
        if not database.exists():
            database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            database.touch(mode=0o600)
    except OSError as error:
        message = f"DATABASE_URL: cannot make {database}: {error.strerror}"
        raise ImproperlyConfigured(message) from None


def _in_data_dir(name: str) -> Path:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"FREECELL_DATA_DIR: cannot use {folder}: {error.strerror}"
        raise ImproperlyConfigured(message) from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR: cannot write to {folder}")
    return folder / name
