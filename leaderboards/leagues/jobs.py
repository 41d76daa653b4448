from games.jobs.handlers import LongHandler
from games.leagues.changes import ESTIMATE_MEMBERS, UPDATE_TABLE
from leaderboards.leagues.typical_times import estimate_members
from leaderboards.leagues.updating import update_table

JOBS = [
    # It reads a whole season, so it pauses to take many results at once.
    LongHandler(UPDATE_TABLE, update_table, at_once=2, pause_factor=4),
    LongHandler(ESTIMATE_MEMBERS, estimate_members, pause_factor=1),
]
