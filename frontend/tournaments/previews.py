"""A tournament's picture for link previews."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.previews.drawing import PodiumRow, Preview
from frontend.previews.lettering import drawable
from frontend.previews.pictures import as_response, name_of
from games.activity.wording import time_of
from games.competitions.access import can_see
from games.tournaments.access import find_tournament
from games.tournaments.models import RankBy, Tournament, TournamentPhase
from leaderboards.tournaments.models import Standing
from leaderboards.tournaments.reading import Standings


@require_safe
def picture(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = find_tournament(tournament_id, signed_in_player(request), request.GET.get("invite"))
    return as_response(_of_tournament(found))


def _of_tournament(tournament: Tournament) -> Preview:
    """Of a hidden one it has only what an invitation needs: the name, the format and the time."""
    title, count = drawable(tournament.title, _("A FreeCell tournament")), tournament.deal_count
    if count is None:
        kicker = _("Arena")
    else:
        kicker = ngettext("Tournament, %(count)s deal", "Tournament, %(count)s deals", count)
        kicker %= {"count": count}
    if not can_see(tournament, None) or tournament.cancelled:
        return Preview(kicker, title, (_when(tournament),))
    standings = Standings(tournament)
    entrants = ngettext("%(count)s entrant", "%(count)s entrants", standings.total)
    podium = tuple(
        PodiumRow(row.rank, name_of(row.player), _figure(tournament, row.standing))
        for row in standings.podium()
        if row.rank
    )
    return Preview(
        kicker, title, (_when(tournament), entrants % {"count": standings.total}), podium
    )


def _when(tournament: Tournament) -> str:
    if tournament.cancelled:
        return _("Cancelled")
    if tournament.phase is TournamentPhase.FINISHED:
        return _("Finished")
    if tournament.phase is TournamentPhase.RUNNING:
        return _("Open until %(time)s") % {"time": time_of(tournament.closes_at)}
    return _("Opens %(time)s") % {"time": time_of(tournament.opens_at)}


def _figure(tournament: Tournament, standing: Standing) -> str:
    if tournament.is_arena or tournament.rank_by == RankBy.SCORE:
        text = ngettext("%(count)s point", "%(count)s points", standing.rank_value)
    else:
        text = ngettext("%(count)s win", "%(count)s wins", standing.rank_value)
    return text % {"count": standing.rank_value}
