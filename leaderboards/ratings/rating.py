"""Reading players' ratings."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from games.players.models import Player
from leaderboards.ratings.models import Rating
from leaderboards.scoring.skills import Skill


class RatingChange(NamedTuple):
    after: Skill
    points: int
    """How many were gained. It is negative for a loss."""


def skills_of(player_ids: Iterable[str], before: datetime | None = None) -> dict[str, Skill]:
    """The current skill of each of these players who has a rating, or the one before that time."""
    own = Rating.objects.filter(player=OuterRef("pk")).order_by("-races")
    latest = Subquery((own.filter(result__ended_at__lt=before) if before else own).values("pk")[:1])
    ids = Player.objects.filter(pk__in=player_ids).annotate(latest=latest).values("latest")
    return {rating.player_id: rating.skill for rating in Rating.objects.filter(pk__in=ids)}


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
