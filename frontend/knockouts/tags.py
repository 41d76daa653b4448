"""The parts of other pages that show knockouts."""

from typing import Any

from django import template
from django.db.models import F
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.auth.sessions import signed_in_player
from frontend.previews.open_graph import open_graph_tags
from games.clubs.models import Club
from games.knockouts.access import find_knockout, find_match, listed_knockouts
from games.knockouts.models import Knockout, Match, Seed
from games.races.models import Race
from games.refusal import Refusal
from leaderboards.knockouts.reading import champions_of, version_of

register = template.Library()

_ON_CLUB_PAGE = 3


@register.inclusion_tag("knockouts/of_club.html", takes_context=True)
def club_knockouts(context: RequestContext, club: Club) -> dict[str, Any]:
    """Those that are unfinished come first, and then the latest to finish."""
    listed = listed_knockouts(signed_in_player(context.request)).filter(club=club)
    latest = list(listed.order_by(F("closes_at").desc(nulls_first=True), "pk")[: _ON_CLUB_PAGE + 1])
    return {
        "club": club,
        "organises": context["organises"],
        "knockouts": champions_of(latest[:_ON_CLUB_PAGE]).items() if latest else [],
        "has_more": len(latest) > _ON_CLUB_PAGE,
    }


@register.inclusion_tag("knockouts/in_room.html", takes_context=True)
def match_in_room(context: RequestContext, race: Race) -> dict[str, Any]:
    """The match's score, in the room of one of its races."""
    viewer = signed_in_player(context.request)
    try:
        knockout = find_knockout(str(race.part_of_id), viewer)
    except Refusal:
        return {}
    if race.leg.dropped:
        return {}
    version, match = version_of(knockout), find_match(knockout, race.leg.match.number)
    earlier = match.current_legs().filter(pk__lt=race.leg.pk, competition__games__isnull=False)
    is_awaited = viewer and viewer.id in race.named and race.rematch and not race.rematch.dealt
    return {
        "knockout": knockout,
        "version": version,
        "match": match,
        "number": earlier.distinct().count() + 1,
        "champion": match.is_final and champions_of([knockout])[knockout],
        # The next race can open while a player is on the way here from their table.
        "leads_on": race.rematch is None or is_awaited,
    }


@register.simple_tag(takes_context=True)
def knockout_preview(context: RequestContext, knockout: Knockout) -> SafeString:
    description = _("A FreeCell knockout: two players, the same deals, and the winner goes on.")
    picture = reverse("club-preview", args=[knockout.club_id])
    return open_graph_tags(context, knockout.title, description, picture)


@register.simple_tag(takes_context=True)
def why_out(context: RequestContext, match: Match, seed: Seed | None) -> str:
    """For a side of a match in the bracket. It is empty for a player who has stayed in."""
    if seed and seed.player_id in context["disqualified"][match]:
        return _("Disqualified")
    return _("Withdrew") if seed and seed.has_left_by(match.round) else ""
