from games.activity.recording import forget_old_activities
from games.jobs.handlers import Periodic

JOBS = [Periodic(forget_old_activities, every_s=3600)]
