"""The result panel, which the game page fetches when its game has ended."""

from threading import Semaphore
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.handler import reviewer
from frontend.leaderboards.choices import page_url
from frontend.table.presenting import leading_figure, presentation_of
from frontend.table.share_text import share_text
from games import seals
from games.access import VisibleGame, find_game
from games.daily.attempts import day_of
from games.daily.models import Daily
from games.infra.pubsub import Topic, hub
from games.infra.request_slots import release_request_slot
from games.log import Status
from games.log.fields import is_id
from games.log.timing import splits_of
from games.refusal import Refusal
from games.shared_wins.chasing import is_public
from games.store.models import Game
from games.store.summaries import summary_of, verified_log
from games.watching import reviews
from leaderboards.boards import specs
from leaderboards.boards.plain_sql import RankingFacts, ranking_facts
from leaderboards.boards.result_ranks import fastest_other_win, order_of, rank_of_result
from leaderboards.comparing.own_games import other_results_on_deal
from leaderboards.comparing.personal_bests import personal_bests_of
from leaderboards.comparing.rivals import Rival, rival_of
from leaderboards.deals import measuring
from leaderboards.moderation.effects import held_among, ruling_against
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order

# The page asks for the panel as soon as the game ends. If the result takes longer than this, or too
# many requests are waiting, the panel says so, and the page fetches it again later.
_RESULT_TIMEOUT_S = 1
_waiting_requests = Semaphore(12)


@require_safe
def panel(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = signed_in_player(request)
    # The page stops fetching a panel that is final, so the result and the rank are read after this.
    facts = _facts_once_ranked(game_id) if is_id(game_id) else RankingFacts()
    visible = find_game(game_id, viewer, "snapshot", "result", "attempt__daily", "chase")
    reviews.require_ended(visible, ended=visible.game.snapshot.ended)
    game, presentation = visible.game, presentation_of(visible)
    result: Result | None = getattr(game, "result", None)
    summary = summary_of(game.id, result.hash) if result else verified_log(game).summary
    state, is_final = summary.state, facts.has_result and not facts.is_being_ranked
    ranking = rank_of_result(result, viewer) if result and is_final else None
    own_ranking = ranking if ranking and ranking.row.result == result else None
    daily = game.attempt.daily if day_of(game) else _daily_on(game.deal)
    par = daily.par if daily and daily.setup == game.setup else None
    held = facts.has_rulings and held_among([game.id])
    ruling = ruling_against(game) if facts.has_rulings else None
    fastest = fastest_other_win(result, viewer, ranking) if result else None
    split_rival = None if state.was_paused else rival_of(visible, fastest)
    is_won = state.status is Status.WON
    counts = is_won and is_final and not (held or ruling or state.hinted)
    has_time_to_beat = is_won and not (held or ruling or state.was_paused)
    deal_par = par or (_par_of_won_deal(visible) if is_won and not daily else None)
    title = presentation.shared_title(visible)
    invitation = request.build_absolute_uri(presentation.invitation(visible))
    context = {
        "game": game,
        "state": state,
        "is_player": game.player == viewer,
        "lead": leading_figure(visible, state),
        "par": deal_par,
        "par_beaten_by": deal_par - state.moves
        if deal_par and state.moves <= deal_par and counts
        else None,
        "bests": personal_bests_of(result) if result and counts and visible.is_own else [],
        "split_rival": split_rival,
        "splits": splits_of(summary.progress, split_rival.progress) if split_rival else [],
        "has_own_game": viewer
        and not visible.is_own
        and other_results_on_deal(viewer, game).exists(),
        "beat_url": _beat_url(request, visible) if has_time_to_beat else None,
        "slowest_move_ms": summary.slowest_move_ms,
        "undone": summary.undone,
        "result": result,
        "ranking": ranking,
        "leaderboard_url": _leaderboard_url(game, order_of(won=is_won, paused=state.was_paused)),
        "held": held,
        "ruling": ruling,
        "is_final": is_final,
        "is_being_checked": facts.is_being_checked,
        "sealed_until": reviews.solution_opens_at(visible, state),
        "site_rulings": facts.site_rulings,
        "streak": facts.streak,
        "unranked_guest": not (settings.FREECELL_RANK_GUESTS or game.player.is_account),
        "rival": _rival(visible, split_rival) if split_rival else None,
        "share": share_text(title, state, summary.progress, par, own_ranking, invitation),
    }
    return render(
        request, presentation.result_template, context | presentation.result_context(visible, state)
    )


@require_safe
def verdict(request: HttpRequest, game_id: str) -> HttpResponse:
    """The review's headline, fetched separately so that the panel need not wait for the solver."""
    visible, loss = find_game(game_id, signed_in_player(request)), None
    try:
        loss = reviews.loss_of(visible, reviewer(request, visible.viewer))
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
    is_sealed = loss and seals.is_sealed(visible.game.setup, visible.viewer)
    context = {"game": visible.game, "loss": loss, "is_sealed": is_sealed}
    return render(request, "table/verdict.html", context)


def _facts_once_ranked(game_id: str) -> RankingFacts:
    with hub.expect(Topic.RANKED, game_id) as ranked:
        facts = ranking_facts(game_id)
        if not (facts.is_being_ranked and _waiting_requests.acquire(blocking=False)):
            return facts
        try:
            release_request_slot()
            ranked.wait(_RESULT_TIMEOUT_S)
        finally:
            _waiting_requests.release()
    return ranking_facts(game_id)


def _daily_on(deal: int | None) -> Daily | None:
    return Daily.objects.filter(deal=deal).first() if deal else None


def _par_of_won_deal(visible: VisibleGame) -> int | None:
    """If the solver has measured it."""
    setup = visible.game.setup
    facts = measuring.stored_facts(setup) if setup.deal else None
    return facts.par if facts and measuring.is_open_to(setup, visible.viewer) else None


def _beat_url(request: HttpRequest, win: VisibleGame) -> str | None:
    """Its player is not offered a link that their friends could not open."""
    if win.game.mode.listed and (not win.is_own or is_public(win.game)):
        return request.build_absolute_uri(reverse("beat", args=[win.game.id]))
    return None


def _rival(visible: VisibleGame, rival: Rival) -> dict[str, Any]:
    """The progress chart compares with the same win as the splits, and calls it the same."""
    is_own_best = visible.is_own and rival.result.player == visible.viewer and not rival.is_shared
    label = _("Your best") if is_own_best else rival.result.player.display_name
    return {"label": label, "marks": rival.progress}


def _leaderboard_url(game: Game, order: Order) -> str | None:
    spec = specs.of_game(game, order)
    return page_url(spec) if spec else None
