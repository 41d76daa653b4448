"""The background tasks. Every server process runs all of them."""

from django.core.management import call_command

from games.clubs.webhooks import send_announcements
from games.daily.pars import set_missing_pars
from games.infra.background import BackgroundTask
from games.infra.pubsub import Topic
from games.play.deal_stock import Stocker
from games.play.lifecycle import expire_overdue_games
from games.puzzles import stock as puzzle_stock
from games.races import outages
from games.races.site_races import schedule_site_race
from games.races.starting import start_due_races
from games.tournaments.deals import draw_upcoming_deals
from games.tournaments.series import create_site_series, schedule_events
from leaderboards.boards.club_podiums import announce_club_podiums
from leaderboards.boards.race_standings import announce_race_results
from leaderboards.deals.measuring import measure_played_deals, prove_a_par
from leaderboards.moderation.cheat_checks import check_pending_wins
from leaderboards.privacy.erasing import clear_idle_guests, forget_erased_players_browsers
from leaderboards.projections import PROJECTIONS
from leaderboards.tournaments.announcements import announce_tournaments

_HOURLY_S = 3600


def clear_expired_sessions() -> None:
    call_command("clearsessions")


BACKGROUND_TASKS = [
    BackgroundTask(outages.send_heartbeats, every_s=outages.HEARTBEAT_EVERY_S),
    BackgroundTask(start_due_races),
    BackgroundTask(schedule_site_race, every_s=5),
    BackgroundTask(expire_overdue_games),
    *PROJECTIONS,
    BackgroundTask(announce_race_results, every_s=5),
    BackgroundTask(check_pending_wins),
    BackgroundTask(Stocker().fill_stock, every_s=5),
    BackgroundTask(puzzle_stock.fill_stock, every_s=30),
    BackgroundTask(set_missing_pars),
    BackgroundTask(prove_a_par, every_s=300),
    BackgroundTask(create_site_series, every_s=_HOURLY_S),
    BackgroundTask(schedule_events, every_s=5),
    BackgroundTask(draw_upcoming_deals, pause_factor=1),
    BackgroundTask(announce_tournaments),
    BackgroundTask(announce_club_podiums, every_s=60),
    BackgroundTask(measure_played_deals, every_s=20),
    BackgroundTask(send_announcements, wake_on=(Topic.ANNOUNCEMENT,), every_s=5),
    BackgroundTask(clear_idle_guests, every_s=_HOURLY_S),
    BackgroundTask(forget_erased_players_browsers, every_s=_HOURLY_S),
    BackgroundTask(clear_expired_sessions, every_s=_HOURLY_S),
]
