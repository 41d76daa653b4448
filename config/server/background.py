"""The background tasks. Every server process runs all of them."""

from django.core.management import call_command

from games.clubs.webhooks import send_announcements
from games.daily.pars import set_missing_pars
from games.infra.background import BackgroundTask
from games.infra.pubsub import Topic
from games.play.deal_stock import Stocker
from games.play.lifecycle import expire_overdue_games
from games.races import outages
from games.races.starting import start_due_races
from leaderboards.moderation.cheat_checks import check_pending_wins
from leaderboards.privacy.erasing import clear_idle_guests, forget_erased_players_browsers
from leaderboards.projections import PROJECTIONS

_HOURLY_S = 3600


def clear_expired_sessions() -> None:
    call_command("clearsessions")


BACKGROUND_TASKS = [
    BackgroundTask(outages.send_heartbeats, every_s=outages.HEARTBEAT_EVERY_S),
    BackgroundTask(start_due_races),
    BackgroundTask(expire_overdue_games),
    *PROJECTIONS,
    BackgroundTask(check_pending_wins),
    BackgroundTask(Stocker().fill_stock, every_s=5),
    BackgroundTask(set_missing_pars),
    BackgroundTask(send_announcements, wake_on=(Topic.ANNOUNCEMENT,), every_s=5),
    BackgroundTask(clear_idle_guests, every_s=_HOURLY_S),
    BackgroundTask(forget_erased_players_browsers, every_s=_HOURLY_S),
    BackgroundTask(clear_expired_sessions, every_s=_HOURLY_S),
]
