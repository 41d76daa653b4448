"""Loading and listing leagues for a viewer."""

from django.db.models import Prefetch, QuerySet

from games.competitions import access
from games.leagues.models import League, Round
from games.players.models import Player


def find_league(league_id: str, viewer: Player | None, invite: str | None = None) -> League:
    """Raises `not_found` for one that is hidden from the viewer, just as for an unknown one."""
    return access.find(League.objects.all(), league_id, viewer, invite)


def listed_leagues(viewer: Player | None) -> QuerySet[League]:
    """Without the cancelled ones. The last to close comes first."""
    listed = access.listed_for(viewer, League.objects.filter(kind="league", cancelled=False))
    rounds = Round.objects.select_related("tournament").order_by("number")
    # Django fills a cached property this way, which django-stubs takes for a clash of names.
    schedules = Prefetch("rounds", rounds, to_attr="schedule")
    with_rounds = listed.prefetch_related(schedules)  # type: ignore[no-redef]
    return with_rounds.select_related("club").order_by("-closes_at", "pk")
