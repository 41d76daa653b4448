from games.jobs.projections import Projection
from leaderboards.ratings.updating import repair_ratings

PROJECTIONS = [Projection(repair_ratings)]
