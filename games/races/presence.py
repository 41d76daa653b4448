"""Who is still about. A closed tab says no goodbye, so a room goes by when each was last seen."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.live.hub import Topic, hub
from games.races.lineups import Lineup, Phase, lock_lineup
from games.races.models import Racer

SEEN_EVERY_S = 4
_STILL_HERE = timedelta(seconds=20)
# Time for a reload, or for another of the player's sockets to speak up.
_AFTER_HANGING_UP = timedelta(seconds=SEEN_EVERY_S + 1)
# Time enough to go and send the link to a friend.
_AWAY = timedelta(minutes=2)


def note_seen(race_id: str, player_ids: Collection[str]) -> None:
    Racer.objects.filter(race_id=race_id, player_id__in=player_ids).update(seen_at=timezone.now())


def note_hung_up(race_id: str, player_id: str) -> None:
    """In the public lobby, where a rival would be matched with them, they soon count as gone."""
    waiting = Racer.objects.filter(race_id=race_id, race__public=True, race__starts_at=None)
    waiting.filter(player_id=player_id).update(
        seen_at=timezone.now() - _STILL_HERE + _AFTER_HANGING_UP
    )


def is_here(racer: Racer, now: datetime) -> bool:
    return now - racer.seen_at < _STILL_HERE


def needs_tidying(lineup: Lineup) -> bool:
    return lineup.phase is Phase.LOBBY and bool(_gone(lineup) or _lapsed(lineup) or _heir(lineup))


def tidy(lineup: Lineup) -> Lineup:
    """Bring a locked lobby level with who is there."""
    if not needs_tidying(lineup):
        return lineup
    race = lineup.race
    race.racers.filter(pk__in=[racer.pk for racer in _gone(lineup)]).delete()
    race.racers.filter(pk__in=[racer.pk for racer in _lapsed(lineup)]).update(ready=False)
    if heir := _heir(lineup):
        race.maker = heir.player
        race.save()
    transaction.on_commit(lambda: hub.announce(Topic.RACE, race.id))
    return lock_lineup(race.id)


def _gone(lineup: Lineup) -> list[Racer]:
    """Nobody is matched with someone who has stopped waiting."""
    return [one for one in lineup.racers if lineup.race.public and not is_here(one, lineup.now)]


def _lapsed(lineup: Lineup) -> list[Racer]:
    """An old "ready" must not spend an attempt."""
    ready = (racer for racer in lineup.racers if lineup.race.daily and racer.ready)
    return [racer for racer in ready if lineup.now - racer.seen_at > _AWAY]


def _heir(lineup: Lineup) -> Racer | None:
    """Who takes the room over from a maker who has gone."""
    maker = next((one for one in lineup.racers if one.player_id == lineup.race.maker_id), None)
    if maker is None or lineup.now - maker.seen_at < _AWAY:
        return None
    return next((racer for racer in lineup.racers if is_here(racer, lineup.now)), None)
