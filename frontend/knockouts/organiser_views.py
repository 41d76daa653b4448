"""Making a knockout, and running its matches."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from frontend.auth.sessions import required_player, signed_in_player
from frontend.http.errors import render_form_page, wants_json
from frontend.http.forms import as_sentence
from frontend.http.handler import client_ip
from frontend.knockouts.forms import AwardForm, KnockoutForm, MatchActionForm
from frontend.knockouts.views import render_match
from games.clubs.membership import find_club, require_organiser
from games.knockouts.access import find_knockout, find_match
from games.knockouts.models import Knockout
from games.players.models import Player
from games.refusal import Refusal
from leaderboards.knockouts import organising, seeding

_SOURCES_OFFERED = 10


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if not (club_id := request.GET.get("club")):
        return redirect("clubs")
    club = find_club(club_id, signed_in_player(request))
    require_organiser(club, organiser := _organiser(request))
    sources = [one.specific for one in seeding.sources_in(club, organiser)[:_SOURCES_OFFERED]]
    if source_id := request.GET.get("seeded_from"):
        sources = list(dict.fromkeys([seeding.find_source(source_id, organiser), *sources]))
    form = KnockoutForm(request.POST if request.method == "POST" else None, club, sources)
    if form.is_valid():
        with form.catching_refusals():
            return redirect(organising.create(organiser, client_ip(request), form.draft(organiser)))
    context = {"form": form, "club": club, "has_sources": bool(sources)}
    return render_form_page(request, "knockouts/new.html", context, form)


@require_POST
def cancel(request: HttpRequest, knockout_id: str) -> HttpResponse:
    knockout = find_knockout(knockout_id, signed_in_player(request))
    organising.cancel(knockout, _organiser(request))
    return redirect(knockout)


@require_POST
def manage_match(request: HttpRequest, knockout_id: str, number: int) -> HttpResponse:
    knockout = find_knockout(knockout_id, signed_in_player(request))
    require_organiser(knockout.club, organiser := _organiser(request))
    match = find_match(knockout, number)
    action = MatchActionForm(request.POST).cleaned_or_refused()["action"]
    if action == "award":
        if (form := AwardForm(request.POST, match)).is_valid():
            with form.catching_refusals():
                fields = form.cleaned_data
                organising.award(knockout, organiser, number, fields["player"], fields["reason"])
                return redirect(match)
        return render_match(request, knockout, number, form)
    try:
        _press(action, knockout, organiser, number)
    except Refusal as refusal:
        if wants_json(request):
            raise
        messages.error(request, as_sentence(refusal))
    return JsonResponse({}) if wants_json(request) else redirect(match)


def _press(action: str, knockout: Knockout, organiser: Player, number: int) -> None:
    if action == "start":
        organising.start_race(knockout, organiser, number)
    elif action == "extend":
        organising.extend(knockout, organiser, number)
    else:
        organising.set_live(knockout, organiser, number, live=action == "live")


def _organiser(request: HttpRequest) -> Player:
    (player := required_player(request)).require_not_suspended()
    return player
