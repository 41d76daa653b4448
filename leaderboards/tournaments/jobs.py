from games.jobs.handlers import QUICK, Periodic
from leaderboards.tournaments.announcements import announce_tournaments
from leaderboards.tournaments.updating import update_stale_standings

JOBS = [
    Periodic(update_stale_standings, every_s=0.5, threads=QUICK, projection=True),
    Periodic(announce_tournaments, every_s=2),
]
