from games.inbox.mail import RETRY_AFTER_S
from games.jobs.handlers import Handler, LongHandler, Periodic
from leaderboards.boards import club_podiums, day_summaries, streak_reminders, sync_entries
from leaderboards.results.changes import RANK_PLAYER

JOBS = [
    Handler(RANK_PLAYER, sync_entries.store_entries, prepare=sync_entries.rank_player, vital=True),
    Periodic(sync_entries.delete_expired_entries, every_s=2, projection=True),
    # It reads a whole day's leaderboard, so it pauses in order to take many wins at once.
    LongHandler(
        sync_entries.SUMMARIZE_DAY, day_summaries.summarize_day, pause_s=2, pause_factor=20
    ),
    Periodic(day_summaries.queue_days_ranked_otherwise, every_s=3600, projection=True),
    Handler(club_podiums.ANNOUNCE_DAILY, club_podiums.announce_daily),
    Handler(club_podiums.ANNOUNCE_PODIUM, club_podiums.announce_podium),
    Handler(streak_reminders.FIND_STREAKS, streak_reminders.find_streaks),
    LongHandler(
        streak_reminders.REMIND_OF_STREAK,
        streak_reminders.remind_of_streak,
        retry_after_s=RETRY_AFTER_S,
        server_only=True,
    ),
]
