"""What a club is told about its competitions before their results are in."""

from datetime import datetime

from games.activity.models import Activity
from games.activity.recording import record
from games.activity.wording import Notice, Wording, time_text
from games.competitions.models import Competition

OPEN_TO_JOIN = "competition_open_to_join"
OPENED = "competition_opened"
CANCELLED = "competition_cancelled"


def tell_club(competition: Competition, kind: str, at: datetime | None = None) -> None:
    """Record an activity, if it has a club. `at` is the time that the message names."""
    if competition.club_id:
        time = at and at.isoformat()
        record(kind, club_id=competition.club_id, competition_id=competition.id, at=time)


def notice_about(activity: Activity, news: str, *more: str) -> Notice | None:
    """The competition's name and then the news. None if a moderator has closed it since."""
    if found := Competition.objects.filter(pk=activity.competition_id, closed=False).first():
        competition = found.specific
        return Notice([f"{competition.title} {news}", *more], competition.get_absolute_url())
    return None


def _open_to_join(activity: Activity) -> Notice | None:
    start = f", and starts on {_time(activity)}" if activity.params["at"] else ""
    return notice_about(activity, f"is open to join{start}.")


def _time(activity: Activity) -> str:
    return time_text(datetime.fromisoformat(activity.params["at"]))


WORDINGS = [
    Wording(OPEN_TO_JOIN, _open_to_join),
    Wording(OPENED, lambda one: notice_about(one, f"is open until {_time(one)}.")),
    Wording(CANCELLED, lambda one: notice_about(one, "was cancelled.")),
]
