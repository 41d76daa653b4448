"""The JSON of tournaments, which routes and sockets share."""

from datetime import datetime

from django.utils.translation import gettext
from typing_extensions import TypedDict

from frontend.table import schemas as game_schemas
from games.competitions.models import Admits
from games.tournaments import models
from games.tournaments.models import Format, PlannedDeal, RankBy, Repeat, TournamentPhase
from leaderboards.tournaments.models import GameCell
from leaderboards.tournaments.reading import StandingRow


class Tournament(TypedDict):
    """`deals` and `by` are null for an arena, and `organiser` for the site's own events.

    `club` and `series` are ids, and so is `part_of`, its league or knockout.
    A cancelled tournament is `finished`.

    `deals` and `entrants` are counts, and `plan` has each deal's variant and difficulty.
    """

    id: str
    name: str
    format: Format
    phase: TournamentPhase
    opens_at: datetime
    closes_at: datetime
    entrants: int
    deals: int | None
    plan: list[PlannedDeal]
    by: RankBy | None
    strict: bool
    blind: bool
    time_limit_s: int | None
    admits: Admits
    allows_bots: bool
    cancelled: bool
    organiser: game_schemas.Player | None
    club: str | None
    series: str | None
    part_of: str | None
    repeat: Repeat | None


class Standing(TypedDict):
    """`time_ms` and `moves` are sums over the wins. `points` is the total score in a set.

    `games` has the ids of the ended games in order, and `results` has their details. `rank` is null
    while a blind tournament is running.
    """

    rank: int | None
    player: game_schemas.Player
    wins: int
    time_ms: int
    moves: int
    points: int
    games: list[str]
    results: list[GameCell]


def tournament(stored: models.Tournament, entrants: int | None = None) -> Tournament:
    """A list passes the number of entrants, which saves a query for each tournament."""
    series = stored.series
    return Tournament(
        id=stored.id,
        name=stored.name or stored.title,
        format=Format(stored.format),
        phase=stored.phase,
        opens_at=stored.opens_at,
        closes_at=stored.closes_at,
        entrants=stored.entrants.filter(removed=False).count() if entrants is None else entrants,
        deals=stored.deal_count,
        plan=stored.plan,
        by=RankBy(stored.rank_by) if stored.rank_by else None,
        strict=stored.strict,
        blind=stored.blind,
        time_limit_s=stored.time_limit_s,
        admits=Admits(stored.admits),
        allows_bots=stored.allows_bots,
        cancelled=stored.cancelled,
        organiser=game_schemas.player(stored.organiser) if stored.organiser else None,
        club=stored.club_id,
        series=stored.series_id,
        part_of=stored.part_of_id,
        repeat=Repeat(series.repeat) if series and not series.stopped else None,
    )


def standing(row: StandingRow, latest: int | None = None) -> Standing:
    """With `latest`, it lists only that many of the last games."""
    rank, player, totals = row
    cells = totals.cells[-latest:] if latest else totals.cells
    return Standing(
        rank=rank,
        player=game_schemas.player(player),
        wins=totals.wins,
        time_ms=totals.time_ms,
        moves=totals.moves,
        points=totals.points,
        games=[cell["game"] for cell in cells],
        results=cells,
    )


def deal_title(stored: models.Tournament, number: int) -> str:
    if stored.deal_count is None:
        return gettext("Deal %(number)d") % {"number": number}
    return gettext("Deal %(number)d of %(count)d") % {"number": number, "count": stored.deal_count}
