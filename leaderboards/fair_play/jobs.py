from games.jobs.handlers import SLOW, Handler, LongHandler, Periodic
from leaderboards.fair_play import checks, first_ten, lines
from leaderboards.results.game_results import CHECK_WIN, COMPARE_LINE

JOBS = [
    *(
        Handler(kind, checks.store, prepare=check, threads=SLOW, pause_s=1, server_only=True)
        for kind, check in [(CHECK_WIN, checks.check_win), (COMPARE_LINE, checks.compare_line)]
    ),
    Handler(
        checks.CHECK_FOR_ADOPTED_LOOK,
        checks.store,
        prepare=checks.check_for_adopted_look,
        threads=SLOW,
    ),
    # It may read a whole competition, so it pauses to take many changes at once.
    LongHandler(first_ten.OPEN_CASES, first_ten.open_cases_on_leaders, pause_s=2, pause_factor=20),
    Periodic(lines.forget_old_lines, every_s=600),
]
