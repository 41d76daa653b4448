"""The list of tournaments, a tournament's page, its table, and the page of a series."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.auth.sessions import (
    acting_player,
    player_or_new_guest,
    required_player,
    signed_in_player,
)
from frontend.http.errors import render_form_page
from frontend.pages.forms import JoinForm, PageForm, StartForm
from frontend.pages.paging import page_of
from frontend.table.views import render_start_page, started_response
from frontend.tournaments import schemas
from frontend.tournaments.calendar_export import as_download
from games.clubs import membership
from games.competitions.access import can_organise, can_see
from games.modes import TOURNAMENT
from games.players.models import Player
from games.refusal import Refusal
from games.tournaments import entering, organising
from games.tournaments.access import cancelled_for, find_series, find_tournament, listed_tournaments
from games.tournaments.deals import played_deals
from games.tournaments.models import Tournament, TournamentPhase
from leaderboards.placings.reading import winners_of

_PAGE_SIZE = 20
_MAX_LISTED = 100
_PHASES = TournamentPhase.RUNNING, TournamentPhase.SCHEDULED, TournamentPhase.FINISHED


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer, club = signed_in_player(request), None
    if club_id := request.GET.get("club"):
        club = membership.find_club(club_id, viewer)
    context = _lists(request, {"club": club} if club else {})
    organises = club is None or membership.is_organiser(club, viewer)
    return render(
        request, "tournaments/index.html", context | {"club": club, "organises": organises}
    )


@require_http_methods(["GET", "HEAD", "POST"])
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A POST joins the tournament, and its club if it has one."""
    sent = request.method == "POST"
    invite = (request.POST if sent else request.GET).get("invite")
    tournament = find_tournament(tournament_id, viewer := signed_in_player(request), invite)
    if match_url := tournament.match_url:
        return redirect(match_url)
    form = JoinForm(request.POST if sent else None, initial={"invite": invite})
    if form.is_valid():
        with form.catching_refusals():
            with acting_player(request, form.cleaned_data["name"] or None) as player:
                club = tournament.club
                if is_in := club is None or membership.join(club, player, invite):
                    entering.join(tournament, player)
            if not is_in:
                return redirect(request.get_full_path())
            running = tournament.phase is TournamentPhase.RUNNING
            return redirect("play-tournament" if running else "tournament", tournament.id)
    barred = entering.why_barred(tournament, viewer)
    context = _context(request, tournament, viewer) | {
        "barred": barred and barred.worded(translation),
        "form": form,
        "own": entering.progress_of(tournament, viewer),
        "is_member": tournament.club and membership.is_member(tournament.club, viewer),
        "is_waiting": tournament.club and membership.is_waiting(tournament.club, viewer),
        "deals": played_deals(tournament),
    }
    return render_form_page(request, "tournaments/tournament.html", context, form)


@require_safe
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The view for a projector. It never shows a club's invitation."""
    tournament = find_tournament(tournament_id, viewer := signed_in_player(request))
    return render(request, "tournaments/screen.html", _context(request, tournament, viewer))


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id, viewer := signed_in_player(request))
    if request.method == "POST":
        autoplay = StartForm(request.POST).cleaned_or_refused()["autoplay"]
        player = player_or_new_guest(request)
        try:
            game, _ = entering.next_game(tournament, player, autoplay=autoplay)
        except Refusal as refusal:
            # The button may have been on the screen since before the close, or the last deal.
            is_over = refusal.code == "not_open" and tournament.phase is TournamentPhase.FINISHED
            if not (is_over or refusal.code == "no_more_deals"):
                raise
            return redirect("tournament", tournament.id)
        return started_response(request, game)
    own = entering.progress_of(tournament, viewer)
    if own and own.open_game:
        return redirect("game", own.open_game.id)
    is_open = tournament.phase is TournamentPhase.RUNNING
    if not (own and own.next_number and is_open) or entering.why_barred(tournament, viewer):
        return redirect("tournament", tournament.id)
    variant, difficulty = tournament.planned_deal(own.next_number)
    return render_start_page(
        request,
        TOURNAMENT,
        "tournaments/start.html",
        tournament=tournament,
        deal_title=schemas.deal_title(tournament, own.next_number),
        variant=variant,
        difficulty=difficulty,
        strict=tournament.strict,
    )


@require_POST
def leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id, signed_in_player(request))
    entering.withdraw(tournament, required_player(request))
    return redirect("tournament", tournament.id)


@require_safe
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return as_download(request, find_tournament(tournament_id, signed_in_player(request)))


@require_http_methods(["GET", "HEAD", "POST"])
def series_page(request: HttpRequest, series_id: str) -> HttpResponse:
    """A POST stops the series."""
    series = find_series(series_id, viewer := signed_in_player(request))
    if request.method == "POST":
        organising.require_organiser(series, organiser := required_player(request))
        organiser.require_not_suspended()
        organising.stop_series(series)
        return redirect("series", series.id)
    context = _lists(request, {"series": series})
    context |= {"series": series, "organises": can_organise(series, viewer)}
    return render(request, "tournaments/series.html", context)


def _lists(request: HttpRequest, only: dict[str, Any]) -> dict[str, Any]:
    running, scheduled, finished = (
        listed_tournaments(signed_in_player(request), phase).filter(**only) for phase in _PHASES
    )
    page = page_of(finished, _PAGE_SIZE, PageForm(request.GET).cleaned_or_refused()["page"])
    return {
        "running": running[:_MAX_LISTED],
        "scheduled": scheduled[:_MAX_LISTED],
        "cancelled": cancelled_for(signed_in_player(request)).filter(**only),
        "page": page,
        "finished": winners_of(list(page)).items(),
    }


def _context(request: HttpRequest, tournament: Tournament, viewer: Player | None) -> dict[str, Any]:
    club, organises = tournament.club, can_organise(tournament, viewer)
    address = request.build_absolute_uri(reverse("tournament", args=[tournament.id]))
    invites = organises and club is not None and club.private
    return {
        "tournament": tournament,
        "organises": organises,
        # An invitation shows what a private club's tournament is, but not who plays in it.
        "sees_standings": can_see(tournament, viewer),
        "address": address,
        "link": f"{address}?invite={club.invite}" if club and invites else address,
        "page_data": {
            "tournament": schemas.tournament(tournament),
            "now": timezone.now(),
        },
    }
