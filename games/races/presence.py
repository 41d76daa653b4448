"""Who is in a room right now. A dropped connection may go unnoticed, so this uses timeouts."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.infra.pubsub import Topic, hub
from games.races.models import Race, Racer
from games.races.state import Phase, RaceState, lock_race

SEEN_EVERY_S = 4
_PRESENT_FOR = timedelta(seconds=20)
# Time for a reload, or for another of the player's sockets to report them present.
_PRESENT_AFTER_DISCONNECT = timedelta(seconds=SEEN_EVERY_S + 1)
_HOST_REPLACED_AFTER = timedelta(seconds=30)
# A host who does not play may be busy with the people in a real room.
_WATCHING_HOST_REPLACED_AFTER = timedelta(minutes=10)
# Time enough to go and send the link to a friend.
_READY_EXPIRES_AFTER = timedelta(minutes=2)


def note_seen(race_id: str, player_ids: Collection[str]) -> None:
    now = timezone.now()
    racers = Racer.objects.filter(race_id=race_id, player_id__in=player_ids)
    were_away = racers.filter(_is_away_at(now), race__dealt=False).exists()
    if racers.update(seen_at=now, disconnected=False) < len(player_ids):
        _note_host_seen(race_id, player_ids, now)
    if were_away:
        _give_host_time_to_return(race_id, now)
        hub.publish(Topic.COMPETITION, race_id)


def _note_host_seen(race_id: str, player_ids: Collection[str], now: datetime) -> None:
    # It reads first, so that spectators cause no second write.
    hosted = Race.objects.filter(pk=race_id, host_plays=False, organiser__in=player_ids)
    if hosted.exists():
        Race.objects.filter(pk=race_id).update(host_seen_at=now)


def note_viewers(race_state: RaceState, viewer_ids: Collection[str | None]) -> bool:
    """Mark the racers and the host among the viewers as present. Returns whether any needed it."""
    recently = race_state.now - timedelta(seconds=SEEN_EVERY_S + 1)
    unmarked = [
        racer.player_id
        for racer in race_state.racers
        if racer.player_id in viewer_ids and (racer.disconnected or racer.seen_at < recently)
    ]
    race = race_state.race
    host_is_unmarked = not race.host_plays and _host_last_seen(race_state) < recently
    if host_is_unmarked and race.organiser_id and race.organiser_id in viewer_ids:
        unmarked.append(race.organiser_id)
    if unmarked:
        note_seen(race.id, unmarked)
    return bool(unmarked)


def note_disconnected(race_id: str, player_ids: Collection[str], at: datetime) -> None:
    """Has no effect on someone who has been seen since, as after a reload."""
    if not player_ids:
        return
    racers = Racer.objects.filter(race_id=race_id, player_id__in=player_ids, seen_at__lte=at)
    # Someone who has a game is never shown as away, so then nobody needs to be told.
    if racers.update(seen_at=at, disconnected=True) and racers.filter(game=None).exists():
        hub.publish(Topic.COMPETITION, race_id)


def away_from(racer: Racer) -> datetime:
    """When they count as away, unless they are seen again first."""
    return racer.seen_at + (_PRESENT_AFTER_DISCONNECT if racer.disconnected else _PRESENT_FOR)


def is_present(racer: Racer, now: datetime) -> bool:
    return now < away_from(racer)


def is_away(racer: Racer, race_state: RaceState) -> bool:
    """Whether the race would start without them. Someone who has a game is never away."""
    race = race_state.race
    # Programs may sleep until the start. That is allowed where it risks no rating and no attempt.
    may_sleep = racer.joined_by_api and not (racer.disconnected or race.public or race.daily)
    can_start = not racer.player.suspended and (may_sleep or is_present(racer, race_state.now))
    return not (racer.game or can_start)


def is_connected(racer: Racer, now: datetime) -> bool:
    """Stricter than `is_present`: it does not wait to see whether a closed page is reloaded."""
    return is_present(racer, now) and not racer.disconnected


def has_watching_host(race_state: RaceState) -> bool:
    """Whether its host does not play, and is here."""
    is_here = race_state.now - _host_last_seen(race_state) < _PRESENT_FOR
    return not race_state.race.host_plays and is_here


def _host_last_seen(race_state: RaceState) -> datetime:
    """It is now if the room has no host to wait for."""
    race = race_state.race
    if not race.host_plays and race.host_seen_at:
        return race.host_seen_at
    host = race_state.racers_by_player.get(race.organiser_id)
    return host.seen_at if host else race_state.now


def needs_lobby_update(race_state: RaceState) -> bool:
    return race_state.phase is Phase.LOBBY and bool(
        _gone_from_public_lobby(race_state)
        or _no_longer_ready(race_state)
        or _next_host(race_state)
    )


def update_lobby(race_state: RaceState) -> RaceState:
    """Apply the effects of players being away. The caller must hold the race's lock."""
    if not needs_lobby_update(race_state):
        return race_state
    race = race_state.race
    race.racers.filter(pk__in=[racer.pk for racer in _gone_from_public_lobby(race_state)]).delete()
    race.racers.filter(pk__in=[racer.pk for racer in _no_longer_ready(race_state)]).update(
        ready=False
    )
    if next_host := _next_host(race_state):
        race.hand_to(next_host)
        race.save()
    hub.publish_on_commit(Topic.COMPETITION, race.id)
    return lock_race(race.id)


def _give_host_time_to_return(race_id: str, now: datetime) -> None:
    """After an outage everyone has been away, and the host may reconnect a moment later."""
    host = Racer.objects.filter(race_id=race_id, player=F("race__organiser"), race__starts_at=None)
    host.filter(seen_at__lt=now - _PRESENT_FOR).update(seen_at=now - _PRESENT_FOR)


def _is_away_at(now: datetime) -> Q:
    """The opposite of `is_present`, as a query."""
    closed = Q(disconnected=True, seen_at__lte=now - _PRESENT_AFTER_DISCONNECT)
    return closed | Q(seen_at__lte=now - _PRESENT_FOR)


def _gone_from_public_lobby(race_state: RaceState) -> list[Racer]:
    """Someone who has stopped waiting is matched with nobody, and takes up nobody's seat."""
    now, racers = race_state.now, race_state.racers
    if race_state.race.by_site:
        return [racer for racer in racers if now - racer.seen_at > _READY_EXPIRES_AFTER]
    return [racer for racer in racers if race_state.race.public and not is_present(racer, now)]


def _no_longer_ready(race_state: RaceState) -> list[Racer]:
    """Someone who comes back much later must not spend an attempt on an old "ready"."""
    ready = (racer for racer in race_state.racers if race_state.race.daily and racer.ready)
    return [racer for racer in ready if race_state.now - racer.seen_at > _READY_EXPIRES_AFTER]


def _next_host(race_state: RaceState) -> Racer | None:
    """The racer who replaces a host who has been away for too long."""
    race = race_state.race
    patience = _HOST_REPLACED_AFTER if race.host_plays else _WATCHING_HOST_REPLACED_AFTER
    if race.scheduled_at or race.part_of_id:
        return None
    if race_state.now - _host_last_seen(race_state) < patience:
        return None
    return next((racer for racer in race_state.racers if is_present(racer, race_state.now)), None)
