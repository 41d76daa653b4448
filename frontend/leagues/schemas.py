"""The JSON of leagues."""

from collections.abc import Sequence
from datetime import datetime

from typing_extensions import TypedDict

from frontend.table import schemas as game_schemas
from games.competitions.models import Admits
from games.leagues import models
from games.tournaments.models import PlannedDeal, RankBy, TournamentPhase
from leaderboards.leagues.models import LeagueRow
from leaderboards.leagues.reading import champions_of, summaries_of


class Round(TypedDict):
    """`tournament` is the id of the set that is played. A cancelled round keeps its times."""

    number: int
    opens_at: datetime
    closes_at: datetime
    tournament: str
    cancelled: bool
    reminded: bool


class League(TypedDict):
    """`champion` is null until the table is final, and if several `champions` share the title.

    `club` and `previous`, its last season, are ids. A cancelled league is `finished`.
    """

    id: str
    name: str
    club: str
    phase: TournamentPhase
    cancelled: bool
    opens_at: datetime
    closes_at: datetime
    rounds: int
    counted: int
    round_length_s: int
    time_zone: str
    divisions: int
    handicaps: bool
    deals: int
    plan: list[PlannedDeal]
    by: RankBy
    strict: bool
    blind: bool
    time_limit_s: int | None
    admits: Admits
    allows_bots: bool
    previous: str | None
    champion: game_schemas.Player | None
    champions: list[game_schemas.Player]
    most_improved: game_schemas.Player | None
    schedule: list[Round]


class RoundResult(TypedDict):
    """`rank` is within the division. A round that is not `counted` was dropped."""

    number: int
    rank: int
    points: int
    counted: bool


class LeagueEntry(TypedDict):
    """`rounds` has one item for each round that has opened, which is null if it was not played.

    `movement` is the places gained in the latest round, or null for a newcomer.
    """

    rank: int
    player: game_schemas.Player
    division: int
    points: int
    movement: int | None
    rounds: list[RoundResult | None]


def leagues(stored: Sequence[models.League]) -> list[League]:
    champions, summaries = champions_of(stored), summaries_of(stored)
    described = []
    for one in stored:
        rules, improved = one.schedule[0].tournament, summaries[one].most_improved
        winners = [game_schemas.player(player) for player in champions[one]]
        described.append(
            League(
                id=one.id,
                name=one.name,
                club=one.club.id,
                phase=one.phase,
                cancelled=one.cancelled,
                opens_at=one.opens_at,
                closes_at=one.closes_at,
                rounds=len(one.schedule),
                counted=one.counted,
                round_length_s=int(one.round_length.total_seconds()),
                time_zone=one.time_zone,
                divisions=one.divisions,
                handicaps=one.handicaps,
                deals=len(rules.plan),
                plan=rules.plan,
                by=RankBy(rules.rank_by),
                strict=rules.strict,
                blind=rules.blind,
                time_limit_s=rules.time_limit_s,
                admits=Admits(rules.admits),
                allows_bots=rules.allows_bots,
                previous=one.previous_id,
                champion=winners[0] if len(winners) == 1 else None,
                champions=winners,
                most_improved=game_schemas.player(improved) if improved else None,
                schedule=[_round(each) for each in one.schedule],
            )
        )
    return described


def league(stored: models.League) -> League:
    return leagues([stored])[0]


def entries(stored: models.League, rows: Sequence[LeagueRow]) -> list[LeagueEntry]:
    latest = max((one.number for one in stored.opened_rounds), default=0)
    return [
        LeagueEntry(
            rank=row.rank,
            player=game_schemas.player(row.player),
            division=row.division,
            points=row.points,
            movement=row.movement,
            rounds=[_result(row, number) for number in range(1, latest + 1)],
        )
        for row in rows
    ]


def _result(row: LeagueRow, number: int) -> RoundResult | None:
    if (cell := row.cells.get(number)) is None:
        return None
    return RoundResult(number=number, rank=cell.rank, points=cell.points, counted=cell.counted)


def _round(stored: models.Round) -> Round:
    opens_at, closes_at = stored.tournament.planned_window
    return Round(
        number=stored.number,
        opens_at=opens_at,
        closes_at=closes_at,
        tournament=stored.pk,
        cancelled=stored.tournament.cancelled,
        reminded=stored.reminded,
    )
