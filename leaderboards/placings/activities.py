from games.activity.models import Activity
from games.activity.wording import Notice, Wording, place_lines
from games.competitions.activities import notice_about
from leaderboards.placings.placing import FINISHED


def _finished(activity: Activity) -> Notice | None:
    podium = place_lines(activity.params["places"]) or ["Nobody won."]
    note = (
        [] if activity.params["final"] else ["A win is waiting for review, so this is provisional."]
    )
    return notice_about(activity, "has finished.", *podium, *note)


WORDINGS = [Wording(FINISHED, _finished)]
