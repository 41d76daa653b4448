from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.infra.pubsub import Topic, hub
from games.players.models import Player
from games.players.privacy import IDLE_GUEST_LIFETIME, PersonalData, hand_over
from games.races import rooms
from games.races.models import Race, Racer
from games.races.state import lock_race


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
    hosting = Q(host_seen_at__gt=now - IDLE_GUEST_LIFETIME) | Q(scheduled_at__gt=now)
    hosted = Race.objects.filter(hosting, host_plays=False, dealt=False, organiser__isnull=False)
    seats = Racer.objects.filter(waiting, game=None)
    return Q(pk__in=seats.values("player")) | Q(pk__in=hosted.values("organiser"))


def _second_attempts(guest: Player, account: Player) -> Iterable[str]:
    raced = Racer.objects.filter(game__isnull=False)
    both = raced.filter(player=guest, race__in=raced.filter(player=account).values("race"))
    return both.values_list("game", flat=True)


def _adopt(guest: Player, account: Player) -> None:
    """A seat in a lobby is given up if the account has one, or its host has removed the account."""
    seats = Racer.objects.exclude(game__player=guest)
    seats = seats.exclude(game=None, race__in=account.removals.values("competition"))
    # The lock keeps a race from being dealt to the guest meanwhile.
    for race_id in seats.filter(player=guest, game=None).values_list("race", flat=True):
        lock_race(race_id)
        hub.publish_on_commit(Topic.COMPETITION, race_id)
    hand_over(seats, guest, account, one_for_each="race")
    # The account takes over the guest's rooms. Where it now has a seat, its host plays.
    Race.objects.filter(organiser=guest, host_plays=False).update(organiser=account)
    seated = Race.objects.filter(organiser=account, host_plays=False, racers__player=account)
    seated.update(host_plays=True)
    rooms.leave_all_rooms(guest)


DATA = [PersonalData(_export, _erase, _players_with_data, _second_attempts, _adopt)]
