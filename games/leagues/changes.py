"""Locking a league, and queueing what follows from a change. `leaderboards.leagues` does it."""

from django.utils import timezone

from games.competitions.models import Competition
from games.infra.pubsub import Topic, hub
from games.jobs.queue import enqueue
from games.leagues.models import League
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.tournaments.organising import require_organiser

UPDATE_TABLE = "update_league_table"
"""Its key is the league's id, as is that of the next."""
ESTIMATE_MEMBERS = "estimate_league_members"


def lock_for(league: League, organiser: Player) -> None:
    """Raises `Refusal` unless they can still change it."""
    lock(league)
    require_can_change(league, organiser)


def lock(league: League) -> None:
    """Reload it and its rounds, and make other changes wait until this transaction ends."""
    # The rounds come first, as they do when an outage puts off a close.
    parts = Competition.objects.filter(part_of=league).select_for_update(no_key=True)
    list(parts.order_by("pk").values_list("pk"))
    league.refresh_from_db(from_queryset=League.objects.select_for_update(no_key=True))
    vars(league).pop("schedule", None)


def require_can_change(league: League, player: Player | None) -> None:
    require_can_organise(league, player)
    if league.closes_at <= timezone.now():
        raise Refusal("not_open", gettext_noop("This league is over"))


def require_can_organise(league: League, player: Player | None) -> None:
    require_organiser(league, player)
    if league.closed or league.club.closed:
        raise Refusal("closed", gettext_noop("A moderator has closed this event"))


def save(league: League) -> None:
    league.revision += 1
    league.save()
    enqueue(UPDATE_TABLE, league.id)
    hub.publish_on_commit(Topic.COMPETITION, league.id)


def queue_estimates(league: League) -> None:
    """Organisers see the members' typical times where those matter."""
    if league.divisions > 1 or league.handicaps:
        enqueue(ESTIMATE_MEMBERS, league.id)
