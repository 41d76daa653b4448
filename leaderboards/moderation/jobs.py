from games.jobs.handlers import Periodic
from leaderboards.moderation.cheat_checks import check_pending_wins

JOBS = [
    Periodic(check_pending_wins, every_s=2),
]
