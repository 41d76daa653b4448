"""An organiser's reminder to those who have not played a round."""

from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.wording import time_of
from games.competitions.models import Competition
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from games.leagues.rounds import REMINDED, absent_from


def _absent(activity: Activity, competition: Competition | None) -> list[str]:
    assert competition is not None
    return list(absent_from(competition).values_list("pk", flat=True))


def _reminder(told: Told) -> Line | None:
    event = told.event
    if event.cancelled or event.closes_at is None:
        return None
    text = _("A reminder from the organisers: you can play %(event)s until %(time)s.")
    values = {"event": event.title, "time": time_of(event.closes_at)}
    return Line(text % values, event.get_absolute_url())


NEWS = [News(REMINDED, ItemKind.EVENT_CLOSING, _reminder, _absent)]
