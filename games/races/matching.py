"""Matching a player with whoever else wants a public race."""

from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.daily.days import was_a_daily
from games.log import Status
from games.play.ranked_deals import draw_deal
from games.players.models import Player
from games.races import rooms
from games.races.models import Race, Racer
from games.refusal import Refusal, gettext_noop

_MIN_TIME_TO_JOIN = timedelta(seconds=3)


def race_now(player: Player, *, autoplay: bool = True) -> str:
    """The public race that the player is in already, or else the next one."""
    if player.is_bot:
        raise _no_bots()
    now = timezone.now()
    playing = Q(game__snapshot__status=Status.PLAYING, game__fixed_deadline__gt=now)
    unfinished = playing | Q(race__starts_at__isnull=False, race__dealt=False)
    if racer := Racer.objects.filter(unfinished, player=player, race__public=True).first():
        return racer.race.id
    while not (race_id := _join_any(player, autoplay)):
        # A constraint allows only one public lobby, so players who arrive together end up in the
        # same one.
        drawn = {"deal": draw_deal(was_a_daily)}
        Race.objects.get_or_create(public=True, starts_at=None, defaults=drawn)
    return race_id


def _join_any(player: Player, autoplay: bool) -> str | None:
    """Tries the rooms that are counting down first, and then the lobby."""
    still_open = Q(starts_at=None) | Q(starts_at__gt=timezone.now() + _MIN_TIME_TO_JOIN)
    races = Race.objects.filter(still_open, public=True).order_by(
        F("starts_at").asc(nulls_last=True)
    )
    return next(
        (race.id for race in races if rooms.join_if_possible(race.id, player, autoplay=autoplay)),
        None,
    )


def _no_bots() -> Refusal:
    return Refusal("not_allowed", gettext_noop("A bot can join only a room that allows bots"))
