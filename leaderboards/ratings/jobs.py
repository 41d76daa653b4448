from games.jobs.handlers import LongHandler
from leaderboards.ratings.updating import rate_races
from leaderboards.results.changes import RATE_RACES

JOBS = [LongHandler(RATE_RACES, rate_races, pause_s=1)]
