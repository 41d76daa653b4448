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


class Finish(TypedDict):
    """What a place rests on: the game as it stood at its end, or at the time limit."""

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
    finish: Finish | None
    rating: Rating | None


class Race(TypedDict):
    """`racers` are in the order of joining. While `provisional`, places may yet change.

    A race that is `called_off` has no places. `rated` turns false after a long outage.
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
    skills = skills_of([seat.player_id for seat in race_state.racers])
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
        starts_at=_instant(starts_at) if starts_at else None,
        starts_in_ms=(starts_at - race_state.now) // timedelta(milliseconds=1)
        if starts_at
        else None,
        provisional=standings.provisional,
        rematch=room.rematch_id,
        racers=[
            _racer(seat, race_state.now, standings, skills.get(seat.player_id))
            for seat in race_state.racers
        ],
    )


def _racer(seat: RacerRow, now: datetime, standings: RaceStandings, skill: Skill | None) -> Racer:
    performance = standings.performances.get(seat.game_id or "")
    return Racer(
        player=game_schemas.player(seat.player),
        ready=seat.ready,
        away=seat.game is None and not presence.is_present(seat, now),
        game=game_schemas.progress(seat.game, seat.game.snapshot) if seat.game else None,
        place=standings.places.get(seat.game_id or ""),
        finish=_finish(performance) if performance else None,
        rating=Rating(points=skill.points, provisional=skill.provisional) if skill else None,
    )


def _finish(performance: RacePerformance) -> Finish:
    return Finish(
        won=performance.won,
        time_ms=performance.time_ms,
        moves=performance.moves,
        score=performance.score,
    )


def _instant(instant: datetime) -> str:
    return instant.isoformat(timespec="milliseconds").replace("+00:00", "Z")
