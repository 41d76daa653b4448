from games.jobs.handlers import Handler
from leaderboards.moderation import telling

JOBS = [
    Handler(telling.FIND_JUDGES, telling.find_judges),
    Handler(telling.TELL_JUDGE, telling.tell_judge),
]
