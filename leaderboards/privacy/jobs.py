from games.jobs.handlers import SLOW, Handler, Periodic
from leaderboards.privacy.adopting import FINISH_ADOPTION, finish_adoption
from leaderboards.privacy.erasing import clear_idle_guests, forget_erased_players_browsers

JOBS = [
    Handler(FINISH_ADOPTION, finish_adoption, threads=SLOW),
    Periodic(clear_idle_guests, every_s=3600),
    Periodic(forget_erased_players_browsers, every_s=3600),
]
