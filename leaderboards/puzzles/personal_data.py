from typing import Any

from django.db.models import Min

from games.jobs.queue import in_bulk
from games.players.models import Player
from games.players.privacy import PersonalData
from leaderboards.puzzles.updating import queue_rating


def _export(player: Player) -> dict[str, Any]:
    results = player.puzzle_results.order_by("decided_at")
    return {"puzzle_ratings": list(results.values("puzzle", "solved", "mu", "sigma"))}


def _adopt(guest: Player, account: Player) -> None:
    """No rating changes until the time when both had tried a puzzle."""
    firsts = [one.puzzle_results.aggregate(at=Min("decided_at"))["at"] for one in (guest, account)]
    guest.puzzle_results.update(player=account)
    account.puzzle_results.filter(first_try__first=False).delete()
    if all(firsts):
        with in_bulk():
            queue_rating(max(firsts))


DATA = [PersonalData(_export, adopt=_adopt)]
