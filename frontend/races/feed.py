"""The feed of one race. All of the race's sockets in a process share its reads."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count

from django.utils import timezone, translation

from frontend.races import schemas
from frontend.races.changes import changes_frame
from frontend.races.presentation import dealt_state
from frontend.sockets.connection import Connection, encode
from frontend.sockets.feed import POLL_EVERY_S, Feed, FeedFrame
from games.competitions.access import hidden_from
from games.infra.background import keep_running
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic
from games.play.live_game_cache import LiveGameCache
from games.races import presence
from games.races.models import Race, Racer
from games.races.starting import state_of
from games.races.state import Phase, RaceState
from games.store.reading import History

_serial_numbers = count()


@dataclass
class RaceUpdate:
    """One read of the race. Two are equal if they differ only because time has passed."""

    content: object
    state: RaceState = field(compare=False)
    race: schemas.Race = field(compare=False)
    hidden_from: set[str | None]
    """Listeners who may no longer see the race, since they have left its private club."""
    _number: int = field(compare=False, default_factory=lambda: next(_serial_numbers))
    _changes: dict[int, str] = field(compare=False, default_factory=dict)

    def changes_since(self, earlier: "RaceUpdate") -> str:
        """Encoded once for all the listeners who have the same earlier reading."""
        if earlier._number not in self._changes:
            self._changes[earlier._number] = encode(changes_frame(earlier.race, self.race))
        return self._changes[earlier._number]


@dataclass
class Listener:
    viewer_id: str | None
    player_id: str | None
    """The viewer again, unless they may only read."""
    wants_changes: bool = False
    """After the first frame it gets only what has changed."""
    awaited_deal: asyncio.Future[Racer | None] | None = None
    """Set if it gets no frames, but waits to become the socket of its player's game."""
    last_sent: RaceUpdate | None = None
    has_cards: bool = False
    refused: bool = False


class RaceFeed(Feed):
    """Sends the race to everyone, and each racer's own cards to them when it starts."""

    def __init__(self, race: Race, games: LiveGameCache) -> None:
        super().__init__(self._read_race, Topic.COMPETITION, key=race.id)
        self._race = race
        self.listeners: dict[Connection, Listener] = {}
        self.state: RaceState | None = None
        """As of the latest read."""
        self.departed: set[str] = set()
        """Players who have closed a socket, until that is stored."""
        self._games = games
        self._waited_for_deal: set[str | None] = set()
        self.tasks = [
            asyncio.create_task(keep_running(job)) for job in (self.run, self._report_presence)
        ]

    @property
    def present_ids(self) -> set[str]:
        """The players who have the room open. A database thread may call this."""
        listeners = list(self.listeners.values())
        return {one.player_id for one in listeners if one.player_id and not one.awaited_deal}

    async def send_current(self, connection: Connection, max_age_s: float = 0) -> None:
        self.listeners[connection].last_sent = None
        await super().send_current(connection, max_age_s)

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        reading, listener = latest.version, self.listeners[connection]
        assert isinstance(reading, RaceUpdate)
        if listener.refused:
            return
        if listener.viewer_id in reading.hidden_from:
            listener.refused = True
            await connection.close_with(Race.not_found())
            return
        racer = reading.state.racers_by_player.get(listener.player_id)
        self._preload_game(listener.player_id, racer, reading.state)
        if deal := listener.awaited_deal:
            self._seen[connection] = reading
            if reading.state.race.dealt and not deal.done():
                deal.set_result(racer)
            return
        if reading == listener.last_sent:
            # A notification can repeat what a poll has found, and a whole frame is large.
            return
        if listener.wants_changes and listener.last_sent:
            text = reading.changes_since(listener.last_sent)
        listener.last_sent = reading
        await super().deliver(connection, latest, text)
        running = reading.race["phase"] == Phase.RUNNING
        if running and racer and racer.yet_to_move and not listener.has_cards:
            listener.has_cards = True
            with translation.override(connection.language):
                frame = {"type": "dealt", **dealt_state(racer)}
            await connection.send(encode(frame))

    async def record_departures(self) -> None:
        if departed := self._take_departed():
            await in_thread(presence.note_disconnected, self._race.id, departed, timezone.now())

    def _take_departed(self) -> set[str]:
        """Leaves out those who have another socket here, as after a reload."""
        departed = set(self.departed)
        self.departed.difference_update(departed)
        return departed and departed - self.present_ids

    def _preload_game(self, player_id: str | None, racer: Racer | None, state: RaceState) -> None:
        """Only for a racer who waited here for the deal. Anyone later may have moved elsewhere."""
        if not state.race.dealt:
            self._waited_for_deal.add(player_id)
        elif player_id in self._waited_for_deal:
            self._waited_for_deal.remove(player_id)
            if racer and racer.game and racer.yet_to_move:
                start = racer.first_state
                self._games.preload(racer.game, History([start.event], start))

    def _read_race(self) -> FeedFrame:
        presence.note_disconnected(self._race.id, self._take_departed(), timezone.now())
        # Another process may have marked a viewer as disconnected, when their other socket closed.
        self.state = state = state_of(self._race, self.present_ids)
        race = schemas.race(state)
        racers = [
            {**racer, "game": racer["game"] and racer["game"]["seq"]} for racer in race["racers"]
        ]
        hidden = hidden_from(state.race, {one.viewer_id for one in list(self.listeners.values())})
        reading = RaceUpdate({**race, "starts_in_ms": None, "racers": racers}, state, race, hidden)
        frame = {"type": "race", "race": race}
        return FeedFrame(frame, reading, _max_age_s(state), _reusable_for_s(state))

    async def _report_presence(self) -> None:
        while True:
            await asyncio.sleep(presence.SEEN_EVERY_S)
            if players := self.present_ids:
                await in_thread(presence.note_seen, self._race.id, players)


def _max_age_s(race_state: RaceState) -> float:
    """When to read the race again. It polls for moves, which are too frequent to notify about."""
    if race_state.phase in (Phase.LOBBY, Phase.COUNTDOWN):
        race, away = race_state.race, map(presence.away_from, race_state.racers)
        changes = [race.starts_at, race.countdown_due_at, *away]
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
    # A large race takes longer to read and to send, and so sends fewer frames.
    return 0.35 + 0.002 * len(race_state.racers)


def _reusable_for_s(race_state: RaceState) -> float:
    """Racers arrive together at the start and at the end, and a read costs more the more there are.

    Before the deal, someone who has just joined must find themselves in their first frame.
    """
    return min(0.8, 0.01 * len(race_state.racers)) if race_state.race.dealt else 0
