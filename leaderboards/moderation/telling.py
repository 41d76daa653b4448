"""Recording the news of moderation: for whoever was ruled on, has reported, or has a new case."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.activity.recording import record
from games.clubs.membership import ORGANISING_ROLES
from games.competitions.access import moderates
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.players.models import Player
from leaderboards.moderation.models import Case, Report, Ruling

# The kinds of activity.
RULED = "ruled"
REPORT_ANSWERED = "report_answered"
CASES_OPENED = "cases_opened"

FIND_JUDGES = "find_judges"
"""Its key is a case's id."""
TELL_JUDGE = "tell_judge"
"""Its key is a moderator's or a referee's id, and its detail a case's."""

_BETWEEN_NEWS_OF_CASES = timedelta(hours=1)


def tell_of_ruling(ruling: Ruling) -> None:
    """Call it when one is made or reversed. A daily's many players are told by a job."""
    readers = [ruling.player_id] if ruling.player_id else None
    is_reversed = Ruling.objects.filter(reverses=ruling).exists()
    day = ruling.daily_id and str(ruling.daily_id)
    record(RULED, readers=readers, action=ruling.action, reversed=is_reversed, day=day)


def tell_reporters(reports: QuerySet[Report]) -> None:
    if reporters := set(reports.values_list("reporter", flat=True)):
        record(REPORT_ANSWERED, readers=reporters)


def find_judges(work: Work) -> None:
    """Nobody is told of a case about themselves."""
    for case in Case.objects.filter(pk=work.key, urgency__gt=0):
        judges = {one.id for one in Player.objects.filter(is_staff=True) if moderates(one)}
        judges.update(_referees_of(case))
        enqueue(TELL_JUDGE, *judges - {case.player_id}, detail=work.key)


def tell_judge(work: Work) -> datetime | None:
    """Within an hour of the last such news, the jobs wait, and are then done together."""
    if (judge := Player.objects.filter(pk=work.key).first()) is None:
        return None
    since = timezone.now() - _BETWEEN_NEWS_OF_CASES
    recent = judge.inbox.filter(activity__kind=CASES_OPENED, activity__happened_at__gt=since)
    if last := recent.order_by("activity_id").last():
        return last.activity.happened_at + _BETWEEN_NEWS_OF_CASES
    cases = Case.objects.filter(pk__in=work.details, urgency__gt=0).order_by("pk")
    if not (opened := list(cases.values_list("game__competition", flat=True))):
        return None
    # A referee's link leads to the latest case's event, so the count is that event's too.
    event_id = "" if moderates(judge) else opened[-1] or ""
    count = opened.count(event_id) if event_id else len(opened)
    record(CASES_OPENED, competition_id=event_id, readers=[judge.id], count=count)
    return None


def _referees_of(case: Case) -> list[str]:
    competition = case.game.competition if case.game else None
    if competition is None or not competition.specific.has_referees:
        return []
    if competition.club is None:
        return [competition.organiser_id] if competition.organiser_id else []
    organisers = competition.club.memberships.filter(role__in=ORGANISING_ROLES)
    return list(organisers.values_list("player_id", flat=True))
