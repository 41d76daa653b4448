from games.jobs.handlers import QUICK, Handler, Periodic
from leaderboards.boards import club_podiums
from leaderboards.boards.day_summaries import summarize_stale_days
from leaderboards.boards.race_standings import announce_race_results
from leaderboards.boards.sync_entries import delete_expired_entries, sync_pending_entries

JOBS = [
    Periodic(sync_pending_entries, every_s=0.2, threads=QUICK, projection=True),
    Periodic(delete_expired_entries, every_s=2, projection=True),
    Periodic(summarize_stale_days, every_s=2, projection=True),
    Periodic(announce_race_results, every_s=5),
    Handler(club_podiums.ANNOUNCE_DAILY, club_podiums.announce_daily),
    Handler(club_podiums.ANNOUNCE_PODIUM, club_podiums.announce_podium),
]
