"""Keeping an outage from deciding a race.

From its countdown to its end, every server stamps a race with the time once per second. A gap
between two such heartbeats means that no server could take moves.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.infra.db_threads import log_and_continue
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.races.models import CalledOff, Race
from games.races.state import RaceState, lock_race
from games.store.health import is_writable
from games.store.models import Game

HEARTBEAT_EVERY_S = 1
_LONGEST_NORMAL_GAP = timedelta(seconds=4)
# Browsers try again at least every 5 seconds.
_TIME_TO_RECONNECT = timedelta(seconds=6)


def send_heartbeats() -> None:
    """Safe to run in several processes at once."""
    with_heartbeat = Race.objects.filter(heartbeat_at__isnull=False)
    if not (with_heartbeat.exists() and is_writable()):
        return
    now = timezone.now()
    with_heartbeat.filter(heartbeat_at__gte=now - _LONGEST_NORMAL_GAP).update(heartbeat_at=now)
    for race_id in with_heartbeat.filter(heartbeat_at__lt=now).values_list("id", flat=True):
        with log_and_continue(f"record an outage of race {race_id}"):
            update_race(race_id)


def needs_update(race_state: RaceState) -> bool:
    """True after an outage, and once when the race ends.

    Requests check this too, because the first one after an outage may arrive before the next
    heartbeat.
    """
    return race_state.race.heartbeat_at is not None and bool(
        _outage_start(race_state) or race_state.ended_at
    )


@transaction.atomic
def update_race(race_id: str) -> RaceState:
    race_state = lock_race(race_id)
    if not needs_update(race_state):
        return race_state
    race = race_state.race
    if (outage_start := _outage_start(race_state)) is not None:
        hub.publish_on_commit(Topic.RACE, race.id)
        if race.dealt:
            _record_outage(race_state, outage_start)
        else:
            _postpone_or_call_off(race_state)
    race.heartbeat_at = None if race_state.ended_at or race.called_off else race_state.now
    race.save()
    return lock_race(race_id)


def _outage_start(race_state: RaceState) -> datetime | None:
    last = race_state.race.heartbeat_at
    return last if last and race_state.now - last > _LONGEST_NORMAL_GAP else None


def _postpone_or_call_off(race_state: RaceState) -> None:
    race = race_state.race
    assert race.starts_at is not None
    if race_state.ended_at:
        race.racers.all().delete()
        race.dealt, race.called_off = True, CalledOff.OUTAGE
    else:
        race.starts_at = max(race.starts_at, race_state.now + _TIME_TO_RECONNECT)


def _record_outage(race_state: RaceState, start: datetime) -> None:
    race = race_state.race
    assert race.closes_at is not None
    end = race_state.ended_at or race_state.now
    if end <= start:
        return
    race.outage_ms += (end - start) // timedelta(milliseconds=1)
    if race_state.now > race.closes_at - _TIME_TO_RECONNECT and not _is_decided(race_state):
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
