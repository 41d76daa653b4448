"""Who may take part in a competition, and ending the games of those who no longer may."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games.clubs.membership import require_member
from games.competitions.activities import tell_removed
from games.competitions.admission import require_qualified
from games.competitions.changes import queue_standings
from games.competitions.models import Competition, StopCause, StoppedGame
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.play.lifecycle import close_game
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.store.models import Game

removing = Signal()
"""Sent by `set_removed` with its arguments, and the competition's model as the sender."""


def require_admitted(competition: Competition, player: Player | None) -> None:
    """Raises `Refusal` if it is not for this player. Hold its lock while entering them.

    `None` is a visitor, who would enter as a new guest. Membership is checked last, so
    `not_member` means that joining the club is all that it takes.
    """
    if competition.closed:
        raise Refusal("closed", gettext_noop("A moderator has closed this event"))
    if player:
        player.require_not_suspended()
        if player.is_bot and not competition.allows_bots:
            raise Refusal("not_allowed", gettext_noop("This event does not allow bots"))
        if competition.removals.filter(player=player).exists():
            raise competition.removal_refusal()
    require_qualified(competition, player)
    if competition.club:
        require_member(competition.club, player)


def still_admitted(competition: Competition, player_ids: Collection[str]) -> set[str]:
    """Those of its earlier players who could enter it now."""
    club = competition.club
    if competition.closed or (club and club.closed):
        return set()
    if club is None:
        return set(player_ids)
    return set(club.memberships.filter(player__in=player_ids).values_list("player_id", flat=True))


@transaction.atomic
def set_removed(competition: Competition, player: Player, *, removed: bool) -> None:
    """Take away a player's place, also after the close, or give it back."""
    competition = competition.specific
    removing.send(type(competition), competition=competition, player=player, removed=removed)
    if removed:
        if competition.removals.get_or_create(player=player)[1]:
            tell_removed(competition, player.id)
    else:
        competition.removals.filter(player=player).delete()
    queue_standings(player.id, [competition.id])
    hub.publish_on_commit(Topic.COMPETITION, competition.id)


def stop_games(games: QuerySet[Game], cause: StopCause) -> None:
    """End those of the games that are running, and record why."""
    running = games.filter(snapshot__status=Status.PLAYING)
    # In the order in which the writer locks snapshots, so that the two cannot deadlock.
    for game in running.order_by("id"):
        with transaction.atomic():
            if close_game(game) is Status.RESIGNED:
                StoppedGame.objects.create(game=game, cause=cause)
