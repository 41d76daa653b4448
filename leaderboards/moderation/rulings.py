"""Striking, restoring and clearing results. No ruling touches an event or a result."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.players.models import Player
from games.store.models import Game
from leaderboards.moderation.models import Ruling
from leaderboards.moderation.reasons import clean_reason
from leaderboards.results.models import RaceResult, Result
from leaderboards.results.settling import announce_change

# A strike is a review too, and restoring the result then puts it on the boards.
_REVIEWED = (Ruling.Action.CLEAR, Ruling.Action.STRIKE)


def _strikes_in_force() -> QuerySet[Ruling]:
    return Ruling.objects.filter(action=Ruling.Action.STRIKE, reversal=None)


def strike_on(game: Game) -> Ruling | None:
    return _strikes_in_force().filter(game=game).first()


def struck_among(game_ids: Collection[str]) -> set[str]:
    return set(_strikes_in_force().filter(game_id__in=game_ids).values_list("game_id", flat=True))


def is_struck() -> Exists:
    """A condition for any query whose rows have a `game_id`."""
    return Exists(_strikes_in_force().filter(game_id=OuterRef("game_id")))


def is_held() -> Exists:
    """Likewise: the result waits for a review."""
    return Exists(_held().filter(game_id=OuterRef("game_id")))


def stands() -> Q:
    return Q(~is_struck(), ~is_held())


def held_among(game_ids: Collection[str]) -> set[str]:
    return set(_held().filter(game_id__in=game_ids).values_list("game_id", flat=True))


def _held() -> QuerySet[Result]:
    return Result.objects.filter(too_quick=True).exclude(game__rulings__action__in=_REVIEWED)


@transaction.atomic
def rule(action: Ruling.Action, game: Game, moderator: Player, reason: str) -> Ruling | None:
    """Returns `None`, and records nothing, if the game already stands that way."""
    reason = clean_reason(reason)
    # Two moderators who rule at once take turns.
    Game.objects.select_for_update(no_key=True).get(pk=game.pk)
    strike = strike_on(game)
    applies = {
        Ruling.Action.STRIKE: strike is None,
        Ruling.Action.RESTORE: strike is not None,
        Ruling.Action.CLEAR: bool(held_among([game.id])),
    }
    if not applies[action]:
        return None
    RaceResult.objects.filter(finishes__game=game, race__public=True).update(awaits_rating=True)
    announce_change(game)
    return Ruling.objects.create(
        action=action, game=game, reverses=strike, moderator=moderator, reason=reason
    )
