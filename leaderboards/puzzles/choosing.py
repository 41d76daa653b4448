"""A player's next puzzle: one that is new to them, and near their rating."""

import random

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Abs, Coalesce

from games.daily.days import today
from games.play.lifecycle import close_game
from games.players.models import Player
from games.puzzles.models import Puzzle, PuzzleOfTheDay, Try
from games.puzzles.seal import is_withheld
from games.puzzles.tasks import PuzzleKind
from games.puzzles.tries import judged, lock_tries_of, none_ready, open_tries, start_try
from leaderboards.puzzles.rating import latest_results, skill_of
from leaderboards.puzzles.updating import rate_tries_of
from leaderboards.scoring.puzzle_skills import PuzzleSkill
from leaderboards.scoring.skills import POINTS_PER_UNIT

# A puzzle at the player's own rating would be failed every other time.
_EASIER_BY = 150
_SPREAD = 150
_CANDIDATES = 20


def start_next(
    player: Player, kind: PuzzleKind | None = None, *, gives_up: str | None = None
) -> Try:
    """Gives up the player's open tries. Raises `unavailable`, and then gives up none.

    If `gives_up` is given, only the game with that id is given up, and any other undecided try is
    returned instead. So a double click, or coming back later, costs no rating.
    """
    kinds = [kind] if kind else list(PuzzleKind)
    rate_tries_of(player)
    # Before the transaction, which on SQLite blocks every move.
    puzzle = _choose(player, kinds)
    with transaction.atomic():
        lock_tries_of(player)
        for running in open_tries(player):
            if gives_up in (None, running.pk) or not _has_rating_at_stake(running):
                close_game(running.game)
        for unfinished in open_tries(player).filter(puzzle__kind__in=kinds):
            if not is_withheld(unfinished.puzzle):
                return unfinished
        if puzzle is None:
            raise none_ready()
        return start_try(player, puzzle)


def _has_rating_at_stake(running: Try) -> bool:
    return running.first and judged(running).outcome is None


def _choose(player: Player, kinds: list[PuzzleKind]) -> Puzzle | None:
    points = (skill_of(player) or PuzzleSkill()).points
    wanted = points - _EASIER_BY + random.uniform(-_SPREAD, _SPREAD)
    mu = Subquery(latest_results().filter(puzzle=OuterRef("pk")).values("puzzle_mu")[:1])
    rating = Coalesce(mu * POINTS_PER_UNIT, F("difficulty") * 1.0)
    new = Puzzle.objects.exclude(pk__in=player.puzzle_tries.values("puzzle"))
    nearest = new.filter(kind__in=kinds).order_by(Abs(rating - wanted), "id")
    # The puzzle of the day comes last, so that it is still new when the player gets to it.
    todays = PuzzleOfTheDay.objects.filter(date=today()).values_list("puzzle", flat=True).first()
    candidates = sorted(nearest[:_CANDIDATES], key=lambda puzzle: puzzle.id == todays)
    return next((puzzle for puzzle in candidates if not is_withheld(puzzle)), None)
