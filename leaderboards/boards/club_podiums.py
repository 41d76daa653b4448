"""Recording who won the daily among each club's members, for the club's webhook."""

from datetime import date, timedelta

from django.utils import timezone

from games.activity.recording import record
from games.clubs.models import Club
from games.daily.models import Daily
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.scoring.orders import Order

ANNOUNCE_DAILY = "announce_daily"
"""Its key is the day."""
ANNOUNCE_PODIUM = "announce_club_podium"
"""Its key is the club's id, and its detail the day."""
DAILY_PODIUM = "daily_podium"
"""The kind of activity."""

# Time for the last results to be verified and ranked.
_SETTLING = timedelta(minutes=1)
# After a longer outage, a podium is no longer news.
_NEWS_FOR = timedelta(hours=12)


def schedule_podiums(instance: Daily, created: bool, **_: object) -> None:
    if created:
        enqueue(ANNOUNCE_DAILY, str(instance.date), due_at=instance.deadline + _SETTLING)


def announce_daily(work: Work) -> None:
    if timezone.now() < Daily.objects.get(date=work.key).deadline + _NEWS_FOR:
        clubs = Club.objects.exclude(webhook="").values_list("id", flat=True)
        enqueue(ANNOUNCE_PODIUM, *clubs, detail=work.key)


def announce_podium(work: Work) -> None:
    club, day = Club.objects.get(id=work.key), max(work.details)
    rows = leaderboard(specs.daily(date.fromisoformat(day), Order.TIME), club=club).page(3)
    if places := [(row.rank, row.result.player_id, row.result.time_ms) for row in rows]:
        record(DAILY_PODIUM, club_id=club.id, day=day, places=places)
