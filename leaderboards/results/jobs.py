from games.jobs.handlers import QUICK, Periodic
from leaderboards.results.game_results import record_pending_results
from leaderboards.results.race_results import record_race_results

JOBS = [
    Periodic(record_pending_results, every_s=0.2, threads=QUICK, projection=True),
    Periodic(record_race_results, every_s=2, projection=True),
]
