from functools import partial

from games.activity.models import Activity
from games.activity.wording import Notice, Wording, place_lines
from games.competitions.activities import notice_about
from leaderboards.placings.placing import CORRECTED, FINISHED


def _with_podium(news: str, activity: Activity) -> Notice | None:
    podium = place_lines(activity.params["places"]) or ["Nobody won."]
    note = (
        [] if activity.params["final"] else ["A win is waiting for review, so this is provisional."]
    )
    return notice_about(activity, news, *podium, *note)


WORDINGS = [
    Wording(FINISHED, partial(_with_podium, "has finished.")),
    Wording(CORRECTED, partial(_with_podium, "has a corrected result.")),
]
