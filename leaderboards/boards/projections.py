from games.jobs.projections import Projection
from games.players.models import Player
from leaderboards.boards.day_summaries import every_day, repair_day
from leaderboards.boards.sync_entries import repair_entries

PROJECTIONS = [
    Projection(repair_entries, lambda: Player.objects.values_list("pk", flat=True), "player"),
    Projection(repair_day, every_day, "day"),
]
