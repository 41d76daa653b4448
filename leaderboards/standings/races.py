"""A race's places."""

from typing import NamedTuple

from games.log import Status
from games.races.lineups import Lineup, Phase
from games.store.models import Snapshot, Unsettled
from leaderboards.moderation.effects import held_among, is_out
from leaderboards.ranking.places import Showing, places
from leaderboards.results.models import Result
from leaderboards.results.races import finishes_of


class RaceStandings(NamedTuple):
    """By game id. While the race runs, only its verified wins have a place."""

    showings: dict[str, Showing]
    places: dict[str, int]
    provisional: bool


def race_standings(lineup: Lineup) -> RaceStandings:
    if lineup.race.called_off:
        return RaceStandings({}, {}, provisional=False)
    showings: dict[str, Showing]
    ended = [game for game in lineup.games if game.snapshot.ended]
    if lineup.phase is Phase.FINISHED:
        showings = {finish.game_id: finish for finish in finishes_of(lineup)}
    else:
        showings = {
            win.game_id: win for win in Result.objects.filter(game__in=ended, status=Status.WON)
        }
    out = set(Snapshot.objects.filter(is_out(), game_id__in=showings).values_list("pk", flat=True))
    standing = {game_id: each for game_id, each in showings.items() if game_id not in out}
    unverified = Unsettled.objects.filter(game__in=ended, fault="")
    held = held_among([game_id for game_id, showing in standing.items() if showing.won])
    provisional = lineup.phase is Phase.RUNNING or bool(held) or unverified.exists()
    return RaceStandings(standing, places(standing), provisional)
