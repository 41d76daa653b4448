from games.jobs.handlers import Handler
from leaderboards.trophies import awarding, settling

JOBS = [
    Handler(settling.SETTLE, settling.settle),
    Handler(awarding.AWARD, awarding.award_again),
]
