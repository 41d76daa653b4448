"""How the rulings in force affect results. The `is_` filters fit any model with a `game`.

Some expressions are cached, because building one takes Django longer than a query takes.
"""

from collections.abc import Collection
from datetime import date
from functools import cache

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from games.daily.models import Attempt
from games.log import Status
from games.modes import ranked_kinds
from games.races.models import CalledOff, Racer
from games.store.models import Game, Quarantine
from leaderboards.moderation.models import Action, Ruling
from leaderboards.results.models import Result


def in_force(action: Action) -> QuerySet[Ruling]:
    return Ruling.objects.filter(action=action, reversal=None)


def is_struck() -> Exists:
    return Exists(in_force(Action.STRIKE).filter(game_id=OuterRef("game_id")))


@cache
def is_held() -> Exists:
    return Exists(_held().filter(game_id=OuterRef("game_id")))


def is_damaged() -> Exists:
    return Exists(Quarantine.objects.filter(game_id=OuterRef("game_id")))


def is_removed() -> Q:
    """The game is struck or damaged, or its player is removed from the leaderboards."""
    unranked = in_force(Action.UNRANK).filter(player_id=OuterRef("game__player_id"))
    return Q(is_struck()) | Q(is_damaged()) | Q(Exists(unranked))


@cache
def is_eligible() -> Q:
    """The game is neither removed nor held. Hints and voided days are not considered."""
    return ~is_removed() & ~Q(is_held())


@cache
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


@cache
def counts_as_played() -> Q:
    """For a `Result`: it is part of a win rate, as a win or as a loss.

    This and `counts_as_won` are checked for thousands of results at once. So they use lists that
    the database makes once, and no subquery per result, which PostgreSQL would stop to compile.
    """
    held = _among_held() & ~_among_removed()
    in_outage = Racer.objects.filter(race__called_off=CalledOff.OUTAGE, game__isnull=False)
    cut_short = Q(status=Status.EXPIRED, day=None) & Q(game__in=in_outage.values("game"))
    begun = Q(moves__gt=0) | Q(kind__in=ranked_kinds())
    return begun & ~held & ~_among_voided() & ~cut_short


@cache
def counts_as_won() -> Q:
    """For a `Result`: it is a win, and `why_not_counted` has no reason."""
    moderated = _among_held() | _among_removed() | _among_voided()
    return Q(status=Status.WON, hinted=False) & ~moderated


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
    return in_force(Action.VOID).filter(daily_id=day).first()


def voided_days() -> set[date]:
    return set(in_force(Action.VOID).filter(daily__isnull=False).values_list("daily_id", flat=True))


def _among_removed() -> Q:
    return (
        Q(game__in=in_force(Action.STRIKE).values("game"))
        | Q(game__in=Quarantine.objects.values("game"))
        | Q(player__in=in_force(Action.UNRANK).values("player"))
    )


def _among_held() -> Q:
    return Q(too_fast=True) & ~Q(game__in=_reviews().filter(game__isnull=False).values("game"))


def _among_voided() -> Q:
    return Q(day__in=in_force(Action.VOID).values("daily"))


def _held() -> QuerySet[Result]:
    """Wins that were too fast, and have not been reviewed."""
    return Result.objects.filter(~Exists(_reviews().filter(game_id=OuterRef("pk"))), too_fast=True)


def _reviews() -> QuerySet[Ruling]:
    """Each Clear and Strike that is in force, and was made after its game had ended."""
    return (in_force(Action.CLEAR) | in_force(Action.STRIKE)).filter(in_mid_game=False)
