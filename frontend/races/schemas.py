"""The JSON of a race. It holds progress only, so it is the same for every viewer."""

from datetime import datetime, timedelta
from typing import Literal

from typing_extensions import TypedDict

from frontend.table import schemas as game_schemas
from frontend.table.schemas import Rating
from games.competitions.models import Admits
from games.competitions.stops import StoppedBecause, stopped_among
from games.races import presence
from games.races.models import CalledOff, UnratedBecause
from games.races.models import Racer as RacerRow
from games.races.state import Phase, RaceState
from leaderboards.races.standings import RaceStandings, race_standings
from leaderboards.ratings import rating
from leaderboards.scoring.orders import RacePerformance
from leaderboards.scoring.skills import Skill

WhyUnplaced = Literal["left_club", "disqualified", "not_counted"]


class RacerResult(TypedDict):
    """What a racer's place is based on: their game at its end, or at the time limit."""

    won: bool
    time_ms: int
    moves: int
    score: int


class RatingChange(Rating):
    """The rating right after this race, and how many points the race added to it."""

    change: int


class Racer(TypedDict):
    """`rating` is the player's current one, and null if they have none.

    Someone who is still `away` when the countdown ends is left out of the race.

    `unplaced_because` says why a racer gets no place: they `left_club` in mid-race, its organiser
    has `disqualified` them, or their game is `not_counted`, as after a moderator's ruling.
    """

    player: game_schemas.Player
    ready: bool
    away: bool
    game: game_schemas.Progress | None
    place: int | None
    unplaced_because: WhyUnplaced | None
    finish: RacerResult | None
    rating: Rating | None
    rating_change: RatingChange | None


class Race(TypedDict):
    """`racers` are in the order of joining. While `provisional`, places can still change.

    `maker` is the host's id. Unless `host_plays`, they are not among the `racers`.

    A race that is `called_off` has no places. A scheduled race has its `starts_at` already in the
    lobby.

    An outage can make `rated` false. `unrated_because` is then `outage_timing`, if the order rests
    on a move that a racer's own clock timed, or `long_outage`.

    `club` and `rematch` are ids. `by_site` marks the site's own daily races.
    """

    id: str
    name: str | None
    phase: Phase
    variant: str
    difficulty: game_schemas.DifficultyKey | None
    listed: bool
    club: str | None
    admits: Admits
    allows_bots: bool
    by_site: bool
    daily: bool
    public: bool
    rated: bool
    unrated_because: UnratedBecause | None
    called_off: CalledOff | None
    maker: str | None
    host_plays: bool
    time_limit_s: int
    starts_at: str | None
    starts_in_ms: int | None
    provisional: bool
    rematch: str | None
    racers: list[Racer]


def race(race_state: RaceState) -> Race:
    room, standings = race_state.race, race_standings(race_state)
    skills = rating.skills_of([racer.player_id for racer in race_state.racers])
    is_rated = room.rated and race_state.phase is Phase.FINISHED
    changes = rating.rating_changes(room.id) if is_rated else {}
    starts_at, stopped = room.opens_at, stopped_among(race_state.games)
    return Race(
        id=room.id,
        name=room.name or None,
        phase=race_state.phase,
        variant=room.variant,
        difficulty=room.difficulty or None,
        listed=room.listed,
        club=room.club_id,
        admits=Admits(room.admits),
        allows_bots=room.allows_bots,
        by_site=room.by_site,
        daily=room.daily,
        public=room.public,
        rated=room.rated,
        unrated_because=room.unrated_because,
        called_off=CalledOff(room.called_off) if room.called_off else None,
        maker=room.organiser_id,
        host_plays=room.host_plays,
        time_limit_s=room.limit_s,
        starts_at=_timestamp(starts_at) if starts_at else None,
        starts_in_ms=(starts_at - race_state.now) // timedelta(milliseconds=1)
        if starts_at
        else None,
        provisional=standings.provisional,
        rematch=room.rematch_id,
        racers=[
            _racer(racer, race_state, standings, skills, changes, stopped)
            for racer in race_state.racers
        ],
    )


def _racer(
    racer: RacerRow,
    race_state: RaceState,
    standings: RaceStandings,
    skills: dict[str, Skill],
    changes: dict[str, rating.RatingChange],
    stopped: dict[str, StoppedBecause],
) -> Racer:
    skill, change = skills.get(racer.player_id), changes.get(racer.player_id)
    performance = standings.performances.get(racer.game_id or "")
    return Racer(
        player=game_schemas.player(racer.player),
        ready=racer.ready,
        away=presence.is_away(racer, race_state),
        game=game_schemas.progress(racer.game, racer.game.snapshot, stopped.get(racer.game.id))
        if racer.game
        else None,
        place=standings.places.get(racer.game_id or ""),
        unplaced_because=_why_unplaced(racer, race_state, standings),
        finish=_finish(performance) if performance else None,
        rating=Rating(points=skill.points, provisional=skill.provisional) if skill else None,
        rating_change=_rating_change(change) if change else None,
    )


def _why_unplaced(
    racer: RacerRow, race_state: RaceState, standings: RaceStandings
) -> WhyUnplaced | None:
    if racer.left_club:
        return "left_club"
    if racer.player_id in race_state.disqualified:
        return "disqualified"
    return "not_counted" if racer.game_id in standings.not_counted else None


def _rating_change(change: rating.RatingChange) -> RatingChange:
    after = change.after
    return RatingChange(points=after.points, provisional=after.provisional, change=change.points)


def _finish(performance: RacePerformance) -> RacerResult:
    return RacerResult(
        won=performance.won,
        time_ms=performance.time_ms,
        moves=performance.moves,
        score=performance.score,
    )


def _timestamp(instant: datetime) -> str:
    return instant.isoformat(timespec="milliseconds").replace("+00:00", "Z")
