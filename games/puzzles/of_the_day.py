"""The puzzle of the day."""

from django.db.models import Exists, F, Max, OuterRef
from django.db.models.functions import Abs

from games.daily.days import today
from games.puzzles.models import Puzzle, PuzzleOfTheDay, Try

# A little below a new player's rating, since everyone gets it.
_DIFFICULTY = 1400


def todays_puzzle() -> Puzzle | None:
    """The day's first call chooses it. None while the site has no puzzle."""
    day = today()
    if chosen := Puzzle.objects.filter(days__date=day).first():
        return chosen
    if (puzzle := _best_candidate()) is None:
        return None
    # The date is the key, so concurrent calls get the same row.
    return PuzzleOfTheDay.objects.get_or_create(date=day, defaults={"puzzle": puzzle})[0].puzzle


def _best_candidate() -> Puzzle | None:
    """From the solver's games, which are never sealed, and if possible new to everyone."""
    ids = Puzzle.objects.filter(deal=None).values_list("id", flat=True)
    candidates = ids.annotate(last_day=Max("days__date")).order_by(
        F("last_day").asc(nulls_first=True),
        Exists(Try.objects.filter(puzzle=OuterRef("pk"))),
        # In whole steps, so that the days differ in kind and length.
        Abs(F("difficulty") - _DIFFICULTY) / 200,
        "id",
    )
    return Puzzle.objects.filter(id=candidates.first()).first()
