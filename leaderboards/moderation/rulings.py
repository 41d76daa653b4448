"""Striking results and restoring them. Neither touches an event or a result."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.live.hub import Topic, hub
from games.players.models import Player
from games.races.models import Racer
from games.store.models import Game
from leaderboards.moderation.models import Ruling
from leaderboards.moderation.reasons import clean_reason
from leaderboards.results.models import RaceResult


def _strikes_in_force() -> QuerySet[Ruling]:
    return Ruling.objects.filter(action=Ruling.Action.STRIKE, reversal=None)


def strike_on(game: Game) -> Ruling | None:
    return _strikes_in_force().filter(game=game).first()


def struck_among(game_ids: Collection[str]) -> set[str]:
    return set(_strikes_in_force().filter(game_id__in=game_ids).values_list("game_id", flat=True))


def is_struck() -> Exists:
    """A condition for any query whose rows have a `game_id`."""
    return Exists(_strikes_in_force().filter(game_id=OuterRef("game_id")))


@transaction.atomic
def rule(action: Ruling.Action, game: Game, moderator: Player, reason: str) -> Ruling | None:
    """Returns `None`, and records nothing, if the game already stands that way."""
    reason = clean_reason(reason)
    # Two moderators who rule at once take turns.
    Game.objects.select_for_update(no_key=True).get(pk=game.pk)
    strike = strike_on(game)
    if (strike is not None) == (action == Ruling.Action.STRIKE):
        return None
    for race_id in Racer.objects.filter(game=game).values_list("race_id", flat=True):
        RaceResult.objects.filter(race_id=race_id, race__public=True).update(awaits_rating=True)
        transaction.on_commit(partial(hub.announce, Topic.RACE, race_id))
    transaction.on_commit(lambda: hub.announce(Topic.BOARDS))
    return Ruling.objects.create(
        action=action, game=game, reverses=strike, moderator=moderator, reason=reason
    )
