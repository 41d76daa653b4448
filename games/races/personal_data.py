from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.players.models import Player
from games.players.privacy import IDLE_GUEST_LIFETIME, PersonalData
from games.races import rooms
from games.races.models import Race, Racer


def _export(player: Player) -> dict[str, Any]:
    removed_from = Race.objects.filter(removals__player=player)
    return {
        "races": list(Racer.objects.filter(player=player).values("race", "game", "rated")),
        "hosted_races": list(Race.objects.filter(organiser=player).values("id", "name")),
        "race_removals": list(removed_from.values_list("id", flat=True)),
    }


def _erase(player: Player) -> None:
    rooms.leave_all_rooms(player)
    Race.objects.filter(organiser=player).update(organiser=None)


def _players_with_data() -> Q:
    """Those who were in a room lately, or are in one that is scheduled."""
    now = timezone.now()
    waiting = Q(seen_at__gt=now - IDLE_GUEST_LIFETIME) | Q(race__scheduled_at__gt=now)
    return Q(pk__in=Racer.objects.filter(waiting, game=None).values("player"))


DATA = [PersonalData(_export, _erase, players_with_data=_players_with_data)]
