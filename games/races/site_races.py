"""The site's own races on the daily, at the operator's times of day."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.daily.days import today
from games.races.models import Race


def schedule_site_race() -> None:
    """Open the next one's room, and drop one whose time the operator has since taken away."""
    start = next_start()
    upcoming = list(_upcoming())
    for race in upcoming:
        if race.scheduled_at != start:
            _upcoming().filter(pk=race.pk, starts_at=None).delete()
    if start and all(race.scheduled_at != start for race in upcoming):
        Race.objects.get_or_create(by_site=True, scheduled_at=start)


def next_site_race() -> Race | None:
    return _upcoming().order_by("scheduled_at").first()


def _upcoming() -> QuerySet[Race]:
    return Race.objects.filter(by_site=True, scheduled_at__gt=timezone.now())


def next_start() -> datetime | None:
    """A local time that the clocks skip is taken an hour later, and a repeated one only once."""
    now, zone = timezone.now(), timezone.get_default_timezone()
    starts = (
        datetime.combine(today() + timedelta(days), time_of_day, zone).astimezone(UTC)
        for days in (0, 1)
        for time_of_day in settings.FREECELL_DAILY_RACE_TIMES
    )
    return min((start for start in starts if start > now), default=None)
