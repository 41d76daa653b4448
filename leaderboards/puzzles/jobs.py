from games.jobs.handlers import Handler, LongHandler
from games.puzzles.tries import JUDGE_TRY
from leaderboards.puzzles.updating import RATE_TRIES, judge_try, rate_tries, record_try

JOBS = [
    Handler(JUDGE_TRY, record_try, prepare=judge_try, pause_s=2),
    LongHandler(RATE_TRIES, rate_tries, pause_s=1),
]
