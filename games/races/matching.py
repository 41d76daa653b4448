"""Racing whoever is about."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.daily.days import was_a_daily
from games.dealer.drawing import draw_deal
from games.log import Status
from games.players.models import Player
from games.races import rooms
from games.races.models import Race, Racer
from games.refusal import Refusal

_TIME_TO_SIT_DOWN = timedelta(seconds=3)


def race_now(player: Player, *, autoplay: bool = True) -> str:
    """The public race that the player is in already, or else the next one."""
    now = timezone.now()
    unfinished = Q(race__starts_at__gt=now) | Q(game__snapshot__status=Status.PLAYING)
    if seat := Racer.objects.filter(unfinished, player=player, race__public=True).first():
        return seat.race_id
    filling = Race.objects.filter(public=True, starts_at__gt=now + _TIME_TO_SIT_DOWN)
    for race in filling.order_by("starts_at"):
        if _try_to_join(race, player, autoplay):
            return race.id
    while not _try_to_join(race := _public_lobby(), player, autoplay):
        pass
    return race.id


def _public_lobby() -> Race:
    """There is only ever one, by a constraint, so two who come at once meet in it."""
    if (race := Race.objects.filter(public=True, starts_at=None).first()) is not None:
        return race
    drawn = {"deal": draw_deal(was_a_daily)}
    return Race.objects.get_or_create(public=True, starts_at=None, defaults=drawn)[0]


def _try_to_join(race: Race, player: Player, autoplay: bool) -> bool:
    try:
        rooms.join(race.id, player, autoplay=autoplay)
    except Refusal as refusal:
        if refusal.code not in ("race_full", "race_started"):
            raise
        return False
    return True
