from games.jobs.handlers import Handler, LongHandler
from games.knockouts.changes import ADVANCE, OPEN
from leaderboards.knockouts.advancing import advance_queued, open_knockout

JOBS = [LongHandler(ADVANCE, advance_queued, at_once=2), Handler(OPEN, open_knockout)]
