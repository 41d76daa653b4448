"""Loading and listing leagues for a viewer."""

from django.db.models import QuerySet

from games.competitions import access
from games.leagues.models import League
from games.players.models import Player


def find_league(league_id: str, viewer: Player | None, invite: str | None = None) -> League:
    """Raises `not_found` for one that is hidden from the viewer, just as for an unknown one."""
    return access.find(League.objects.all(), league_id, viewer, invite)


def reloaded(league: League) -> League:
    """A fresh copy, for a feed that checks each of its viewers against it."""
    return League.objects.select_related("club").get(pk=league.pk)


def listed_leagues(viewer: Player | None) -> QuerySet[League]:
    """Without the cancelled ones. The last to close comes first."""
    listed = access.listed_for(viewer, League.objects.filter(kind="league", cancelled=False))
    return listed.select_related("club").prefetch_related("rounds").order_by("-closes_at", "pk")
