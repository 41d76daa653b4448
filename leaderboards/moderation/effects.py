"""How the rulings in force affect results. The `is_` filters fit any model with a `game`.

Some expressions are cached, because building one takes Django longer than a query takes.
"""

from collections.abc import Callable, Collection
from datetime import date
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from games.competitions.models import StopCause, StoppedGame
from games.daily.models import Attempt
from games.infra.plain_sql import days_with_rulings
from games.log import Status
from games.modes import ranked_kinds
from games.races.models import CalledOff, Racer
from games.store.models import Game, Quarantine
from leaderboards.moderation.models import Action, Ruling


class _Effect(NamedTuple):
    """A result has the effect if one of the `causes` has the same value of `field`."""

    causes: QuerySet[Any]
    field: str
    path: str
    """From any model with a `game` to that value."""

    def looked_up(self) -> Q:
        """The faster filter for a few rows: it searches an index for each."""
        return Q(Exists(self.causes.filter(**{self.field: OuterRef(self.path)})))

    def listed(self) -> Q:
        """The faster filter for thousands of results: the database lists the causes once."""
        return Q(**{f"{self.path.removeprefix('game__')}__in": self.causes.values(self.field)})


def in_force(*actions: Action) -> QuerySet[Ruling]:
    # It means `reversal=None`, which PostgreSQL expects to leave one row, and plans badly for.
    return Ruling.objects.filter(action__in=actions, reversal__reverses=None)


def reviews() -> QuerySet[Ruling]:
    """Each Clear and Strike that is in force, and was made after its game had ended."""
    return in_force(Action.CLEAR, Action.STRIKE).filter(in_mid_game=False)


def moderators_rulings() -> QuerySet[Ruling]:
    """Open pages reload when their number changes. So it has none that any player can cause."""
    return Ruling.objects.filter(moderator__isnull=False, competition=None)


def is_struck() -> Q:
    return _struck().looked_up()


@cache
def is_held() -> Q:
    return _held().looked_up()


def among_held() -> Q:
    """`is_held`, for finding the few among all of the site's results."""
    return _held().listed()


def among_struck() -> Q:
    """The same for `is_struck`."""
    return _struck().listed()


def is_damaged() -> Q:
    return _damaged().looked_up()


def is_unranked() -> Q:
    return _unranked().looked_up()


def is_removed() -> Q:
    """The game is struck or damaged, or its player is removed from the leaderboards."""
    return _removed(_Effect.looked_up)


@cache
def is_eligible() -> Q:
    """The game is neither removed nor held. Hints and voided days are not considered."""
    return ~is_removed() & ~is_held()


@cache
def why_not_counted() -> Case:
    """For a `Result`: "removed", "voided", "held" or "hinted", and "" if it counts."""
    reasons = _reasons_not_to_count(_Effect.looked_up)
    return Case(*(When(test, then=Value(why)) for why, test in reasons.items()), default=Value(""))


def counts_as_won(scope: Q) -> Q:
    """For many of `Result`: it is a win, and `why_not_counted` has no reason.

    `scope` is a filter on `Ruling` that covers the results' games, such as their player. It keeps
    the database from listing all of the site's holds.
    """
    reasons = _reasons_not_to_count(_Effect.listed, scope)
    return Q(status=Status.WON) & ~reduce(or_, reasons.values())


def counts_as_played(scope: Q) -> Q:
    """Like `counts_as_won`: it is part of a win rate, as a win or as a loss."""
    reasons = _reasons_not_to_count(_Effect.listed, scope)
    undecided = reasons["held"] & ~reasons["removed"]
    # In a ranked game a hinted win is a loss, or a hint would be a way to dodge one.
    hinted_win = Q(status=Status.WON, hinted=True)
    decided = (Q(moves__gt=0) & ~hinted_win) | Q(kind__in=ranked_kinds())
    return decided & ~undecided & ~reasons["voided"] & ~_cut_short(_Effect.listed)


@cache
def counts_as_timed() -> Q:
    """For a few of `Result`: it counts, if only as a loss for having had a hint.

    A game that was lost to an outage or a cancellation does not.
    """
    reasons = _reasons_not_to_count(_Effect.looked_up)
    return ~reduce(or_, (test for why, test in reasons.items() if why != "hinted")) & ~_cut_short(
        _Effect.looked_up
    )


def held_among(game_ids: Collection[str]) -> set[str]:
    return set(_held().causes.filter(game_id__in=game_ids).values_list("game_id", flat=True))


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
    return (
        in_force(Action.VOID).filter(daily_id=day).first() if day in days_with_rulings() else None
    )


def voided_days() -> set[date]:
    if not days_with_rulings():
        return set()
    return set(in_force(Action.VOID).filter(daily__isnull=False).values_list("daily_id", flat=True))


def _reasons_not_to_count(form: Callable[[_Effect], Q], scope: Q | None = None) -> dict[str, Q]:
    """The first that applies is the one that players are told."""
    held = _held()._replace(causes=_held().causes.filter(scope)) if scope else _held()
    return {
        "removed": _removed(form),
        "voided": form(_voided()),
        "held": form(held),
        "hinted": Q(hinted=True),
    }


def _cut_short(form: Callable[[_Effect], Q]) -> Q:
    in_outage = Racer.objects.filter(race__called_off=CalledOff.OUTAGE, game__isnull=False)
    cancelled = StoppedGame.objects.filter(cause=StopCause.CANCELLED)
    expired = Q(status=Status.EXPIRED, day=None) & form(_Effect(in_outage, "game", "game"))
    return expired | form(_Effect(cancelled, "game", "game"))


@cache
def _removed(form: Callable[[_Effect], Q]) -> Q:
    return form(_struck()) | form(_damaged()) | form(_unranked())


def _unranked() -> _Effect:
    return _Effect(in_force(Action.UNRANK), "player", "game__player")


def _struck() -> _Effect:
    return _Effect(in_force(Action.STRIKE), "game", "game")


def _damaged() -> _Effect:
    return _Effect(Quarantine.objects.all(), "game", "game")


@cache
def _voided() -> _Effect:
    return _Effect(in_force(Action.VOID), "daily", "day")


@cache
def _held() -> _Effect:
    reviewed = Exists(reviews().filter(game=OuterRef("game")))
    return _Effect(Ruling.objects.filter(~reviewed, action=Action.HOLD), "game", "game")
