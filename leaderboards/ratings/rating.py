"""Rating public races, strictly in the order in which they ended."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from games.infra.pubsub import Topic, hub
from games.modes import RACE
from games.races.models import MIN_RACERS, Racer
from leaderboards.moderation.effects import is_eligible
from leaderboards.ratings.models import Rating
from leaderboards.results.changes import lock_ratings, queue_players_for_ranking
from leaderboards.results.models import Finish, RaceResult
from leaderboards.scoring.orders import race_places
from leaderboards.scoring.skills import Skill, after_race

_RACES_PER_TRANSACTION = 50


class RatingChange(NamedTuple):
    after: Skill
    points: int
    """How many were gained. It is negative for a loss."""


def skills_of(player_ids: Collection[str]) -> dict[str, Skill]:
    """The current skill of each of these players who has a rating."""
    later = Rating.objects.filter(player=OuterRef("player"), races__gt=OuterRef("races"))
    latest = Rating.objects.filter(~Exists(later), player_id__in=player_ids)
    return {rating.player_id: rating.skill for rating in latest}


def rating_changes(race_id: str, player_id: str | None = None) -> dict[str, RatingChange]:
    """By player: everyone's, or that player's. It is empty until the race has been rated."""
    earlier = Rating.objects.filter(player=OuterRef("player"), races=OuterRef("races") - 1)
    ratings = Rating.objects.filter(result_id=race_id).annotate(
        mu_before=Subquery(earlier.values("mu"))
    )
    changes = {}
    for rating in ratings.filter(player_id=player_id) if player_id else ratings:
        before = Skill() if rating.mu_before is None else Skill(mu=rating.mu_before)
        changes[rating.player_id] = RatingChange(rating.skill, rating.skill.points - before.points)
    return changes


def update_ratings() -> None:
    """Rate the earliest race that is new or was ruled on, and every race after it."""
    while _ratable().filter(awaits_rating=True).exists():
        _rate_next_batch()


@transaction.atomic
def rate_everything_again() -> set[str]:
    """Returns the players whose stored ratings were wrong."""
    lock_ratings()
    update_ratings()
    ratings = Rating.objects.values_list("player_id", "result_id", "races", "mu", "sigma")
    before = set(ratings.all())
    RaceResult.objects.filter(race__public=True).update(awaits_rating=True)
    update_ratings()
    return {player_id for player_id, *_ in before ^ set(ratings.all())}


def _ratable() -> QuerySet[RaceResult]:
    """Races whose wins all have a result. Until then, it is unknown whether a win is held."""
    unrecorded = Finish.objects.filter(result=OuterRef("pk"), won=True, game__result=None)
    return RaceResult.objects.filter(~Exists(unrecorded), race__public=True)


@transaction.atomic
def _rate_next_batch() -> None:
    """A long history takes several transactions, since on SQLite each one blocks moves."""
    lock_ratings()
    results = _ratable().order_by("ended_at", "race_id")
    if (first := results.filter(awaits_rating=True).first()) is None:
        return
    outdated = results.filter(ended_at__gte=first.ended_at)
    batch = list(outdated.select_related("race")[:_RACES_PER_TRANSACTION])
    outdated.filter(awaits_rating=False).update(awaits_rating=True)
    Rating.objects.filter(result__ended_at__gte=first.ended_at).delete()
    racers = Racer.objects.filter(rated=True, race__result__ended_at__gte=first.ended_at)
    if len(batch) == _RACES_PER_TRANSACTION:
        racers = racers.filter(race__result__ended_at__lte=batch[-1].ended_at)
    queue_players_for_ranking(racers.values_list("player_id", flat=True).distinct(), RACE.key)
    for result in batch:
        # Clear the mark before reading rulings, so that a concurrent ruling sets it again.
        RaceResult.objects.filter(pk=result.pk).update(awaits_rating=False)
        _rate(result)
        hub.publish_on_commit(Topic.RACE, result.race_id)


def _rate(result: RaceResult) -> None:
    if not result.race.rated:
        return
    finishes = result.finishes.filter(is_eligible(), game__racer__rated=True).select_related("game")
    placed = race_places({finish.game.player_id: finish for finish in finishes.order_by("pk")})
    if len(placed) < MIN_RACERS:
        return
    before = skills_of(placed)
    after = after_race([before.get(player_id, Skill()) for player_id in placed], [*placed.values()])
    Rating.objects.bulk_create(
        Rating(result=result, player_id=player_id, **skill._asdict())
        for player_id, skill in zip(placed, after, strict=True)
    )
