"""What a club's webhook is waiting to be told."""

from games.activity.models import Activity
from games.activity.wording import notice_of
from games.clubs.webhooks import SEND_ACTIVITY
from games.jobs.queue import waiting


def news_of(club):
    """The text of each message, in order."""
    ids = waiting(SEND_ACTIVITY).filter(key=club.id).values_list("detail", flat=True)
    notices = map(notice_of, Activity.objects.filter(pk__in=list(ids)).order_by("pk"))
    return ["\n".join(notice.lines) for notice in notices if notice]
