from games.jobs.handlers import Periodic
from leaderboards.privacy.erasing import clear_idle_guests, forget_erased_players_browsers

JOBS = [
    Periodic(clear_idle_guests, every_s=3600),
    Periodic(forget_erased_players_browsers, every_s=3600),
]
