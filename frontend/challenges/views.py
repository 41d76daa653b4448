"""The list of a player's challenges, making one, its page and its table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.auth.sessions import acting_player, required_player, signed_in_player
from frontend.challenges.forms import ChallengeForm, PlayForm
from frontend.challenges.rows import rows_of
from frontend.http.errors import mark_refused, render_form_page
from frontend.http.forms import as_sentence
from frontend.http.handler import client_ip
from frontend.pages.forms import PageForm
from frontend.pages.paging import page_of
from frontend.table.views import render_start_page, started_response
from frontend.tournaments.schemas import deal_title
from games.challenges import ending, starting
from games.challenges.access import challenges_of, find_challenge, running_challenges_of
from games.challenges.models import DEAL_COUNTS, Challenge
from games.play.ranked_deals import ranked_variants
from games.players.models import Player
from games.refusal import Refusal
from games.tournaments.entering import progress_of
from leaderboards.challenges.activities import verdict
from leaderboards.challenges.outcomes import Outcome, outcome_of, score_between
from leaderboards.profiles.statistics import player_with_id
from leaderboards.tournaments.models import GameCell
from leaderboards.tournaments.reading import Standings

_PAGE_SIZE = 20


class DealRow(NamedTuple):
    number: int
    own: GameCell | None
    rivals: GameCell | None
    """None until the challenge is over."""
    own_started: bool
    rival_started: bool


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {}
    if viewer := signed_in_player(request):
        ended = challenges_of(viewer).filter(closes_at__lte=timezone.now())
        page = page_of(ended, _PAGE_SIZE, PageForm(request.GET).cleaned_or_refused()["page"])
        running = rows_of(list(running_challenges_of(viewer)), viewer)
        context = {
            "running": sorted(running, key=lambda row: not row.is_own_turn),
            "ended": rows_of(list(page), viewer),
            "page": page,
        }
    return render(request, "challenges/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    opponent = player_with_id(to) if (to := request.GET.get("to")) else None
    form = ChallengeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        fields = form.cleaned_data
        with form.catching_refusals():
            with acting_player(request, fields["name"] or None) as player:
                challenge = starting.create(
                    player, client_ip(request), opponent, fields["deals"], fields["variant"]
                )
            return redirect("challenge", challenge.id)
    sent = request.POST or request.GET
    context = {
        "form": form,
        "opponent": opponent,
        "deal_counts": DEAL_COUNTS,
        "variants": ranked_variants(),
        "chosen": {"deals": sent.get("deals", "1"), "variant": sent.get("variant")},
    }
    return render_form_page(request, "challenges/new.html", context, form)


@require_safe
def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    try:
        challenge = find_challenge(challenge_id, viewer := signed_in_player(request))
    except Refusal as refusal:
        # A link that was sent to a group is taken by one, and opened by the rest.
        page = render(request, "challenges/taken.html", {"cause": as_sentence(refusal)})
        return mark_refused(page, refusal)
    outcome, rival = outcome_of(challenge), challenge.rival_of(viewer)
    context: dict[str, Any] = {
        "challenge": challenge,
        "rival": rival,
        "outcome": outcome,
        "link": request.build_absolute_uri(challenge.get_absolute_url()),
    }
    if viewer and challenge.has_player(viewer):
        context |= {
            "own": progress_of(challenge, viewer),
            "verdict": outcome.ending and verdict(challenge, outcome, viewer),
            "deals": list(_deal_rows(challenge, outcome, viewer)),
            "score": rival and score_between(viewer, rival),
            "can_call_off": challenge.is_running and not (rival and outcome.started[viewer.id]),
        }
        return render(request, "challenges/challenge.html", context)
    return render(request, "challenges/invitation.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id, viewer := signed_in_player(request))
    if request.method == "POST" and challenge.is_running:
        fields = PlayForm(request.POST).cleaned_or_refused()
        with acting_player(request, fields["name"] or None) as player:
            starting.take_place(challenge, player)
        game, _ = starting.next_game(challenge, player, autoplay=fields["autoplay"])
        return started_response(request, game)
    own = progress_of(challenge, viewer)
    if own and own.open_game:
        return redirect("game", own.open_game.id)
    if not (challenge.is_running and (number := own.next_number if own else 1)):
        return redirect("challenge", challenge.id)
    return render_start_page(
        request,
        challenge.mode,
        "challenges/start.html",
        challenge=challenge,
        rival=challenge.rival_of(viewer),
        deal_title=deal_title(challenge, number),
        variant=challenge.card_rules,
        name_field=None if own or (viewer and viewer.is_account) else PlayForm()["name"],
    )


@require_POST
def decline(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id, player := required_player(request))
    ending.decline(challenge, player)
    return redirect("challenge", challenge.id)


@require_POST
def rematch(request: HttpRequest, challenge_id: str) -> HttpResponse:
    (player := required_player(request)).require_not_suspended()
    challenge = starting.rematch(find_challenge(challenge_id, player), player, client_ip(request))
    return redirect("play-challenge", challenge.id)


def _deal_rows(challenge: Challenge, outcome: Outcome, viewer: Player) -> Iterator[DealRow]:
    rival = challenge.rival_of(viewer)
    rival_id = rival.id if rival else ""
    shown = [viewer.id] if challenge.hides_games else [viewer.id, rival_id]
    cells = {
        (player_id, cell["number"]): cell
        for player_id, row in Standings(challenge).own_rows(shown).items()
        for cell in row.standing.cells
    }
    for number in range(1, challenge.last_number + 1):
        yield DealRow(
            number,
            own=cells.get((viewer.id, number)),
            rivals=cells.get((rival_id, number)),
            own_started=outcome.started[viewer.id] >= number,
            rival_started=outcome.started[rival_id] >= number,
        )
