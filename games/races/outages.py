"""Keeping an outage from deciding a race. A race's time limit is never put off."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from games.infra.db_threads import log_and_continue
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.modes import COMPUTER
from games.outages.deadlines import put_off_games
from games.outages.models import Outage
from games.races.models import CalledOff, Race
from games.races.presence import update_lobby
from games.races.state import RaceState, lock_race
from games.store.models import Game

# Browsers try again at least every 5 seconds.
_TIME_TO_RETURN = timedelta(seconds=6)


def update_races(outage: Outage, **_: object) -> None:
    """Postpone or call off the races that were starting, and mark those that were running."""
    countdown = timedelta(seconds=settings.FREECELL_RACE_COUNTDOWN)
    affected = [
        Q(starts_at=None, scheduled_at__lte=outage.ended_at + countdown),
        Q(dealt=False, starts_at__isnull=False),
        Q(dealt=True, called_off="", closes_at__gt=outage.began_at),
    ]
    # One query for each, so that each has an index.
    for race_id in [race.id for which in affected for race in Race.objects.filter(which)]:
        with log_and_continue(f"apply an outage to race {race_id}"):
            _update_race(race_id, outage)


@transaction.atomic
def _update_race(race_id: str, outage: Outage) -> None:
    race_state = update_lobby(lock_race(race_id))
    if race_state.race.dealt:
        _record_outage(race_state, outage.began_at)
    elif race_state.race.opens_at:
        _postpone_or_call_off(race_state)
    race_state.race.save()
    hub.publish_on_commit(Topic.COMPETITION, race_id)


def put_off_computer_races(outage: Outage, **_: object) -> None:
    """Nobody else waits for such a race, so its player gets the lost time."""
    put_off_games(Game.objects.filter(kind=COMPUTER.key), outage)


def _postpone_or_call_off(race_state: RaceState) -> None:
    race = race_state.race
    assert race.opens_at is not None
    if race_state.now >= race.opens_at + timedelta(seconds=race.limit_s):
        race.racers.all().delete()
        race.starts_at, race.dealt, race.called_off = race.opens_at, True, CalledOff.OUTAGE
    else:
        race.starts_at = max(race.opens_at, race_state.now + _TIME_TO_RETURN)


def _record_outage(race_state: RaceState, start: datetime) -> None:
    race = race_state.race
    assert race.closes_at is not None
    end = race_state.ended_at or race_state.now
    if end <= start:
        return
    race.outage_ms += (end - start) // timedelta(milliseconds=1)
    if race_state.now > race.closes_at - _TIME_TO_RETURN and not _is_decided(race_state):
        race.called_off = CalledOff.OUTAGE


def _is_decided(race_state: RaceState) -> bool:
    """True if no move that was lost to the outage could have improved anyone's place."""
    limit_ms = race_state.race.limit_s * 1000
    finished = [g for g in race_state.games if g.snapshot.ended and g.snapshot.at_ms < limit_ms]
    match [game for game in race_state.games if game not in finished]:
        case []:
            return True
        case [last]:
            not_won = (game for game in finished if game.snapshot.status != Status.WON)
            return all(game.snapshot.score < _score_at_limit(last, limit_ms) for game in not_won)
    return False


def _score_at_limit(game: Game, limit_ms: int) -> int:
    """Returns 0 for a daily game that continued past the limit: its score then is not stored."""
    return game.snapshot.score if game.snapshot.at_ms <= limit_ms else 0
