"""Giving a daily's running attempts the time that an outage took from them."""

from games.daily.models import Daily
from games.outages.deadlines import put_off_games
from games.outages.models import Outage
from games.store.models import Game


def put_off_deadlines(outage: Outage, **_: object) -> None:
    """The seal lasts until the new deadline. The next daily opens at midnight all the same."""
    for daily in Daily.objects.filter(Daily.is_sealed_at(outage.began_at)):
        if put_off_games(Game.objects.filter(attempt__daily=daily), outage):
            daily.put_off_to = outage.put_off(daily.deadline)
            daily.save(update_fields=["put_off_to"])
