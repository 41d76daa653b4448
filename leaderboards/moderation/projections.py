from games.jobs.projections import Projection
from leaderboards.moderation.targets import possible_targets, repair_target

PROJECTIONS = [Projection(repair_target, lambda: list(possible_targets()))]
