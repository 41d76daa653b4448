"""A race's socket, for both its racers and its spectators."""

import asyncio
from datetime import timedelta

from django.utils import timezone, translation

from frontend.schemas import initial_state, race_schemas
from frontend.sockets.connection import Connection, encode
from frontend.sockets.feed import POLL_EVERY_S, Feed, FeedFrame
from frontend.sockets.spectator_counter import SpectatorCounter
from games.infra.background import keep_running
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic
from games.races import presence
from games.races.models import Racer
from games.races.starting import current_race_state
from games.races.state import Phase, RaceState


class RaceFeed(Feed):
    """Sends the race to everyone, and each racer's own cards to them when it starts."""

    def __init__(self, race_id: str) -> None:
        super().__init__(self._read_race, Topic.RACE, key=race_id)
        self.race_id = race_id
        self.viewers: dict[Connection, str | None] = {}
        self.dealt_to: set[Connection] = set()
        self._yet_to_move: dict[str, Racer] = {}
        self.tasks = [
            asyncio.create_task(keep_running(job)) for job in (self.run, self._report_presence)
        ]

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        await super().deliver(connection, latest, text)
        racer = self._yet_to_move.get(self.viewers.get(connection) or "")
        # `_yet_to_move` may come from a later read than this frame, so check the frame's phase.
        started = latest.frame["race"]["phase"] == Phase.RUNNING
        if racer and started and connection not in self.dealt_to:
            self.dealt_to.add(connection)
            with translation.override(connection.language):
                frame = {"type": "dealt", **initial_state.for_race_start(racer)}
            await connection.send(encode(frame))

    def _read_race(self) -> FeedFrame:
        # Another process may have marked a viewer as disconnected, when their other socket closed.
        race_state = current_race_state(self.race_id, set(self.viewers.values()))
        race = race_schemas.race(race_state)
        self._yet_to_move = {racer.player_id: racer for racer in race_state.yet_to_move}
        racers = [
            {**racer, "game": racer["game"] and racer["game"]["seq"]} for racer in race["racers"]
        ]
        version = {**race, "starts_in_ms": None, "racers": racers}
        return FeedFrame({"type": "race", "race": race}, version, _max_age_s(race_state))

    async def _report_presence(self) -> None:
        while True:
            await asyncio.sleep(presence.SEEN_EVERY_S)
            if players := set(filter(None, self.viewers.values())):
                await in_thread(presence.note_seen, self.race_id, players)


class RaceFeeds:
    """A feed for each race that has sockets in this process."""

    def __init__(self, spectator_counter: SpectatorCounter) -> None:
        self._spectator_counter = spectator_counter
        self._feeds: dict[str, RaceFeed] = {}

    async def serve(self, connection: Connection, race_id: str) -> None:
        viewer = connection.viewer
        viewer_id = viewer.id if viewer else None
        racer = (await in_thread(current_race_state, race_id, [viewer_id])).racer_for(viewer)
        feed = self._feeds[race_id] = self._feeds.get(race_id) or RaceFeed(race_id)
        feed.viewers[connection] = viewer_id
        try:
            with self._spectator_counter.track(race_id, connection, is_spectator=racer is None):
                await feed.serve(connection)
        finally:
            del feed.viewers[connection]
            feed.dealt_to.discard(connection)
            if not feed.viewers:
                for task in self._feeds.pop(race_id).tasks:
                    task.cancel()
        # Use `viewer` and not `racer`: they may have joined over HTTP while this socket was open.
        if viewer and viewer.id not in feed.viewers.values():
            await in_thread(presence.note_disconnected, race_id, viewer.id, timezone.now())


def _max_age_s(race_state: RaceState) -> float:
    """When to read the race again. It polls for moves, which are too frequent to notify about."""
    if race_state.phase in (Phase.LOBBY, Phase.COUNTDOWN):
        changes = [race_state.race.starts_at, *map(presence.away_from, race_state.racers)]
        waits = [
            (at - race_state.now).total_seconds() for at in changes if at and at > race_state.now
        ]
        return min([POLL_EVERY_S, *waits])
    # After the limit, a daily race's games can stay open for the rest of the day.
    long_over = race_state.ended_at and race_state.now - race_state.ended_at > timedelta(
        seconds=POLL_EVERY_S
    )
    if race_state.all_done or long_over:
        return POLL_EVERY_S
    # A large race has large frames for many sockets, and so sends fewer.
    return 0.35 + 0.002 * len(race_state.racers)
