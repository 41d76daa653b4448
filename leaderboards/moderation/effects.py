"""How the rulings in force affect results. The `is_` filters fit any model with a `game`."""

from collections.abc import Collection
from datetime import date

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from games.daily.models import Attempt
from games.infra.prepared import prepared
from games.store.models import Game, PendingResult
from leaderboards.moderation.models import Action, Ruling
from leaderboards.results.models import Result


def in_force(action: Action) -> QuerySet[Ruling]:
    return Ruling.objects.filter(action=action, reversal=None)


def is_struck() -> Exists:
    return Exists(in_force(Action.STRIKE).filter(game_id=OuterRef("game_id")))


def is_held() -> Exists:
    return Exists(_held().filter(game_id=OuterRef("game_id")))


def is_damaged() -> Exists:
    return Exists(PendingResult.objects.filter(game_id=OuterRef("game_id")).exclude(fault=""))


def is_removed() -> Q:
    """The game is struck or damaged, or its player is removed from the leaderboards."""
    unranked = in_force(Action.UNRANK).filter(player_id=OuterRef("game__player_id"))
    return Q(is_struck()) | Q(is_damaged()) | Q(Exists(unranked))


def is_eligible() -> Q:
    """The game is neither removed nor held. Hints and voided days are not considered."""
    return ~is_removed() & ~Q(is_held())


def why_not_counted() -> Case:
    """For a `Result`: "removed", "voided", "held" or "hinted", and "" if it counts."""
    voided = Exists(in_force(Action.VOID).filter(daily_id=OuterRef("day")))
    return Case(
        When(is_removed(), then=Value("removed")),
        When(voided, then=Value("voided")),
        When(is_held(), then=Value("held")),
        When(hinted=True, then=Value("hinted")),
        default=Value(""),
    )


def held_among(game_ids: Collection[str]) -> set[str]:
    return set(_held().filter(game_id__in=game_ids).values_list("game_id", flat=True))


def ruling_against(game: Game) -> Ruling | None:
    """The ruling that keeps a game from being ranked, if there is one."""
    days = Attempt.objects.filter(game=game).values("daily_id")
    rulings = (
        in_force(Action.STRIKE).filter(game=game)
        | in_force(Action.UNRANK).filter(player_id=game.player_id)
        | in_force(Action.VOID).filter(daily__in=days)
    )
    return rulings.order_by("id").last()


def voiding_of(day: date) -> Ruling | None:
    return next(iter(_voidings(day)), None)


def voided_days() -> set[date]:
    return set(in_force(Action.VOID).filter(daily__isnull=False).values_list("daily_id", flat=True))


@prepared
def _voidings(day: date) -> QuerySet[Ruling]:
    return in_force(Action.VOID).filter(daily_id=day)


def _held() -> QuerySet[Result]:
    """Wins that were too fast, unless a Clear or Strike made after the game ended is in force."""
    reviews = in_force(Action.CLEAR) | in_force(Action.STRIKE)
    reviewed = Exists(reviews.filter(game_id=OuterRef("pk"), in_mid_game=False))
    return Result.objects.filter(~reviewed, too_fast=True)
