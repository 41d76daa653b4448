"""The news of moderation, in words. The reasons are further down the inbox's page."""

from datetime import date

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.activity.models import Activity
from games.competitions.access import is_referee, moderates
from games.competitions.models import Competition
from games.daily.models import Attempt
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from leaderboards.moderation.models import Action
from leaderboards.moderation.telling import CASES_OPENED, REPORT_ANSWERED, RULED

HEADLINES = {
    Action.HOLD: _("A win of yours is held for review"),
    Action.CLEAR: _("A held win of yours was cleared"),
    Action.STRIKE: _("A result of yours was struck"),
    Action.UNRANK: _("You were removed from the leaderboards"),
    Action.RENAME: _("You were renamed"),
    Action.SUSPEND: _("You were suspended"),
    Action.EXPEL: _("You were suspended and renamed, and your clubs and events were closed"),
    Action.DISQUALIFY: _("An organiser disqualified you from an event"),
    Action.UPHOLD: _("Your appeal was rejected"),
}


def _ruled(told: Told) -> Line:
    action, is_reversed = told.params.get("action"), told.params.get("reversed")
    if action == Action.VOID:
        if is_reversed:
            text = gettext("The daily of %(day)s counts again.")
        else:
            text = gettext("A moderator voided the daily of %(day)s, so it does not count.")
        text %= {"day": date_format(date.fromisoformat(told.params["day"]))}
    elif is_reversed:
        text = gettext("A ruling about you was reversed.")
    elif action in HEADLINES:
        text = f"{HEADLINES[Action(action)]}."
    else:
        # An earlier version stored only that there was news.
        text = gettext("There is news from the moderators.")
    return Line(text, reverse("inbox") + "#rulings")


def _players_of_day(activity: Activity, competition: Competition | None) -> list[str]:
    attempts = Attempt.objects.filter(daily=activity.params["day"], game__isnull=False)
    return list(attempts.values_list("player_id", flat=True))


def _report_answered(told: Told) -> Line:
    return Line(gettext("There is news about a report of yours."), reverse("inbox") + "#reports")


def _cases_opened(told: Told) -> Line | None:
    count, event = told.params["count"], told.competition
    if event is None and moderates(told.reader):
        text = ngettext("%(count)d new case is waiting.", "%(count)d new cases are waiting.", count)
        return Line(text % {"count": count}, reverse("admin:moderation_case_changelist"))
    if event is None or not is_referee(event, told.reader):
        return None
    text = ngettext(
        "%(count)d game in %(event)s was flagged or reported.",
        "%(count)d games in %(event)s were flagged or reported.",
        count,
    )
    path = reverse(f"{event.kind}-evidence", args=[event.id])
    return Line(text % {"count": count, "event": event.title}, path)


NEWS = [
    News(RULED, ItemKind.RULING, _ruled, _players_of_day),
    News(REPORT_ANSWERED, ItemKind.REPORT_ANSWERED, _report_answered),
    News(CASES_OPENED, ItemKind.CASE_OPENED, _cases_opened),
]
