from datetime import date

from games.activity.models import Activity
from games.activity.wording import Notice, Wording, place_lines
from leaderboards.boards.club_podiums import DAILY_PODIUM


def _daily_podium(activity: Activity) -> Notice:
    assert activity.club is not None
    day = date.fromisoformat(activity.params["day"])
    places = [
        (rank, player_id, f"{time_ms // 60_000}:{time_ms // 1000 % 60:02}")
        for rank, player_id, time_ms in activity.params["places"]
    ]
    heading = f"The daily of {day.day} {day:%B} in {activity.club.name}:"
    return Notice([heading, *place_lines(places)], f"/daily/{day}?club={activity.club_id}")


WORDINGS = [Wording(DAILY_PODIUM, _daily_podium)]
