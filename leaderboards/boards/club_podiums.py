"""Recording who won the daily among each club's members, for the club's webhook."""

from datetime import date, datetime, timedelta

from django.utils import timezone

from games.activity.recording import record
from games.clubs.models import Club
from games.daily.models import Daily
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.outages.heartbeat import confirmed_now
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.scoring.orders import Order

ANNOUNCE_DAILY = "announce_daily"
"""Its key is the day."""
ANNOUNCE_PODIUM = "announce_club_podium"
"""Its key is the club's id, and its detail the day."""
DAILY_PODIUM = "daily_podium"
"""The kind of activity."""
SETTLING = timedelta(minutes=1)
"""Time for a day's last results to be verified and ranked."""

# After a longer outage, a podium is no longer news.
_NEWS_FOR = timedelta(hours=12)


def schedule_podiums(instance: Daily, created: bool, **_: object) -> None:
    if created:
        enqueue(ANNOUNCE_DAILY, str(instance.date), due_at=instance.deadline + SETTLING)


def announce_daily(work: Work) -> datetime | None:
    now, deadline = confirmed_now(), Daily.objects.get(date=work.key).deadline
    if now < deadline:
        # An outage has put the deadline off, or may be about to.
        return max(deadline, timezone.now()) + SETTLING
    if now < deadline + _NEWS_FOR:
        clubs = Club.objects.exclude(webhook="").values_list("id", flat=True)
        enqueue(ANNOUNCE_PODIUM, *clubs, detail=work.key)
    return None


def announce_podium(work: Work) -> None:
    club, day = Club.objects.get(id=work.key), max(work.details)
    rows = leaderboard(specs.daily(date.fromisoformat(day), Order.TIME), club=club).page(3)
    if places := [(row.rank, row.result.player_id, row.result.time_ms) for row in rows]:
        record(DAILY_PODIUM, club_id=club.id, day=day, places=places)
