from games.jobs.handlers import Periodic
from leaderboards.puzzles.rating import update_puzzle_ratings

JOBS = [
    Periodic(update_puzzle_ratings, every_s=2, projection=True),
]
