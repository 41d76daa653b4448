"""The list of podiums, and the page of one."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import required_player, signed_in_player
from frontend.http.errors import render_form_page
from frontend.pages.forms import PageForm
from frontend.pages.paging import page_of
from frontend.referees.cards import cards_for
from frontend.referees.forms import DisqualifyForm, OrderForm
from games.competitions.access import is_referee, moderates
from games.competitions.models import Competition
from games.daily.days import parse_day, today
from games.knockouts.access import find_knockout_to_judge
from games.players.models import Player
from games.races.access import find_race
from games.refusal import Refusal, gettext_noop
from games.tournaments.access import find_tournament_to_judge, tournaments_to_judge
from leaderboards.fair_play.evidence import open_cases_of, podium_of, podium_of_day
from leaderboards.moderation.disqualifications import (
    back_on_appeal,
    disqualify,
    reinstate,
    require_referee,
)
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action
from leaderboards.scoring.orders import Order

_DAYS_LISTED = 7
_TOURNAMENTS_PER_PAGE = 20


@require_safe
def podiums(request: HttpRequest) -> HttpResponse:
    moderator = _moderator(request)
    days = [today() - timedelta(days=back) for back in range(_DAYS_LISTED)]
    number = PageForm(request.GET).cleaned_or_refused()["page"]
    page = page_of(tournaments_to_judge(moderator), _TOURNAMENTS_PER_PAGE, number)
    cases = open_cases_of(days, list(page))
    context = {
        "days": [(day, cases.get(day, 0)) for day in days],
        "tournaments": [(one, cases.get(one.id, 0)) for one in page],
        "page": page,
    }
    return render(request, "referees/podiums.html", context)


@require_safe
def daily_evidence(request: HttpRequest, date: str) -> HttpResponse:
    moderator, day = _moderator(request), parse_day(date)
    order = OrderForm(request.GET).cleaned_or_refused()["by"]
    context = {
        "day": day,
        "earlier": day - timedelta(days=1) if day.year > 1 else None,
        "by": order,
        "orders": {
            Order.TIME: _("By time"),
            Order.SCORE: _("By score"),
            Order.MOVES: _("By moves"),
        },
        "moderates": True,
        "cards": cards_for(moderator, podium_of_day(day, order, moderator)),
    }
    return render(request, "referees/evidence.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def tournament_evidence(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _evidence(request, find_tournament_to_judge(tournament_id, signed_in_player(request)))


@require_http_methods(["GET", "HEAD", "POST"])
def race_evidence(request: HttpRequest, race_id: str) -> HttpResponse:
    return _evidence(request, find_race(race_id, signed_in_player(request)))


@require_http_methods(["GET", "HEAD", "POST"])
def knockout_evidence(request: HttpRequest, knockout_id: str) -> HttpResponse:
    """Its games are checked on the pages of its matches' sets and races."""
    knockout = find_knockout_to_judge(knockout_id, signed_in_player(request))
    return _evidence(request, knockout, has_games=False)


def _evidence(
    request: HttpRequest, competition: Competition, *, has_games: bool = True
) -> HttpResponse:
    """A POST disqualifies a player, or lets one back in."""
    viewer, is_post = required_player(request), request.method == "POST"
    viewer.require_not_suspended()
    if is_post or not moderates(viewer):
        require_referee(competition, viewer)
    if is_post and "reinstate" in request.POST:
        reinstate(competition, viewer, request.POST["reinstate"], None)
        messages.success(request, _("The player is back in."))
        return redirect(request.path)
    form = DisqualifyForm(request.POST if is_post else None, competition, request.GET.get("player"))
    if form.is_valid():
        with form.catching_refusals():
            disqualify(
                competition, viewer, form.cleaned_data["player"], form.cleaned_data["reason"]
            )
            messages.success(request, _("The player is disqualified, and has been told why."))
            return redirect(request.path)
    context = {"form": form, "has_games": has_games} | _context(competition, viewer)
    if has_games and (moderates(viewer) or not competition.hides_games):
        within = None if moderates(viewer) else competition
        context["cards"] = cards_for(viewer, podium_of(competition, viewer), within)
    return render_form_page(request, "referees/evidence.html", context, form)


def _context(competition: Competition, viewer: Player) -> dict[str, Any]:
    rulings = in_force(Action.DISQUALIFY).filter(competition=competition)
    ruling_of = {one.player_id: one for one in rulings.select_related("appeal")}
    out = competition.players().filter(removals__competition=competition).order_by("name_key")
    return {
        "competition": competition,
        "moderates": moderates(viewer),
        "is_referee": is_referee(competition, viewer) and not competition.closed,
        "disqualified": [(player, ruling_of.get(player.id)) for player in out],
        "back_on_appeal": back_on_appeal(competition),
    }


def _moderator(request: HttpRequest) -> Player:
    if not moderates(viewer := required_player(request)):
        raise Refusal("not_allowed", gettext_noop("This page is for the site’s moderators"))
    return viewer
