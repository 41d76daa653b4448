"""The standings of a race."""

from typing import NamedTuple

from games.log import Status
from games.races.state import Phase, RaceState
from games.store.models import PendingResult, Snapshot
from leaderboards.moderation.effects import held_among, is_removed
from leaderboards.results.models import Result
from leaderboards.results.race_results import finishes_of
from leaderboards.scoring.orders import RacePerformance, race_places


class RaceStandings(NamedTuple):
    """By game id. While the race runs, only its verified wins have a place."""

    performances: dict[str, RacePerformance]
    places: dict[str, int]
    provisional: bool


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
    removed = set(
        Snapshot.objects.filter(is_removed(), game_id__in=performances).values_list("pk", flat=True)
    )
    counted = {game_id: one for game_id, one in performances.items() if game_id not in removed}
    unverified = PendingResult.objects.filter(game__in=ended, fault="")
    held = held_among([game_id for game_id, performance in counted.items() if performance.won])
    provisional = race_state.phase is Phase.RUNNING or bool(held) or unverified.exists()
    return RaceStandings(counted, race_places(counted), provisional)
