"""What is told of a competition before its results are in. `games.inbox` words it for players."""

from datetime import datetime

from games.activity.models import Activity
from games.activity.recording import record
from games.activity.wording import Notice, Wording, time_text
from games.competitions.models import Competition

OPEN_TO_JOIN = "competition_open_to_join"
OPENED = "competition_opened"
CANCELLED = "competition_cancelled"
# A club's chat is not told of these.
CANCELLED_UNOPENED = "competition_cancelled_unopened"
CLOSING = "competition_closing"
MOVED = "competition_moved"
REMOVED = "competition_removed"


def tell(competition: Competition, kind: str, at: datetime | None = None) -> None:
    """Record an activity. `at` is the time that the message names."""
    if competition.club_id or competition.is_planned:
        time = at and at.isoformat()
        record(kind, club_id=competition.club_id, competition_id=competition.id, at=time)


def tell_removed(competition: Competition, *player_ids: str) -> None:
    if competition.is_planned:
        record(REMOVED, competition_id=competition.id, readers=player_ids)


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
