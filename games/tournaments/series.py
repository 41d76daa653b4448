"""Making the events of repeating tournaments, including the site's own."""

from datetime import time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.daily.days import today
from games.infra.db_threads import log_and_continue
from games.rules import FREECELL
from games.tournaments.models import (
    DAILY_ARENA,
    WEEKLY_SET,
    Format,
    PlannedDeal,
    RankBy,
    Repeat,
    Series,
    Tournament,
)
from games.tournaments.schedule import windows


def create_site_series() -> None:
    """A weekly set and a daily arena. Once they exist, only the admin changes them."""
    any_deal = PlannedDeal(variant=FREECELL.key, difficulty=None)
    shared = {"time_zone": settings.TIME_ZONE, "first_day": today() - timedelta(today().weekday())}
    weekly_set = {
        "name": WEEKLY_SET,
        "format": Format.SET,
        "by": RankBy.TIME,
        "plan": [any_deal] * 7,
        "repeat": Repeat.WEEKLY,
        "local_time": time(0),
        "length": timedelta(weeks=1),
    }
    daily_arena = {
        "name": DAILY_ARENA,
        "format": Format.ARENA,
        "plan": [any_deal],
        "repeat": Repeat.DAILY,
        "local_time": time(19),
        "length": timedelta(hours=1),
    }
    for series_id, fields in [("weekly", weekly_set), ("arena", daily_arena)]:
        Series.objects.get_or_create(id=series_id, defaults=shared | fields)


def schedule_events() -> None:
    """Give each series an upcoming event. Events that would be over by now are skipped."""
    for series_id in _due().values_list("id", flat=True):
        with log_and_continue(f"schedule the next event of series {series_id}"):
            _schedule(series_id)


def upcoming_events(series: Series) -> QuerySet[Tournament]:
    return series.events.filter(opens_at__gt=timezone.now(), cancelled=False)


def _due() -> QuerySet[Series]:
    has_opened = Q(last_opens_at=None) | Q(last_opens_at__lte=timezone.now())
    # A moderator who closes an event pauses its series, or it would be back with the next event.
    active = Series.objects.filter(has_opened, stopped=False, closed=False)
    return active.exclude(events__closed=True).exclude(club__closed=True)


@transaction.atomic
def _schedule(series_id: str) -> None:
    Series.objects.select_for_update(no_key=True).get(id=series_id)
    if (series := _due().filter(id=series_id).first()) is None:
        return
    now, last = timezone.now(), series.last_opens_at
    for window in windows(series):
        if window.closes_at > now and (last is None or window.opens_at > last):
            series.events.create(name=series.name, **series.terms(), **window._asdict())
            if window.opens_at > now:
                series.last_opens_at = window.opens_at
                series.save(update_fields=["last_opens_at"])
                return
