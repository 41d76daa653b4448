"""Telling each open leaderboard page when its own leaderboard has changed."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from django.http import QueryDict
from django.urls import Resolver404, ResolverMatch, resolve

from frontend.leaderboards.choices import choose_leaderboard
from frontend.sockets.connection import Connection, encode
from frontend.sockets.feed import POLL_EVERY_S
from games.daily.days import today
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.refusal import Malformed, Refusal
from leaderboards.boards.reading import Leaderboard
from leaderboards.boards.versions import versions_of
from leaderboards.moderation.effects import moderators_rulings

# A page answers each frame with a request. This bounds what a crowd of them costs one process.
FRAMES_PER_SECOND = 40
_FRAMES_PER_ROUND = 10


class _Stored(NamedTuple):
    """What is the same for all viewers of a leaderboard. If it changes, theirs may have."""

    version: str
    rulings: int
    day: date


@dataclass(eq=False)
class _Viewer:
    connection: Connection
    page: ResolverMatch
    query: QueryDict
    leaderboard: Leaderboard
    checked: _Stored | None = None
    checked_at: float = 0
    sent: str = ""


class LeaderboardViewers:
    def __init__(self) -> None:
        self._viewers: set[_Viewer] = set()

    async def serve(self, connection: Connection, page: str) -> None:
        """`page` is the path of a leaderboard's page. Raises `Refusal`."""
        try:
            match = resolve(f"/{page}")
        except Resolver404:
            raise Refusal("not_found", "There is no leaderboard at this URL") from None
        query = QueryDict(connection.scope["query_string"])
        chosen = await in_thread(choose_leaderboard, match, query, connection.viewer)
        self._viewers.add(viewer := _Viewer(connection, match, query, chosen.leaderboard))
        try:
            await self._send_current(viewer)
            async for frame, refusal in connection.frames():
                if refusal is None and frame.get("type") == "sync":
                    await self._send_current(viewer)
                else:
                    await connection.refuse(refusal or Malformed("This socket takes only sync"))
        finally:
            self._viewers.discard(viewer)

    async def run(self) -> None:
        with hub.listen(Topic.LEADERBOARDS, Topic.CLUB, Topic.FOLLOWS) as mailbox:
            more_are_waiting = False
            while True:
                notified = await mailbox.collect(within=0 if more_are_waiting else POLL_EVERY_S)
                changed = {key for topic, key in notified if topic is not Topic.LEADERBOARDS}
                for viewer in self._viewers if changed else ():
                    club, follower_id = viewer.leaderboard.club, viewer.leaderboard.follower_id
                    if (club and club.id in changed) or follower_id in changed:
                        viewer.checked = None
                more_are_waiting = bool(self._viewers) and await self._round()

    async def _round(self) -> bool:
        """Check the outdated viewers who have waited longest. Returns whether more are waiting."""
        keys = {viewer: viewer.leaderboard.spec.key for viewer in self._viewers}
        stored = await in_thread(_read_stored, set(keys.values()))
        outdated = [viewer for viewer, key in keys.items() if viewer.checked != stored[key]]
        turn = sorted(outdated, key=attrgetter("checked_at"))[:_FRAMES_PER_ROUND]
        for viewer in turn:
            if viewer in self._viewers:
                await self._check(viewer, stored[keys[viewer]])
            await asyncio.sleep(1 / FRAMES_PER_SECOND)
        await asyncio.sleep((_FRAMES_PER_ROUND - len(turn)) / FRAMES_PER_SECOND)
        return len(outdated) > len(turn)

    async def _check(self, viewer: _Viewer, stored: _Stored) -> None:
        version, leaderboard = stored.version, viewer.leaderboard
        # A club, following or a seal makes the version the viewer's own. After a ruling the day
        # may be voided, and after midnight the page may show another leaderboard.
        is_own = leaderboard.is_narrowed or leaderboard.spec.deal or leaderboard.hidden
        if is_own or viewer.checked is None or viewer.checked._replace(version=version) != stored:
            try:
                version = await in_thread(_read_own_version, viewer)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    raise
                self._viewers.discard(viewer)
                await viewer.connection.close_with(refusal)
                return
        viewer.checked, viewer.checked_at = stored, time.monotonic()
        frame = encode({"type": "boards_changed", "rulings": stored.rulings, "version": version})
        if frame != viewer.sent:
            viewer.sent = frame
            await viewer.connection.send(frame)

    async def _send_current(self, viewer: _Viewer) -> None:
        key = viewer.leaderboard.spec.key
        stored = await in_thread(_read_stored, [key])
        viewer.checked, viewer.sent = None, ""
        await self._check(viewer, stored[key])


def _read_stored(keys: Collection[str]) -> dict[str, _Stored]:
    versions, rulings, day = versions_of(keys), moderators_rulings().count(), today()
    return {key: _Stored(versions.get(key, ""), rulings, day) for key in keys}


def _read_own_version(viewer: _Viewer) -> str:
    """Raises `Refusal` if the viewer may no longer see the club."""
    chosen = choose_leaderboard(viewer.page, viewer.query, viewer.connection.viewer)
    viewer.leaderboard = chosen.leaderboard
    return chosen.leaderboard.version()
