"""The list of leagues, and a league's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.leagues.forms import TableForm
from frontend.pages.forms import PageForm
from frontend.pages.paging import page_of
from games.clubs import membership
from games.competitions.access import can_organise, can_see
from games.leagues.access import find_league, listed_leagues
from games.leagues.models import League
from games.players.models import Player
from games.tournaments import entering
from leaderboards.leagues import reading

_LEAGUES_PER_PAGE = 20
_ROWS_PER_PAGE = 50


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    leagues, club = listed_leagues(viewer := signed_in_player(request)), None
    if club_id := request.GET.get("club"):
        leagues = leagues.filter(club=(club := membership.find_club(club_id, viewer)))
    else:
        # Anyone can make a league, so strangers' are found only through their clubs.
        leagues = leagues.filter(club__in=membership.clubs_of(viewer).values("pk"))
    page = page_of(leagues, _LEAGUES_PER_PAGE, PageForm(request.GET).cleaned_or_refused()["page"])
    context = {"club": club, "page": page, "leagues": reading.champions_of(list(page)).items()}
    return render(request, "leagues/index.html", context)


@require_safe
def league_page(request: HttpRequest, league_id: str) -> HttpResponse:
    invite = request.GET.get("invite")
    league = find_league(league_id, viewer := signed_in_player(request), invite)
    organises, running = can_organise(league, viewer), league.open_round
    context = {
        "league": league,
        "rules": league.schedule[0].tournament,
        "organises": organises,
        "invite": invite if membership.is_invited(league.club, invite) else None,
        "is_member": membership.is_member(league.club, viewer),
        "own_progress": running and entering.progress_of(running.tournament, viewer),
        "barred": running and entering.why_barred(running.tournament, viewer),
    }
    # An invitation shows what a private club's league is, but not who plays in it.
    if can_see(league, viewer):
        context |= _table(request, league, viewer)
    return render(request, "leagues/league.html", context)


def _table(request: HttpRequest, league: League, viewer: Player | None) -> dict[str, Any]:
    # It is read first, so that a change meanwhile makes the page ask again.
    version = reading.version_of(league)
    chosen = TableForm(request.GET).cleaned_or_refused()
    own = reading.own_row(league, viewer, net=chosen["net"])
    division = chosen["division"] or (own.division if own else _first_division(league, viewer))
    page = page_of(
        reading.table_of(league, division, net=chosen["net"]), _ROWS_PER_PAGE, chosen["page"]
    )
    rows = list(page)
    if own and own.division == division and own not in rows:
        rows = [own, *rows] if rows and own.rank <= rows[0].rank else [*rows, own]
    shown = league.opened_rounds
    return {
        "sees_table": True,
        "version": version,
        "division": division,
        "divisions": range(1, league.divisions + 1),
        "net": chosen["net"],
        "page": page,
        "shown_rounds": shown,
        "rows": [(row, [row.cells.get(one.number) for one in shown]) for row in rows],
        "assigned": league.assignments.filter(division=division)
        .select_related("player")
        .order_by("player__name_key")[:_ROWS_PER_PAGE],
        "summary": reading.summary_of(league),
        "champions": reading.champions_of([league])[league],
        "next_season": listed_leagues(viewer).filter(previous=league).first(),
    }


def _first_division(league: League, viewer: Player | None) -> int:
    """For someone with no row: the one that they are assigned to, or else the best with a row."""
    assigned = league.assignments.filter(player=viewer).values_list("division", flat=True)
    with_rows = reading.table_of(league).values_list("division", flat=True)
    return assigned.first() or with_rows.first() or 1
