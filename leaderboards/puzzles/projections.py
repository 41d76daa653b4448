from games.jobs.projections import Projection
from games.puzzles.models import Try
from leaderboards.puzzles.updating import repair_ratings, repair_result

PROJECTIONS = [
    Projection(
        repair_result, lambda: Try.objects.filter(first=True).values_list("pk", flat=True), "try"
    ),
    Projection(repair_ratings),
]
