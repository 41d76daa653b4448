"""Who is told of a tournament or a scheduled race, and in what words."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.wording import time_of
from games.competitions.models import Admits, Competition
from games.inbox.models import Item
from games.inbox.news import Line, Told

MAX_CLUB_NEWS_PER_DAY = 30
"""Beyond so many activities, only entrants are told. Any member can schedule a race."""


def audience(activity: Activity, competition: Competition | None) -> set[str]:
    """Its entrants, and the members of its club who could enter it."""
    assert competition is not None
    if not competition.is_planned:
        return set()
    entered = set(competition.entered_ids())
    if (club := competition.club) is None:
        return entered
    members = set(club.memberships.values_list("player_id", flat=True))
    if not competition.listed or _is_over_limit(activity):
        return entered & members
    if competition.admits == Admits.NAMED:
        members &= {*competition.named, *entered}
    return members - set(competition.removals.values_list("player_id", flat=True))


def word_open_to_join(told: Told) -> Line | None:
    if not told.event.is_planned:
        # Its host has started it early, or has left it empty.
        return None
    return _line(told, _("%(event)s is open to join, and starts on %(time)s."))


def word_opened(told: Told) -> Line:
    return _line(told, _("%(event)s has opened. It closes on %(time)s."))


def word_closing(told: Told) -> Line:
    return _line(told, _("%(event)s closes on %(time)s, and you have deals left."))


def word_cancelled(told: Told) -> Line:
    return _line(told, _("%(event)s was cancelled."))


def word_removed(told: Told) -> Line:
    return _line(told, _("You were removed from %(event)s."))


def word_moved(told: Told) -> Line | None:
    event = told.event
    if event.cancelled or event.opens_at is None or event.closes_at is None:
        return None
    text = _("%(event)s has new times: from %(start)s to %(end)s.")
    times = {"start": time_of(event.opens_at), "end": time_of(event.closes_at)}
    return Line(text % {"event": event.title, **times}, event.get_absolute_url())


def _line(told: Told, text: str) -> Line:
    at = told.params.get("at")
    values = {"event": told.event.title, "time": at and time_of(datetime.fromisoformat(at))}
    return Line(text % values, told.event.get_absolute_url())


def _is_over_limit(activity: Activity) -> bool:
    """Only activities that reached someone count, so a busy evening of casual races does not."""
    earlier = Activity.objects.filter(
        Exists(Item.objects.filter(activity=OuterRef("pk"))),
        club=activity.club_id,
        happened_at__gt=activity.happened_at - timedelta(days=1),
        pk__lt=activity.pk,
    )
    return earlier[MAX_CLUB_NEWS_PER_DAY - 1 :].exists()
