"""Making the editions of repeating tournaments, including the site's own."""

from collections.abc import Iterator
from datetime import time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.daily.days import today
from games.infra.db_threads import log_and_continue
from games.refusal import Malformed, gettext_noop
from games.tournaments import timetable
from games.tournaments.drafts import any_deals
from games.tournaments.models import (
    WEEKLY_SET,
    Format,
    RankBy,
    Repeat,
    Series,
    Tournament,
    Window,
    copy_settings,
)
from games.tournaments.schedule import windows


def create_site_series() -> None:
    """The weekly set. Once it exists, only the admin changes it."""
    weekly_set = {
        "name": WEEKLY_SET,
        "format": Format.SET,
        "rank_by": RankBy.TIME,
        "plan": any_deals(7),
        "repeat": Repeat.WEEKLY,
        "first_day": today() - timedelta(today().weekday()),
        "local_time": time(0),
        "time_zone": settings.TIME_ZONE,
        "length": timedelta(weeks=1),
    }
    Series.objects.get_or_create(id="weekly", defaults=weekly_set)


def schedule_editions() -> None:
    """Give each series an upcoming edition. Editions that would be over by now are skipped."""
    for series_id in _due().values_list("id", flat=True):
        with log_and_continue(f"schedule the next edition of series {series_id}"):
            schedule_next_edition(series_id)


@transaction.atomic
def schedule_next_edition(series_id: str) -> None:
    """Make its editions up to the first that has not opened, unless it has one or is paused."""
    Series.objects.select_for_update(no_key=True).get(id=series_id)
    if (series := _due().filter(id=series_id).first()) is None:
        return
    for window in _windows_to_come(series):
        edition = Tournament(series=series, name=series.name, **window._asdict())
        copy_settings(series, edition)
        edition.save(force_insert=True)
        timetable.plan(edition)
        if window.opens_at > timezone.now():
            series.last_opens_at = window.opens_at
            series.save(update_fields=["last_opens_at"])
            return


def upcoming_editions(series: Series) -> QuerySet[Tournament]:
    return series.editions.filter(opens_at__gt=timezone.now())


def require_no_overlap(edition: Tournament) -> None:
    """Raises `Malformed` if it would be open at the same time as another edition of its series."""
    if (series := edition.series) is None:
        return
    others = series.editions.filter(cancelled=False).exclude(pk=edition.pk)
    if others.filter(opens_at__lte=edition.opens_at, closes_at__gt=edition.opens_at).exists():
        raise Malformed(gettext_noop("It cannot open before the series’ previous event has closed"))
    later = others.filter(opens_at__gt=edition.opens_at).order_by("opens_at")
    next_opening = later.values_list("opens_at", flat=True).first()
    if next_opening is None and not series.stopped:
        next_opening = next(_windows_to_come(series)).opens_at
    if next_opening and edition.closes_at > next_opening:
        raise Malformed(
            gettext_noop("A repeating tournament must close by the time its next event opens")
        )


def _windows_to_come(series: Series) -> Iterator[Window]:
    """Those that are not over, and that the series has made no edition for."""
    now, last = timezone.now(), series.last_opens_at
    return (
        window
        for window in windows(series)
        if window.closes_at > now and (last is None or window.opens_at > last)
    )


def _due() -> QuerySet[Series]:
    upcoming = Tournament.objects.filter(series=OuterRef("pk"), opens_at__gt=timezone.now())
    # A moderator who closes an edition pauses its series, or the next one would replace it.
    active = Series.objects.filter(~Exists(upcoming), stopped=False, closed=False)
    return active.exclude(editions__closed=True).exclude(club__closed=True)
