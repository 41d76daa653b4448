"""Recording first tries, and rating them strictly in the order in which they were decided.

A result that is recorded late puts those after it back in the queue. So the ratings depend only on
the logs, and a rebuild gives the same ones.
"""

from django.db import transaction
from django.db.models import F, QuerySet

from games.log import BadEvent
from games.players.models import Player
from games.puzzles.models import Puzzle, Try
from games.puzzles.tries import judged
from leaderboards.puzzles.models import PuzzleResult
from leaderboards.scoring.puzzle_skills import PuzzleSkill, after_try, new_puzzle

_BATCH_SIZE = 50


def skill_of(player: Player) -> PuzzleSkill | None:
    latest = _latest_first(player.puzzle_results.all()).first()
    return PuzzleSkill(latest.mu, latest.sigma, latest.tries) if latest else None


def skill_of_puzzle(puzzle: Puzzle) -> PuzzleSkill:
    if latest := _latest_first(puzzle.results.all()).first():
        return PuzzleSkill(latest.puzzle_mu, latest.puzzle_sigma)
    return new_puzzle(puzzle.difficulty)


def latest_results() -> QuerySet[PuzzleResult]:
    """The rated ones, the latest first."""
    return _latest_first(PuzzleResult.objects.all())


def update_puzzle_ratings(player: Player | None = None) -> bool:
    """Does one batch, and returns whether more may be waiting.

    With `player`, it records only their tries, for a page that waits to show the rating.
    """
    tries = player.puzzle_tries.all() if player else Try.objects.all()
    moved = tries.filter(unjudged_after__isnull=False, game__snapshot__seq__gt=F("unjudged_after"))
    batch = list(moved.select_related("puzzle", "game__snapshot")[:_BATCH_SIZE])
    for first_try in batch:
        _record(first_try)
    waiting = PuzzleResult.objects.filter(awaits_rating=True)
    return (waiting.exists() and _rate_batch()) or len(batch) == _BATCH_SIZE


@transaction.atomic
def forget_puzzle_results() -> None:
    """For a rebuild: every first try will be judged and rated again."""
    _lock_ratings()
    PuzzleResult.objects.all().delete()
    Try.objects.filter(first=True).update(unjudged_after=0)


def _record(first_try: Try) -> None:
    unjudged = Try.objects.filter(pk=first_try.pk, unjudged_after__isnull=False)
    try:
        outcome = judged(first_try).outcome
    except BadEvent:
        outcome = None
    if outcome is None:
        # The snapshot was read before the log, so no later event is taken for judged.
        unjudged.update(unjudged_after=first_try.game.snapshot.seq)
        return
    with transaction.atomic():
        _lock_ratings()
        if unjudged.update(unjudged_after=None) and outcome.solved is not None:
            PuzzleResult.objects.create(
                first_try=first_try,
                player_id=first_try.player_id,
                puzzle=first_try.puzzle,
                solved=outcome.solved,
                decided_at=first_try.game.instant(outcome.at_ms),
            )


@transaction.atomic
def _rate_batch() -> bool:
    """Returns whether the batch was full."""
    _lock_ratings()
    in_order = PuzzleResult.objects.order_by("decided_at", "pk")
    if (first := in_order.filter(awaits_rating=True).first()) is None:
        return False
    outdated = in_order.filter(decided_at__gte=first.decided_at)
    outdated.filter(awaits_rating=False).update(awaits_rating=True)
    batch = list(outdated.select_related("player", "puzzle")[:_BATCH_SIZE])
    for result in batch:
        before = skill_of(result.player) or PuzzleSkill()
        after, puzzle = after_try(before, skill_of_puzzle(result.puzzle), solved=result.solved)
        result.mu, result.sigma, result.tries = after
        result.puzzle_mu, result.puzzle_sigma = puzzle.mu, puzzle.sigma
        result.change, result.awaits_rating = after.points - before.points, False
        result.save()
    return len(batch) == _BATCH_SIZE


def _lock_ratings() -> None:
    """Until the transaction ends. Any row would do, and the first puzzle never changes."""
    Puzzle.objects.select_for_update(no_key=True).order_by("mined_at", "id").first()


def _latest_first(results: QuerySet[PuzzleResult]) -> QuerySet[PuzzleResult]:
    return results.filter(awaits_rating=False).order_by("-decided_at", "-pk")
