from games.jobs.handlers import Periodic
from games.tournaments.deals import draw_upcoming_deals
from games.tournaments.series import create_site_series, schedule_events

JOBS = [
    Periodic(create_site_series, every_s=3600),
    Periodic(schedule_events, every_s=5),
    Periodic(draw_upcoming_deals, every_s=2),
]
