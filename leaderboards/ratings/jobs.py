from games.jobs.handlers import Periodic
from leaderboards.ratings.rating import update_ratings

JOBS = [
    Periodic(update_ratings, every_s=2, projection=True),
]
