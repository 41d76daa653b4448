"""Loading and listing challenges. Only its two players can see one."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.challenges.models import Challenge
from games.competitions import access
from games.friends.blocks import is_blocked_between
from games.log.fields import is_id
from games.players.models import Player


def find_challenge(challenge_id: str, viewer: Player | None) -> Challenge:
    """While it has no opponent, its id is an invitation to whoever has the link."""
    challenges = Challenge.objects.select_related("organiser", "opponent")
    untaken = challenges.filter(pk=challenge_id, opponent=None, closed=False)
    for found in untaken if is_id(challenge_id) else ():
        if not (viewer and is_blocked_between(viewer.id, found.challenger.id)):
            return found
    return access.find(challenges, challenge_id, viewer)


def challenges_of(player: Player) -> QuerySet[Challenge]:
    """The latest first. A read-only token gets none whose id is still an invitation."""
    own = Challenge.objects.filter(entrants__player=player, closed=False)
    own = own.filter(Q(organiser=player) | Q(opponent=player))
    if player.read_only:
        own = own.exclude(opponent=None)
    return own.select_related("organiser", "opponent").order_by("-opens_at", "pk")


def running_challenges_of(player: Player) -> QuerySet[Challenge]:
    return challenges_of(player).filter(closes_at__gt=timezone.now())


def between(one: Player, other: Player) -> QuerySet[Challenge]:
    pair = Q(organiser=one, opponent=other) | Q(organiser=other, opponent=one)
    return Challenge.objects.filter(pair, opponent__in=[one, other])
