from games.jobs.handlers import Handler, LongHandler, Periodic
from games.tournaments.deals import DRAW_DEAL, draw_next_deal
from games.tournaments.series import create_site_series, schedule_editions
from games.tournaments.timetable import OPEN, REMIND, open_tournament, remind_of_close

JOBS = [
    Periodic(create_site_series, every_s=3600),
    Periodic(schedule_editions, every_s=5),
    Handler(OPEN, open_tournament),
    Handler(REMIND, remind_of_close),
    LongHandler(DRAW_DEAL, draw_next_deal, at_once=2, server_only=True),
]
