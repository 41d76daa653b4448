"""The parts of other pages that show tournaments."""

from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.auth.sessions import signed_in_player
from frontend.previews.open_graph import open_graph_tags
from games.clubs.models import Club
from games.players.models import Player
from games.tournaments.access import listed_tournaments
from games.tournaments.models import Tournament, TournamentPhase
from leaderboards.placings.reading import placings_of, winners_of

register = template.Library()

_PER_LIST = 3
_LATEST_PLACINGS = 10


@register.simple_tag(takes_context=True)
def tournament_preview(context: RequestContext, tournament: Tournament) -> SafeString:
    if tournament.is_arena:
        description = _("A FreeCell arena: win as many deals as you can before it closes.")
    else:
        description = _("A FreeCell tournament: the same deals for everyone, one try at each.")
    picture = reverse("tournament-preview", args=[tournament.id])
    return open_graph_tags(context, tournament.title, description, picture)


@register.inclusion_tag("tournaments/of_club.html", takes_context=True)
def club_tournaments(context: RequestContext, club: Club) -> dict[str, Any]:
    """Its open, next and latest tournaments, each with its winners. Leagues are listed apart."""
    viewer = signed_in_player(context.request)
    running, scheduled, finished = (
        list(listed_tournaments(viewer, phase).filter(club=club, part_of=None)[:_PER_LIST])
        for phase in (TournamentPhase.RUNNING, TournamentPhase.SCHEDULED, TournamentPhase.FINISHED)
    )
    tournaments = [*((one, []) for one in running + scheduled), *winners_of(finished).items()]
    return {"club": club, "organises": context["organises"], "tournaments": tournaments}


@register.inclusion_tag("tournaments/placings.html", takes_context=True)
def tournament_placings(context: RequestContext, player: Player) -> dict[str, Any]:
    placings = placings_of(player, signed_in_player(context.request), Tournament)
    return {"placings": placings[:_LATEST_PLACINGS]}
