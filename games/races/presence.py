"""Who is in a room right now. A lost connection sends no goodbye, so this goes by time."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.live.hub import Topic, hub
from games.races.lineups import Lineup, Phase, lock_lineup
from games.races.models import Racer

SEEN_EVERY_S = 4
_PRESENT_FOR = timedelta(seconds=20)
# Time for a reload, or for another of the player's sockets to report them present.
_PRESENT_AFTER_DISCONNECT = timedelta(seconds=SEEN_EVERY_S + 1)
_HOST_REPLACED_AFTER = timedelta(seconds=30)
# Time enough to go and send the link to a friend.
_READY_LASTS = timedelta(minutes=2)


def note_seen(race_id: str, player_ids: Collection[str]) -> None:
    now = timezone.now()
    racers = Racer.objects.filter(race_id=race_id, player_id__in=player_ids)
    were_away = racers.filter(_is_away_at(now), race__dealt=False).exists()
    racers.update(seen_at=now, disconnected=False)
    if were_away:
        hub.announce(Topic.RACE, race_id)


def note_disconnected(race_id: str, player_id: str, at: datetime) -> None:
    """Has no effect if they have been seen since, as after a reload."""
    racer = Racer.objects.filter(race_id=race_id, player_id=player_id, seen_at__lte=at)
    if racer.update(seen_at=at, disconnected=True):
        hub.announce(Topic.RACE, race_id)


def away_from(racer: Racer) -> datetime:
    """When they count as away, unless they are seen again first."""
    return racer.seen_at + (_PRESENT_AFTER_DISCONNECT if racer.disconnected else _PRESENT_FOR)


def is_present(racer: Racer, now: datetime) -> bool:
    return now < away_from(racer)


def is_connected(racer: Racer, now: datetime) -> bool:
    """Stricter than `is_present`: it does not wait to see whether a closed page is reloaded."""
    return is_present(racer, now) and not racer.disconnected


def needs_tidying(lineup: Lineup) -> bool:
    return lineup.phase is Phase.LOBBY and bool(
        _gone_from_public_lobby(lineup) or _no_longer_ready(lineup) or _next_host(lineup)
    )


def tidy(lineup: Lineup) -> Lineup:
    """Update a locked lobby for those who are away."""
    if not needs_tidying(lineup):
        return lineup
    race = lineup.race
    race.racers.filter(pk__in=[racer.pk for racer in _gone_from_public_lobby(lineup)]).delete()
    race.racers.filter(pk__in=[racer.pk for racer in _no_longer_ready(lineup)]).update(ready=False)
    if next_host := _next_host(lineup):
        race.maker = next_host.player
        race.save()
    transaction.on_commit(lambda: hub.announce(Topic.RACE, race.id))
    return lock_lineup(race.id)


def _is_away_at(now: datetime) -> Q:
    closed = Q(disconnected=True, seen_at__lte=now - _PRESENT_AFTER_DISCONNECT)
    return closed | Q(seen_at__lte=now - _PRESENT_FOR)


def _gone_from_public_lobby(lineup: Lineup) -> list[Racer]:
    """Nobody is matched with someone who has stopped waiting."""
    return [one for one in lineup.racers if lineup.race.public and not is_present(one, lineup.now)]


def _no_longer_ready(lineup: Lineup) -> list[Racer]:
    """Someone who comes back much later must not spend an attempt on an old "ready"."""
    ready = (racer for racer in lineup.racers if lineup.race.daily and racer.ready)
    return [racer for racer in ready if lineup.now - racer.seen_at > _READY_LASTS]


def _next_host(lineup: Lineup) -> Racer | None:
    """Who takes the room over from a host who has gone."""
    host = next((one for one in lineup.racers if one.player_id == lineup.race.maker_id), None)
    if host is None or lineup.now - host.seen_at < _HOST_REPLACED_AFTER:
        return None
    return next((racer for racer in lineup.racers if is_present(racer, lineup.now)), None)
