from datetime import date, datetime

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, Token, caller, errors, viewer_of
from frontend.profiles.progress import trophy_url
from frontend.table import schemas as game_schemas
from frontend.table.schemas import Rating
from games import log
from games.modes import MODES
from games.players.models import Player
from games.refusal import Malformed, excerpt
from games.rules import find_variant
from leaderboards.profiles import history, statistics
from leaderboards.profiles.statistics import player_with_id
from leaderboards.scoring.puzzle_skills import PuzzleSkill
from leaderboards.scoring.skills import Skill
from leaderboards.trophies import reading as trophies

router = Router(tags=["Players"])


class BestTime(TypedDict):
    game: str
    time_ms: int


class StreakLengths(TypedDict):
    current: int
    longest: int


class Trophy(TypedDict):
    """`day` is the last of a month or an event. Only an event has a `name`."""

    kind: trophies.TrophyKind
    rank: int
    day: date
    name: str | None
    url: str


class Trophies(TypedDict):
    """Counts of first, second and third places. `season` is the monthly table."""

    daily: list[int]
    season: list[int]
    event: list[int]
    latest: list[Trophy]


class Profile(game_schemas.Player):
    """`played` and `won` count ranked games. `best_times` are the fastest of those wins.

    `typical_time_ms` is how long they would take on an average classic deal. It is null until
    they have five ranked classic games that count, with a win among the latest thirty.
    """

    account: bool
    played: int
    won: int
    win_streak: StreakLengths
    daily_streak: StreakLengths
    rating: Rating | None
    puzzle_rating: Rating | None
    best_times: list[BestTime]
    typical_time_ms: int | None
    trophies: Trophies


class GameFilter(BaseModel):
    kind: game_schemas.Kind | None = None
    variant: str | None = None
    status: log.Status | None = None
    limit: int = Field(50, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class ListedGame(game_schemas.Progress):
    """`deal` is null while it is hidden from the viewer."""

    deal: int | None
    started_at: datetime


class GamePage(TypedDict):
    total: int
    offset: int
    games: list[ListedGame]


@router.get("/players/{player_id}", response={200: Profile, **errors(404)})
def get_player(request: HttpRequest, player_id: str) -> Profile:
    """A player's statistics."""
    return describe(player_with_id(player_id), viewer=None)


@router.get("/me", response={200: Profile, **errors(401)}, auth=Token())
def get_me(request: HttpRequest) -> Profile:
    """The player that your credentials belong to."""
    return describe(caller(request), caller(request))


@router.get(
    "/players/{player_id}/games",
    response={200: GamePage, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_player_games(request: HttpRequest, player_id: str, query: Query[GameFilter]) -> GamePage:
    """A player's games, the newest first.

    Puzzles are listed only with `kind=puzzle`. Unlike the profile, this lists practice games that
    have no moves.
    """
    if query.kind and query.kind not in MODES:
        raise Malformed(f'"kind": {excerpt(query.kind)} is not one of {", ".join(MODES)}')
    variant = find_variant(query.variant).key if query.variant else None
    player, viewer = player_with_id(player_id), viewer_of(request)
    games = history.games_of(player, viewer, kind=query.kind, variant=variant, status=query.status)
    page = history.listed(games[query.offset : query.offset + query.limit], viewer)
    return GamePage(
        total=games.count(),
        offset=query.offset,
        games=[
            ListedGame(
                **game_schemas.progress(game, game.snapshot, stopped),
                deal=deal,
                started_at=game.started_at,
            )
            for game, deal, _, stopped in page
        ],
    )


def describe(player: Player, viewer: Player | None) -> Profile:
    profile = statistics.Profile(player, viewer)
    totals = profile.totals()
    return Profile(
        **game_schemas.player(player),
        account=player.is_account,
        played=totals.played,
        won=totals.won,
        win_streak=StreakLengths(
            current=profile.win_streak.current, longest=profile.win_streak.longest
        ),
        daily_streak=StreakLengths(
            current=profile.daily_streak.current, longest=profile.daily_streak.longest
        ),
        rating=_rating(profile.skill),
        puzzle_rating=_rating(profile.puzzle_skill),
        best_times=[BestTime(game=win.pk, time_ms=win.time_ms) for win in profile.best_times()],
        typical_time_ms=profile.progress.typical_time_ms,
        trophies=_trophies(profile.trophies()),
    )


def _trophies(won: trophies.Trophies) -> Trophies:
    return Trophies(
        daily=won.counts[trophies.TrophyKind.DAILY],
        season=won.counts[trophies.TrophyKind.MONTH],
        event=won.counts[trophies.TrophyKind.EVENT],
        latest=[
            Trophy(
                kind=one.kind,
                rank=one.rank,
                day=one.day,
                name=one.competition.name if one.competition else None,
                url=trophy_url(one),
            )
            for one in won.latest
        ],
    )


def _rating(skill: Skill | PuzzleSkill | None) -> Rating | None:
    return Rating(points=skill.points, provisional=skill.provisional) if skill else None
