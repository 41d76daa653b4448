"""The background tasks. Every server process runs all of them."""

from django.core.management import call_command

from games.daily.pars import set_missing_pars
from games.live.jobs import BackgroundTask
from games.play.lifecycle import expire_overdue_games
from games.races import outages
from games.races.starting import start_due_races
from leaderboards.moderation.screening import screen_waiting_wins
from leaderboards.people.erasing import clear_idle_guests, forget_browsers_of_the_erased
from leaderboards.upkeep import PROJECTIONS

_HOURLY_S = 3600


def clear_expired_sessions() -> None:
    call_command("clearsessions")


BACKGROUND_TASKS = [
    BackgroundTask(outages.send_heartbeats, every_s=outages.HEARTBEAT_EVERY_S),
    BackgroundTask(start_due_races),
    BackgroundTask(expire_overdue_games),
    *PROJECTIONS,
    BackgroundTask(screen_waiting_wins),
    BackgroundTask(set_missing_pars),
    BackgroundTask(clear_idle_guests, every_s=_HOURLY_S),
    BackgroundTask(forget_browsers_of_the_erased, every_s=_HOURLY_S),
    BackgroundTask(clear_expired_sessions, every_s=_HOURLY_S),
]
