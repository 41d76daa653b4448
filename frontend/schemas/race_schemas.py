"""The JSON of a race. It holds progress only, so it is the same for every viewer."""

from datetime import datetime, timedelta

from typing_extensions import TypedDict

from frontend.schemas import game_schemas
from games.races import presence
from games.races.models import CalledOff
from games.races.models import Racer as RacerRow
from games.races.state import Phase, RaceState
from leaderboards.boards.race_standings import RaceStandings, race_standings
from leaderboards.ratings.rating import skills_of
from leaderboards.scoring.orders import RacePerformance
from leaderboards.scoring.skills import Skill


class RacerResult(TypedDict):
    """What a racer's place is based on: their game at its end, or at the time limit."""

    won: bool
    time_ms: int
    moves: int
    score: int


class Rating(TypedDict):
    points: int
    provisional: bool


class Racer(TypedDict):
    """`rating` is the player's current one, and null if they have none.

    Someone who is still `away` when the countdown ends is left out of the race.
    """

    player: game_schemas.Player
    ready: bool
    away: bool
    game: game_schemas.Progress | None
    place: int | None
    finish: RacerResult | None
    rating: Rating | None


class Race(TypedDict):
    """`racers` are in the order of joining. While `provisional`, places can still change.

    `maker` is the host's id. A race that is `called_off` has no places. `rated` becomes false after
    a long outage.
    """

    id: str
    phase: Phase
    daily: bool
    public: bool
    rated: bool
    called_off: CalledOff | None
    maker: str | None
    time_limit_s: int
    starts_at: str | None
    starts_in_ms: int | None
    provisional: bool
    rematch: str | None
    racers: list[Racer]


def race(race_state: RaceState) -> Race:
    room, standings = race_state.race, race_standings(race_state)
    skills = skills_of([racer.player_id for racer in race_state.racers])
    starts_at = room.starts_at
    return Race(
        id=room.id,
        phase=race_state.phase,
        daily=room.daily,
        public=room.public,
        rated=room.rated,
        called_off=CalledOff(room.called_off) if room.called_off else None,
        maker=room.maker_id,
        time_limit_s=room.limit_s,
        starts_at=_timestamp(starts_at) if starts_at else None,
        starts_in_ms=(starts_at - race_state.now) // timedelta(milliseconds=1)
        if starts_at
        else None,
        provisional=standings.provisional,
        rematch=room.rematch_id,
        racers=[
            _racer(racer, race_state, standings, skills.get(racer.player_id))
            for racer in race_state.racers
        ],
    )


def _racer(
    racer: RacerRow, race_state: RaceState, standings: RaceStandings, skill: Skill | None
) -> Racer:
    performance = standings.performances.get(racer.game_id or "")
    return Racer(
        player=game_schemas.player(racer.player),
        ready=racer.ready,
        away=presence.is_away(racer, race_state),
        game=game_schemas.progress(racer.game, racer.game.snapshot) if racer.game else None,
        place=standings.places.get(racer.game_id or ""),
        finish=_finish(performance) if performance else None,
        rating=Rating(points=skill.points, provisional=skill.provisional) if skill else None,
    )


def _finish(performance: RacePerformance) -> RacerResult:
    return RacerResult(
        won=performance.won,
        time_ms=performance.time_ms,
        moves=performance.moves,
        score=performance.score,
    )


def _timestamp(instant: datetime) -> str:
    return instant.isoformat(timespec="milliseconds").replace("+00:00", "Z")
