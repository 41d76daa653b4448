from games.competitions.changes import ANNOUNCE_RESULT, PLACE, UPDATE_STANDING
from games.jobs.handlers import SLOW, Handler, LongHandler
from leaderboards.placings import placing

JOBS = [
    Handler(UPDATE_STANDING, placing.update_standing),
    # It reads a whole competition, so it pauses to take many changes at once.
    LongHandler(PLACE, placing.place, pause_factor=1),
    Handler(ANNOUNCE_RESULT, placing.announce_result, prepare=placing.read_result, threads=SLOW),
]
