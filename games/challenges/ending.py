"""Closing a challenge once both have played, and calling one off."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.activity.recording import record
from games.challenges.access import between
from games.challenges.models import Challenge
from games.challenges.starting import CHALLENGED, require_running
from games.competitions.entry import stop_games
from games.competitions.models import StopCause
from games.inbox.delivering import take_back
from games.inbox.models import Item
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.tournaments import timetable
from games.tournaments.entering import lock

CALLED_OFF = "challenge_called_off"
"""The kind of activity."""


def all_played(challenge: Challenge) -> bool:
    ended = challenge.games.exclude(snapshot__status=Status.PLAYING)
    return ended.count() == 2 * challenge.last_number


@transaction.atomic
def close_if_played(competition: Challenge, **_: object) -> None:
    lock(competition)
    if competition.is_running and all_played(competition):
        timetable.close_now(competition)


@transaction.atomic
def decline(challenge: Challenge, player: Player) -> None:
    """The challenger withdraws it in the same way. Doing it twice changes nothing.

    Whoever has played cannot, or they would call off each one that went badly.
    """
    lock(challenge)
    if not challenge.has_player(player):
        raise Refusal("not_allowed", gettext_noop("Only its two players can call a challenge off"))
    if challenge.cancelled:
        return
    require_running(challenge)
    if challenge.opponent_id and _has_played(challenge, player):
        raise Refusal("has_played", gettext_noop("You have played here, so your results stay"))
    call_off(challenge, player)


def end_between(player: Player, other: Player, **_: object) -> None:
    """After a block, decline each one that the player may decline. The others run on."""
    for challenge in between(player, other).filter(closes_at__gt=timezone.now()).order_by("pk"):
        lock(challenge)
        if not _has_played(challenge, player):
            call_off(challenge, player)


def end_all_of(player: Player) -> None:
    running = Challenge.objects.filter(closes_at__gt=timezone.now())
    for challenge in running.filter(Q(organiser=player) | Q(opponent=player)).order_by("pk"):
        call_off(challenge, player)


@transaction.atomic
def call_off(challenge: Challenge, by: Player) -> None:
    lock(challenge)
    if challenge.cancelled:
        return
    challenge.cancelled, challenge.withdrawn = True, by.id == challenge.organiser_id
    challenge.closes_at = min(challenge.closes_at, timezone.now())
    challenge.save()
    hub.publish_on_commit(Topic.COMPETITION, challenge.id)
    timetable.cancel_jobs(challenge)
    stop_games(challenge.games.all(), StopCause.CANCELLED)
    invitation = Item.objects.filter(
        activity__competition_id=challenge.id, activity__kind=CHALLENGED
    )
    # Someone who never saw the challenge need not be told that it is gone.
    was_unseen = challenge.withdrawn and invitation.filter(read=False).exists()
    take_back(invitation)
    rival = challenge.rival_of(by)
    if rival and (not was_unseen or _has_played(challenge, rival)):
        record(CALLED_OFF, competition_id=challenge.id, readers=[rival.id])


def _has_played(challenge: Challenge, player: Player) -> bool:
    return challenge.games.filter(player=player).exists()
