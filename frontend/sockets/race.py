"""The socket of one race, for its racers and its spectators alike."""

import asyncio
from datetime import timedelta

from django.utils import timezone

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
    """Besides the race, each racer gets their own cards from it, in the instant of the start."""

    def __init__(self, race_id: str) -> None:
        super().__init__(self._look, Topic.RACE, key=race_id)
        self.race_id = race_id
        self.viewers: dict[Connection, str | None] = {}
        self.dealt_to: set[Connection] = set()
        self._unmoved: dict[str, Racer] = {}
        self.tasks = [asyncio.create_task(keep_running(job)) for job in (self.run, self._attest)]

    async def deliver(self, connection: Connection, reading: FeedFrame, text: str) -> None:
        await super().deliver(connection, reading, text)
        seat = self._unmoved.get(self.viewers.get(connection) or "")
        # The seats may be from a later reading than this one.
        started = reading.frame["race"]["phase"] == Phase.RUNNING
        if seat and started and connection not in self.dealt_to:
            self.dealt_to.add(connection)
            await connection.send(encode({"type": "dealt", **initial_state.for_race_start(seat)}))

    def _look(self) -> FeedFrame:
        race_state = current_race_state(self.race_id)
        race = race_schemas.race(race_state)
        self._unmoved = {
            seat.player_id: seat
            for seat in race_state.racers
            if seat.game and seat.game.snapshot.seq == 0
        }
        racers = [
            {**racer, "game": racer["game"] and racer["game"]["seq"]} for racer in race["racers"]
        ]
        version = {**race, "starts_in_ms": None, "racers": racers}
        return FeedFrame({"type": "race", "race": race}, version, _good_for_s(race_state))

    async def _attest(self) -> None:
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
        seat = (await in_thread(current_race_state, race_id)).racer_for(viewer)
        if seat:
            await in_thread(presence.note_seen, race_id, [seat.player_id])
        feed = self._feeds[race_id] = self._feeds.get(race_id) or RaceFeed(race_id)
        feed.viewers[connection] = viewer.id if viewer else None
        try:
            with self._spectator_counter.attend(race_id, connection, watches=seat is None):
                await feed.serve(connection)
        finally:
            del feed.viewers[connection]
            feed.dealt_to.discard(connection)
            if not feed.viewers:
                for task in self._feeds.pop(race_id).tasks:
                    task.cancel()
        # They may have joined by a request while this socket was open.
        if viewer and viewer.id not in feed.viewers.values():
            await in_thread(presence.note_disconnected, race_id, viewer.id, timezone.now())


def _good_for_s(race_state: RaceState) -> float:
    """Moves send no notice here: in a running race there would be one all the time."""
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
