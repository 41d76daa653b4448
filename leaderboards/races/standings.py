"""The standings of a race, and one racer's place in it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.jobs.queue import waiting
from games.log import Status
from games.races.models import Race
from games.races.state import Phase, RaceState
from games.store.appending import RECORD_RESULT
from games.store.models import Game, Snapshot
from leaderboards.moderation.effects import held_among, is_removed
from leaderboards.results.changes import RATE_RACES
from leaderboards.results.models import Finish, RaceResult, Result
from leaderboards.results.race_results import finishes_of
from leaderboards.scoring.orders import RacePerformance, race_places


class RaceStandings(NamedTuple):
    """By game id. While the race runs, only its verified wins have a place."""

    performances: dict[str, RacePerformance]
    places: dict[str, int]
    provisional: bool
    not_counted: Collection[str | None] = ()
    """The games that a ruling or a damaged log keeps from having a place."""


def race_standings(race_state: RaceState) -> RaceStandings:
    if race_state.race.called_off:
        return RaceStandings({}, {}, provisional=False)
    performances: dict[str, RacePerformance]
    ended = [game for game in race_state.games if game.snapshot.ended]
    if race_state.phase is Phase.FINISHED:
        performances = {finish.game_id: finish for finish in finishes_of(race_state)}
    else:
        performances = {
            win.game_id: win for win in Result.objects.filter(game__in=ended, status=Status.WON)
        }
    removed: set[str | None] = set(
        Snapshot.objects.filter(is_removed(), game_id__in=performances).values_list("pk", flat=True)
    )
    unplaced = removed | race_state.unplaced_games
    counted = {game_id: one for game_id, one in performances.items() if game_id not in unplaced}
    unverified = waiting(RECORD_RESULT).filter(key__in=[game.id for game in ended])
    held = held_among([game_id for game_id, performance in counted.items() if performance.won])
    provisional = race_state.phase is Phase.RUNNING or bool(held) or unverified.exists()
    return RaceStandings(counted, race_places(counted), provisional, removed)


def awaits_result(race: Race) -> bool:
    """Whether it has ended, and its places are yet to be stored."""
    if race.called_off or RaceResult.objects.filter(race=race).exists():
        return False
    is_past_limit = race.closes_at is not None and race.closes_at <= timezone.now()
    return is_past_limit or not race.games.filter(snapshot__status=Status.PLAYING).exists()


def awaits_rating(race: Race) -> bool:
    """Whether its ratings may be among those that are being worked out."""
    return race.rated and waiting(RATE_RACES).exists()


def place_of(race: Race, game: Game) -> int | None:
    """Without reading the racers. As in `race_standings`, only wins have one before the end."""
    if race.called_off:
        return None
    fields = "game_id", "time_ms", "moves", "score"
    placed = ~is_removed() & Q(game__racer__left_club=False)
    if race.club_id:
        placed &= ~Q(game__player__in=race.removals.values("player"))
    finishes = Finish.objects.filter(placed, result_id=race.id)
    wins = Result.objects.filter(
        placed, game__competition=race, status=Status.WON, time_ms__lt=race.limit_s * 1000
    )
    rows: Iterable[Finish | Result]
    rows = finishes.only(*fields, "won", "played") or wins.only(*fields, "status")
    return race_places({row.game_id: row for row in rows}).get(game.id)
