"""The pages on which an organiser makes, edits and runs a tournament."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import acting_player, required_player, signed_in_player
from frontend.http.errors import render_form_page
from frontend.http.handler import client_ip
from frontend.tournaments.forms import ExtendForm, ManageForm, TournamentForm, default_draft
from games.clubs import membership
from games.players.models import Player
from games.tournaments import organising
from games.tournaments.access import find_tournament
from games.tournaments.drafts import Draft
from games.tournaments.models import Tournament, TournamentPhase


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    viewer, club = signed_in_player(request), None
    if club_id := request.GET.get("club"):
        membership.require_organiser(club := membership.find_club(club_id, viewer), viewer)
    clubs = membership.clubs_run_by(viewer)
    if viewer:
        viewer.require_not_suspended()
    sent = request.POST if request.method == "POST" else None
    form = TournamentForm(sent, default_draft(club), clubs)
    if form.is_valid():
        with form.catching_refusals():
            with acting_player(request) as organiser:
                tournament = organising.create(organiser, client_ip(request), form.draft())
            return redirect("tournament", tournament.id)
    context = {"form": form, "club": club, "has_clubs": clubs.exists()}
    return render_form_page(request, "tournaments/form.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, organiser = _organised(request, tournament_id)
    sent = request.POST if request.method == "POST" else None
    if sent is None and tournament.phase is not TournamentPhase.SCHEDULED:
        return redirect("manage-tournament", tournament.id)
    form = TournamentForm(sent, Draft.of(tournament), clubs=None)
    if form.is_valid():
        with form.catching_refusals():
            organising.edit(tournament, organiser, form.draft())
            return redirect("tournament", tournament.id)
    context = {"form": form, "tournament": tournament}
    return render_form_page(request, "tournaments/form.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, organiser = _organised(request, tournament_id)
    more = timedelta(minutes=15) if tournament.is_arena else timedelta(days=1)
    form = ExtendForm(None, suggested := {"closes_at": tournament.closes_at + more})
    if request.method == "POST":
        fields = ManageForm(request.POST).cleaned_or_refused()
        match fields["action"]:
            case "extend":
                if (form := ExtendForm(request.POST, suggested)).is_valid():
                    with form.catching_refusals():
                        organising.extend(tournament, organiser, form.cleaned_data["closes_at"])
                        return redirect("tournament", tournament.id)
            case "cancel":
                organising.cancel(tournament, organiser)
                return redirect("tournament", tournament.id)
    context = {"tournament": tournament, "form": form}
    return render_form_page(request, "tournaments/manage.html", context, form)


def _organised(request: HttpRequest, tournament_id: str) -> tuple[Tournament, Player]:
    tournament = find_tournament(tournament_id, signed_in_player(request))
    organising.require_can_change(tournament, organiser := required_player(request))
    organiser.require_not_suspended()
    return tournament, organiser
