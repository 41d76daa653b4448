"""The list of knockouts, a knockout's bracket, a match, and the broadcast view."""

from itertools import groupby
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.auth.sessions import required_player, signed_in_player
from frontend.http.errors import render_form_page
from frontend.knockouts.forms import AwardForm
from frontend.pages.forms import PageForm
from frontend.pages.paging import page_of
from games.clubs.membership import find_club, is_organiser
from games.competitions.access import can_organise
from games.knockouts import leaving
from games.knockouts.access import find_knockout, find_match, listed_knockouts, matches_of
from games.knockouts.models import Knockout, Leg, Match
from games.players.models import Player
from games.races.models import Race
from games.tournaments.entering import progress_of
from games.tournaments.models import Tournament
from leaderboards.knockouts.advancing import advance_player
from leaderboards.knockouts.deals import shown_deals
from leaderboards.knockouts.organising import can_be_awarded
from leaderboards.knockouts.reading import (
    champions_of,
    disqualified_by_match,
    number_on_air,
    version_of,
)

_PAGE_SIZE = 20
_ROUNDS_ON_A_PROJECTOR = range(3, 5)


class Round(NamedTuple):
    name: str
    matches: list[tuple[Match, Leg | None]]

    @property
    def is_decided(self) -> bool:
        return all(match.winner for match, _ in self.matches)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listed, club = listed_knockouts(viewer := signed_in_player(request)), None
    if club_id := request.GET.get("club"):
        listed = listed.filter(club=(club := find_club(club_id, viewer)))
    page = page_of(listed, _PAGE_SIZE, PageForm(request.GET).cleaned_or_refused()["page"])
    context = {
        "club": club,
        "organises": club and is_organiser(club, viewer),
        "page": page,
        "knockouts": champions_of(list(page)).items(),
    }
    return render(request, "knockouts/index.html", context)


@require_safe
def knockout_page(request: HttpRequest, knockout_id: str) -> HttpResponse:
    knockout = find_knockout(knockout_id, viewer := signed_in_player(request))
    context = _with_bracket(knockout, viewer)
    matches = [pair for one in context["rounds"] for pair in one.matches]
    own = [pair for pair in matches if viewer and viewer.id in pair[0].player_ids]
    for match, leg in own[-1:]:
        if not (match.winner or knockout.cancelled):
            context |= _own_turn(match, leg, viewer) | {"own_match": match}
    context["disputed"] = [match for match, _ in matches if match.disputed]
    return render(request, "knockouts/knockout.html", context)


@require_safe
def broadcast(request: HttpRequest, knockout_id: str) -> HttpResponse:
    """For a projector. Its boards come through the games' own sockets, and so under the seal."""
    knockout = find_knockout(knockout_id, viewer := signed_in_player(request))
    context = _with_bracket(knockout, viewer)
    live = [pair for one in context["rounds"] for pair in one.matches if pair[0].live and pair[1]]
    context |= {
        "rounds": _on_a_projector(context["rounds"]),
        "live_matches": live,
        "on_air": None if knockout.cancelled else number_on_air(knockout),
    }
    return render(request, "knockouts/broadcast.html", context)


@require_safe
def match_page(request: HttpRequest, knockout_id: str, number: int) -> HttpResponse:
    return render_match(request, find_knockout(knockout_id, signed_in_player(request)), number)


@require_POST
def leave(request: HttpRequest, knockout_id: str) -> HttpResponse:
    knockout = find_knockout(knockout_id, signed_in_player(request))
    leaving.withdraw(knockout, player := required_player(request))
    advance_player(knockout, player.id)
    return redirect(knockout)


def render_match(
    request: HttpRequest, knockout: Knockout, number: int, sent: AwardForm | None = None
) -> HttpResponse:
    context = _context(knockout, viewer := signed_in_player(request))
    legs = list((match := find_match(knockout, number)).current_legs())
    latest = legs[-1] if legs else None
    played = [leg.competition for leg in legs if leg.competition.games.exists()]
    context |= {
        "match": match,
        "leg": latest,
        "played": played,
        "deals": shown_deals(match, legs),
        "is_open": not (match.winner or knockout.cancelled),
        "form": sent
        or (can_be_awarded(match) and not knockout.cancelled and AwardForm(None, match)),
    }
    if context["is_open"] and viewer and viewer.id in match.player_ids:
        context |= _own_turn(match, latest, viewer)
    if context["is_open"] and context["organises"] and latest:
        context |= _attendance(match, latest)
    return render_form_page(request, "knockouts/match.html", context, sent)


def _context(knockout: Knockout, viewer: Player | None) -> dict[str, Any]:
    """Call it first, so that what the page shows is no older than its version."""
    return {
        "knockout": knockout,
        "version": version_of(knockout),
        "organises": can_organise(knockout, viewer),
    }


def _with_bracket(knockout: Knockout, viewer: Player | None) -> dict[str, Any]:
    context, matches = _context(knockout, viewer), matches_of([knockout])[knockout]
    return context | {
        "disqualified": disqualified_by_match(knockout, [match for match, _ in matches]),
        "rounds": [
            Round(knockout.round_name(number), list(of_round))
            for number, of_round in groupby(matches, lambda pair: pair[0].round)
        ],
        "champion": champions_of([knockout])[knockout],
        "provisional": any(match.provisional for match, _ in matches),
    }


def _own_turn(match: Match, leg: Leg | None, viewer: Player | None) -> dict[str, Any]:
    """For `own_turn.html`."""
    [seed] = (one for one in match.seeds if one.player == viewer)
    if seed.has_left_by(match.round):
        return {}
    part = leg.part if leg else None
    own = progress_of(part, viewer) if isinstance(part, Tournament) else None
    return {"is_in": True, "own_part": part, "own": own}


def _attendance(match: Match, leg: Leg) -> dict[str, Any]:
    """The race that waits for its start, or how many deals of a blind set each has begun."""
    if isinstance(part := leg.part, Tournament):
        progress = [(seed, progress_of(part, seed.player)) for seed in match.seeds]
        started = [(seed, one.games_started if one else 0) for seed, one in progress]
        return {"started": started, "deal_count": part.last_number}
    return {"lobby": part if isinstance(part, Race) and part.starts_at is None else None}


def _on_a_projector(rounds: list[Round]) -> list[Round]:
    """The last few. Until it gets to those, a round fills the screen by itself."""
    current = next((at for at, one in enumerate(rounds) if not one.is_decided), len(rounds))
    to_come = max(len(rounds) - current, _ROUNDS_ON_A_PROJECTOR[0])
    return rounds[-to_come:] if to_come in _ROUNDS_ON_A_PROJECTOR else [rounds[current]]
