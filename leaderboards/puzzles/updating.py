"""Recording first tries, and rating them strictly in the order in which they were decided.

A result that is recorded late has those after it rated again. So the ratings depend only on the
logs, and a rebuild gives the same ones.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from operator import attrgetter

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.infra.background import breathe, short_transaction
from games.infra.bulk import Rows, insert
from games.jobs.handlers import Work
from games.jobs.queue import enqueue, waiting
from games.jobs.running import take_turn_at
from games.log import BadEvent
from games.players.models import Player
from games.puzzles.models import Try
from games.puzzles.tries import JUDGE_TRY, judged
from leaderboards.puzzles.models import PuzzleResult
from leaderboards.puzzles.rating import latest_results
from leaderboards.results.histories import BEGINNING, earliest, write_by_player, wrongly_rated
from leaderboards.scoring.puzzle_skills import PuzzleSkill, after_try, new_puzzle

RATE_TRIES = "rate_tries"
"""The job that rates the tries that were decided at or after the time in its detail, or all."""

_rating = attrgetter("mu", "sigma", "tries", "change", "puzzle_mu", "puzzle_sigma")
_outcome = attrgetter("player_id", "puzzle_id", "solved", "decided_at")
# How long a page waits while another thread or process is rating.
_WAITS_S = (0.02, 0.05, 0.1, 0.3)


def judge_try(work: Work) -> PuzzleResult | None:
    """The unsaved result, if the game is a first try that has just been decided."""
    first_try = _unrecorded().filter(pk=work.key).first()
    return _result_of(first_try) if first_try else None


def record_try(result: PuzzleResult | None) -> None:
    if result is not None:
        PuzzleResult.objects.bulk_create([result], ignore_conflicts=True)
        queue_rating(result.decided_at)


def queue_rating(since: datetime) -> None:
    enqueue(RATE_TRIES, "", detail=since.isoformat())


def rate_tries(work: Work) -> datetime | None:
    return (
        None if write_by_player(_changes_since(earliest(work.details)), _store) else timezone.now()
    )


def rate_tries_of(player: Player) -> None:
    """For a page that shows the player's rating, and cannot wait for the jobs' turn."""
    moved = _unrecorded().filter(player=player, pk__in=waiting(JUDGE_TRY).values("key"))
    for result in filter(None, map(_result_of, list(moved))):
        with transaction.atomic():
            record_try(result)
    unrated = player.puzzle_results.filter(tries=0)
    for wait_s in (0, *_WAITS_S):
        # Bulk work may go back months, and is not for a page to do.
        if not unrated.exists() or waiting(RATE_TRIES).filter(bulk=True).exists():
            return
        time.sleep(wait_s)
        take_turn_at(RATE_TRIES)


def repair_result(try_id: str) -> Iterator[str]:
    was_queued = waiting(JUDGE_TRY).filter(key=try_id).exists()
    stored = PuzzleResult.objects.filter(pk=try_id).first()
    result = _result_of(Try.objects.select_related("puzzle", "game").get(pk=try_id))
    if (stored and _outcome(stored)) == (result and _outcome(result)):
        return
    with short_transaction():
        if stored and result:
            result.save(update_fields=["player", "puzzle", "solved", "decided_at"])
            queue_rating(min(stored.decided_at, result.decided_at))
        elif stored:
            queue_rating(stored.decided_at)
            stored.delete()
        else:
            record_try(result)
    if stored or not (was_queued or waiting(JUDGE_TRY).filter(key=try_id).exists()):
        yield f"Game {try_id}: Its result as a puzzle did not match its log"


def repair_ratings(_: None) -> Iterator[str]:
    def rate_all() -> dict[str, datetime]:
        write_by_player(changes := _changes_since(BEGINNING), _store)
        return {player_id: results[0].decided_at for player_id, results in changes.items()}

    for player_id in wrongly_rated(RATE_TRIES, rate_all):
        yield f"Player {player_id}: Their puzzle rating did not match their tries"


def _unrecorded() -> QuerySet[Try]:
    return Try.objects.filter(first=True, result=None).select_related("puzzle", "game")


def _result_of(first_try: Try) -> PuzzleResult | None:
    try:
        outcome = judged(first_try).outcome
    except BadEvent:
        return None
    if outcome is None or outcome.solved is None:
        return None
    return PuzzleResult(
        first_try_id=first_try.pk,
        player_id=first_try.player_id,
        puzzle_id=first_try.puzzle_id,
        solved=outcome.solved,
        decided_at=first_try.game.instant(outcome.at_ms),
    )


def _changes_since(since: datetime) -> dict[str, list[PuzzleResult]]:
    """By player, the results whose ratings differ from the stored ones."""
    earlier = latest_results().filter(decided_at__lt=since)
    players: dict[str, PuzzleSkill] = {}
    puzzles: dict[str, PuzzleSkill] = {}
    changes: dict[str, list[PuzzleResult]] = defaultdict(list)
    results = PuzzleResult.objects.filter(decided_at__gte=since).order_by("decided_at", "pk")
    for result in results.annotate(difficulty=F("puzzle__difficulty")).iterator():
        if (before := players.get(result.player_id)) is None:
            last = earlier.filter(player_id=result.player_id).first()
            before = last.skill if last else PuzzleSkill()
        if (puzzle := puzzles.get(result.puzzle_id)) is None:
            last = earlier.filter(puzzle_id=result.puzzle_id).first()
            puzzle = last.puzzle_skill if last else new_puzzle(result.difficulty)
        after, puzzle = after_try(before, puzzle, solved=result.solved)
        players[result.player_id], puzzles[result.puzzle_id] = after, puzzle
        stored = _rating(result)
        result.mu, result.sigma, result.tries = after
        result.puzzle_mu, result.puzzle_sigma = puzzle.mu, puzzle.sigma
        result.change = after.points - before.points
        if _rating(result) != stored:
            changes[result.player_id].append(result)
        breathe()
    return changes


def _store(changes: dict[str, list[PuzzleResult]]) -> None:
    rows = [Rows.of(result) for results in changes.values() for result in results]
    values = [value for row in rows for value in row.values]
    insert(rows[0]._replace(values=values, replace=True), savepoint=False)
