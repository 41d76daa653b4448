"""Reading the ratings of players and of puzzles."""

from django.db.models import QuerySet

from games.players.models import Player
from games.puzzles.models import Puzzle
from leaderboards.puzzles.models import PuzzleResult
from leaderboards.scoring.puzzle_skills import PuzzleSkill, new_puzzle


def skill_of(player: Player) -> PuzzleSkill | None:
    latest = _latest_first(player.puzzle_results.all()).first()
    return latest.skill if latest else None


def skill_of_puzzle(puzzle: Puzzle) -> PuzzleSkill:
    if latest := _latest_first(puzzle.results.all()).first():
        return latest.puzzle_skill
    return new_puzzle(puzzle.difficulty)


def latest_results() -> QuerySet[PuzzleResult]:
    """The rated ones, the latest first."""
    return _latest_first(PuzzleResult.objects.all())


def _latest_first(results: QuerySet[PuzzleResult]) -> QuerySet[PuzzleResult]:
    return results.filter(tries__gt=0).order_by("-decided_at", "-pk")
