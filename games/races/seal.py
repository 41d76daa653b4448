"""A race's deal is sealed to its racers who are still playing."""

from collections.abc import Collection, Iterable

from django.utils import timezone

from games.log import Status
from games.modes import RACE
from games.rules import Setup
from games.seals import Seal
from games.store.models import Game


def sealed_to(setup: Setup, viewer_ids: Collection[str | None]) -> set[str | None]:
    if not (player_ids := set(viewer_ids) - {None}):
        return set()
    racing = Game.objects.filter(
        deal=setup.deal_number, kind=RACE.key, snapshot__status=Status.PLAYING
    )
    viewers = racing.filter(player_id__in=player_ids)
    return set(viewers.values_list("player_id", flat=True))


def current_deals(viewer_id: str | None) -> Iterable[int]:
    # Past its deadline, a game takes no more moves.
    racing = Game.objects.filter(
        player_id=viewer_id, kind=RACE.key, fixed_deadline__gt=timezone.now()
    )
    return filter(None, racing.values_list("deal", flat=True)) if viewer_id else ()


SEALS = [Seal(sealed_to, current_deals)]
