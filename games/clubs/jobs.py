from games.clubs.webhooks import send_announcements
from games.jobs.handlers import Periodic

JOBS = [
    Periodic(send_announcements, every_s=1),
]
