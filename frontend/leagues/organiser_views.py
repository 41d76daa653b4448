"""The pages on which an organiser makes and runs a league."""

import re

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import required_player, signed_in_player
from frontend.http.errors import render_form_page
from frontend.http.handler import client_ip
from frontend.leagues import forms
from frontend.pages.forms import PageForm
from frontend.pages.paging import page_of
from games.clubs import membership
from games.leagues import changes, organising, players, rounds
from games.leagues.access import find_league
from games.leagues.models import League
from games.players.models import Player
from leaderboards.leagues import divisions, members

_MEMBERS_PER_PAGE = 100
_MOST_ABSENT_SHOWN = 100


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    viewer = signed_in_player(request)
    if viewer:
        viewer.require_not_suspended()
    if not (club_id := request.GET.get("club")):
        return render(
            request, "leagues/choose_club.html", {"clubs": membership.clubs_run_by(viewer)}
        )
    membership.require_organiser(club := membership.find_club(club_id, viewer), viewer)
    form = forms.LeagueForm(request.POST if request.method == "POST" else None, club)
    if form.is_valid():
        with form.catching_refusals():
            league = organising.create(
                required_player(request), client_ip(request), form.league_draft()
            )
            return redirect("league-players" if league.divisions > 1 else "league", league.id)
    return render_form_page(request, "leagues/form.html", {"form": form, "club": club}, form)


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, league_id: str) -> HttpResponse:
    league, organiser = _organised(request, league_id)
    changes.require_can_change(league, organiser)
    form = forms.EditForm(initial={"name": league.name, "counted": league.counted})
    if request.method == "POST":
        if forms.ManageForm(request.POST).cleaned_or_refused()["action"] == "cancel":
            organising.cancel(league, organiser)
            return redirect("league", league.id)
        if (form := forms.EditForm(request.POST)).is_valid():
            with form.catching_refusals():
                organising.edit(league, organiser, **form.cleaned_data)
                return redirect("league", league.id)
    link = request.build_absolute_uri(league.get_absolute_url())
    context = {
        "league": league,
        "form": form,
        "has_results": organising.has_results(league),
        "link": f"{link}?invite={league.club.invite}" if league.club.private else link,
    }
    if running := league.open_round:
        absent = rounds.absent_from(running.tournament)
        context |= {
            "absent": absent.order_by("name_key")[:_MOST_ABSENT_SHOWN],
            "absent_count": absent.count(),
        }
    return render_form_page(request, "leagues/manage.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def one_round(request: HttpRequest, league_id: str, number: int) -> HttpResponse:
    league, organiser = _organised(request, league_id)
    found = rounds.find_round(league, number)
    initial = found.tournament.planned_window._asdict() | {"time_zone": league.time_zone}
    form = forms.MoveForm(None, initial)
    if request.method == "POST":
        match forms.RoundActionForm(request.POST).cleaned_or_refused()["action"]:
            case "remind":
                rounds.remind(league, organiser, number)
                messages.success(request, _("The reminder is on its way."))
                return redirect("manage-league", league.id)
            case "cancel":
                rounds.cancel(league, organiser, number)
                return redirect("league", league.id)
        if (form := forms.MoveForm(request.POST, initial)).is_valid():
            with form.catching_refusals():
                times = form.cleaned_data["opens_at"], form.cleaned_data["closes_at"]
                rounds.move(league, organiser, number, *times)
                return redirect("manage-league", league.id)
    elif found.has_opened:
        return redirect("tournament", found.pk)
    context = {"league": league, "round": found, "form": form}
    return render_form_page(request, "leagues/round.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def players_page(request: HttpRequest, league_id: str) -> HttpResponse:
    league, organiser = _organised(request, league_id)
    changes.require_can_change(league, organiser)
    number = PageForm(request.GET).cleaned_or_refused()["page"]
    page = page_of(members.members_by_name(league), _MEMBERS_PER_PAGE, number)
    shown = members.describe(league, list(page))
    form = forms.MembersForm(request.POST if request.method == "POST" else None, league, shown)
    if form.is_valid():
        with form.catching_refusals():
            _save_members(league, organiser, form, suggested="suggested" in request.POST)
            messages.success(request, _("Saved."))
            return redirect(request.get_full_path())
    context = {"league": league, "page": page, "form": form}
    context["is_measuring"] = divisions.is_measuring(league)
    context["can_suggest"] = divisions.can_suggest(league)
    context["has_assigned"] = league.assignments.exists()
    return render_form_page(request, "leagues/players.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def next_season(request: HttpRequest, league_id: str) -> HttpResponse:
    league, organiser = _organised(request, league_id)
    divisions.require_final(league, organiser)
    initial = {"name": _name_after(league.name), "time_zone": league.time_zone}
    form = forms.NextSeasonForm(request.POST if request.method == "POST" else None, initial)
    if form.is_valid():
        with form.catching_refusals():
            fields = form.cleaned_data
            following = divisions.start_next_season(
                league,
                organiser,
                client_ip(request),
                name=fields["name"],
                opens_at=fields["opens_at"],
                moved=fields["moved"] or 0,
            )
            return redirect("league", following.id)
    return render_form_page(request, "leagues/next.html", {"league": league, "form": form}, form)


@transaction.atomic
def _save_members(
    league: League, organiser: Player, form: forms.MembersForm, *, suggested: bool
) -> None:
    if suggested:
        divisions.assign_as_suggested(league, organiser)
    elif assigned := form.changes("division"):
        players.assign(league, organiser, {one: assigned[one] or 0 for one in assigned})
    if handicaps := form.changes("handicap"):
        players.override(league, organiser, handicaps)


def _name_after(name: str) -> str:
    """It counts on from a number at the end, or else adds one."""
    counted_on, found = re.subn(r"[0-9]+$", lambda number: str(int(number[0]) + 1), name)
    return counted_on if found else f"{name} 2"


def _organised(request: HttpRequest, league_id: str) -> tuple[League, Player]:
    league = find_league(league_id, signed_in_player(request))
    changes.require_can_organise(league, organiser := required_player(request))
    organiser.require_not_suspended()
    return league, organiser
