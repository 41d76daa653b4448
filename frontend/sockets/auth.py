"""Authenticating sockets, and closing those whose credentials are no longer valid."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from frontend.auth.members_only import is_shut_out, members_only
from frontend.http.metrics import SOCKETS
from frontend.sockets.connection import Connection
from frontend.sockets.identity import Credentials, credentials_in, identify
from games.infra.db_threads import in_thread
from games.play.live_game_cache import LiveGameCache
from games.players.models import Player
from games.refusal import Refusal, gettext_noop, ngettext_lazy

POLL_EVERY_S = 0.5
# Polls overlap by this much, because a change is timestamped before it commits, and perhaps by
# another machine's clock.
_LOOK_BACK = timedelta(seconds=30)


class SocketAuth:
    def __init__(self, games: LiveGameCache) -> None:
        self._games = games
        self._admitted: dict[Connection, tuple[Player, Credentials]] = {}
        self._open = Counter[str]()

    @asynccontextmanager
    async def admit(self, connection: Connection, *, anonymous: bool) -> AsyncIterator[None]:
        """Sets the connection's `viewer`, unless it is to be `anonymous`. Raises `Refusal`."""
        address, limit = connection.address, settings.FREECELL_MAX_SOCKETS_PER_IP
        if self._open[address] >= limit and settings.FREECELL_RATE_LIMITS:
            raise Refusal(
                "too_fast",
                ngettext_lazy(
                    "This IP address has %(count)d connection open — close some",
                    "This IP address has %(count)d connections open — close some",
                    "count",
                ),
                count=limit,
            )
        self._open[address] += 1
        SOCKETS.inc()
        try:
            anonymous &= not settings.FREECELL_MEMBERS_ONLY
            credentials = None if anonymous else credentials_in(connection.headers())
            if credentials and (viewer := await in_thread(identify, credentials)):
                connection.viewer = viewer
                self._admitted[connection] = viewer, credentials
            if is_shut_out(connection.viewer):
                raise members_only()
            yield
        finally:
            SOCKETS.dec()
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]
            self._admitted.pop(connection, None)

    async def run(self) -> None:
        polled_at = timezone.now()
        while True:
            await asyncio.sleep(POLL_EVERY_S)
            since, now = polled_at - _LOOK_BACK, timezone.now()
            if self._open and (changed := await in_thread(_changed_since, since)):
                self._games.update_players(changed)
                for connection, (viewer, credentials) in list(self._admitted.items()):
                    if changed.get(viewer.id, viewer).changed_at != viewer.changed_at:
                        await self._check(connection, viewer, credentials)
            polled_at = now

    async def _check(self, connection: Connection, known: Player, credentials: Credentials) -> None:
        try:
            if (viewer := await in_thread(identify, credentials)) != known:
                raise Refusal("unauthorized", gettext_noop("You have been signed out"))
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            self._admitted.pop(connection, None)
            await connection.close_with(refusal)
        else:
            if viewer and connection in self._admitted:
                self._admitted[connection] = viewer, credentials


def _changed_since(instant: datetime) -> dict[str, Player]:
    return Player.objects.filter(changed_at__gte=instant).in_bulk()
