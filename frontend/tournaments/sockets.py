"""A tournament's socket: its standings, read once for all of a process's viewers."""

from dataclasses import dataclass, field

from django.utils import timezone

from frontend.sockets.competition_feeds import CompetitionFeed, CompetitionFeeds
from frontend.sockets.connection import Connection, encode
from frontend.sockets.feed import PAUSE_BETWEEN_FRAMES_S, POLL_EVERY_S, FeedFrame
from frontend.sockets.routing import SocketRoute
from frontend.table import schemas as game_schemas
from frontend.table.sockets import GameSockets
from frontend.tournaments import schemas
from games.competitions.access import hidden_from, reloaded
from games.infra.db_threads import in_thread
from games.tournaments.access import find_tournament
from games.tournaments.models import Tournament
from leaderboards.tournaments.reading import StandingRow, Standings

MAX_ENTRIES = 20
MAX_ARENA_GAMES = 10
MAX_PLAYING = 4
_REUSABLE_FOR_S = 0.5
_LONGEST_PAUSE_S = 0.8
_PAUSE_PER_VIEWER_S = 0.001


@dataclass(eq=False)
class StandingsUpdate:
    """What goes with a frame, for each viewer. As a frame's version, it always counts as new."""

    standings: Standings
    shut_out: set[str | None]
    place_frame: str
    own_entries: dict[str | None, schemas.Standing | None] = field(default_factory=dict)

    def add_viewers(
        self, viewer_ids: set[str | None], earlier: "StandingsUpdate | None" = None
    ) -> None:
        """Entries that have not changed since `earlier` are taken from it, and are not read."""
        versions = self.standings.versions
        entries: dict[str | None, schemas.Standing | None] = {}
        if earlier:
            entries |= {
                each: earlier.own_entries[each]
                for each in viewer_ids
                if each in earlier.own_entries
                and earlier.standings.versions.get(each) == versions.get(each)
            }
        rows = self.standings.own_rows(viewer_ids - entries.keys())
        entries |= {player_id: self.entry(row) for player_id, row in rows.items()}
        self.own_entries.update(dict.fromkeys(viewer_ids) | entries)

    def own_text(self, viewer_id: str | None) -> str:
        entry, rank = self.own_entries[viewer_id], self.standings.rank_of(viewer_id)
        return encode({"me": None if entry is None else {**entry, "rank": rank}})

    def entry(self, row: StandingRow) -> schemas.Standing:
        is_arena = self.standings.tournament.is_arena
        return schemas.standing(row, MAX_ARENA_GAMES if is_arena else None)


class TournamentFeed(CompetitionFeed):
    """Everyone gets the same text, with their own entry added as `me`.

    A player's table needs only their place, and so gets a small frame, and only when it changes.
    """

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(self._read_standings, tournament)
        self._tournament = tournament
        self.tables: set[Connection] = set()
        self.last_sent: dict[Connection, tuple[str, str]] = {}

    async def serve(self, connection: Connection, *, table: bool = False) -> None:
        if table:
            self.tables.add(connection)
        try:
            await super().serve(connection)
        finally:
            self.tables.discard(connection)
            self.last_sent.pop(connection, None)

    async def send_current(self, connection: Connection, max_age_s: float = 0) -> None:
        self.last_sent.pop(connection, None)
        await super().send_current(connection, max_age_s)
        # A broadcast may have passed this connection by, while its own entry was being read.
        if self._seen.get(connection) not in (None, self._latest.version):
            await self.deliver(connection, self._latest, self._text)

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        reading, viewer_id = latest.version, self.viewers[connection]
        assert isinstance(reading, StandingsUpdate)
        if viewer_id in reading.shut_out:
            await connection.close_with(Tournament.not_found())
            return
        if connection in self.tables:
            parts = reading.place_frame, encode({"rank": reading.standings.rank_of(viewer_id)})
        else:
            if viewer_id not in reading.own_entries:
                await in_thread(reading.add_viewers, {viewer_id})
            parts = text, reading.own_text(viewer_id)
        # In a blind tournament, even an unchanged frame would tell that someone has finished.
        if connection in self.viewers and parts != self.last_sent.get(connection):
            self.last_sent[connection] = parts
            await super().deliver(connection, latest, _merge_objects(*parts))

    def _read_standings(self) -> FeedFrame:
        # Copies, because the event loop changes them while this thread reads.
        viewers, tables = self.viewers.copy(), self.tables.copy()
        tournament = reloaded(self._tournament, "organiser", "series")
        standings = Standings(tournament)
        place = {"type": "place", "total": standings.total, "closes_at": tournament.closes_at}
        reading = StandingsUpdate(
            standings, hidden_from(tournament, set(viewers.values())), encode(place)
        )
        earlier = (
            self._latest.version if isinstance(self._latest.version, StandingsUpdate) else None
        )
        reading.add_viewers({None, *(viewers[each] for each in viewers.keys() - tables)}, earlier)
        frame = {
            "type": "standings",
            "tournament": schemas.tournament(tournament),
            "total": standings.total,
            "provisional": standings.provisional,
            "entries": [reading.entry(row) for row in standings.page(MAX_ENTRIES)],
            "playing": [
                game_schemas.progress(snapshot.game, snapshot)
                for snapshot in standings.leaders_games(MAX_PLAYING)
            ],
        }
        # A crowd gets fewer frames, which leaves the CPU to the players.
        pause_s = PAUSE_BETWEEN_FRAMES_S + _PAUSE_PER_VIEWER_S * len(viewers)
        return FeedFrame(
            frame,
            reading,
            max_age_s=_max_age_s(tournament),
            reusable_for_s=_REUSABLE_FOR_S,
            pause_s=min(pause_s, _LONGEST_PAUSE_S),
        )


def _merge_objects(one: str, other: str) -> str:
    """Join two JSON objects without decoding them."""
    return f"{one[:-1]},{other[1:]}"


def _max_age_s(tournament: Tournament) -> float:
    """No notification comes when a tournament opens or closes, so read it again then."""
    now = timezone.now()
    changes = (tournament.opens_at, tournament.closes_at)
    return min([POLL_EVERY_S, *((at - now).total_seconds() for at in changes if at > now)])


def routes(games: GameSockets) -> list[SocketRoute]:
    feeds = CompetitionFeeds(find_tournament, TournamentFeed)
    path = "tournaments/<tournament_id>"
    return [feeds.route(path), feeds.route(f"{path}/place", table=True)]
