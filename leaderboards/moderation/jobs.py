from games.jobs.handlers import SLOW, Handler
from leaderboards.moderation.cheat_checks import check_win, store_flags
from leaderboards.results.game_results import CHECK_WIN

JOBS = [
    Handler(CHECK_WIN, store_flags, prepare=check_win, threads=SLOW, pause_s=2, server_only=True)
]
