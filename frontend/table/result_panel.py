"""The result panel, which the game page fetches when its game has ended."""

from contextlib import suppress
from threading import Semaphore
from typing import TYPE_CHECKING, Any, TypedDict, cast

from django.conf import settings
from django.db.models import Exists, Func, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.handler import reviewer
from frontend.leaderboards.choices import page_url
from frontend.table.presenting import presentation_of
from frontend.table.share_text import share_text
from games.access import VisibleGame, find_game
from games.daily.attempts import day_of
from games.daily.models import Daily
from games.infra.plain_sql import is_being_ranked
from games.infra.pubsub import Topic, hub
from games.infra.request_slots import release_request_slot
from games.jobs.queue import waiting
from games.log import BadEvent, Status
from games.log.fields import is_id
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game
from games.store.summaries import summary_of, verified_log
from games.watching import reviews
from leaderboards.boards import specs
from leaderboards.boards.result_ranks import fastest_other_win, rank_of_result
from leaderboards.boards.streaks_at_stake import streak_reached
from leaderboards.moderation.effects import held_among, moderators_rulings, ruling_against
from leaderboards.moderation.models import Ruling
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

    class _Facts(TypedDict):
        awaits_ranking: bool
        has_rulings: bool
        site_rulings: int
        streak: int | None

    _PanelGame = WithAnnotations[Game, _Facts]
else:
    _PanelGame = Game

# The page asks for the panel as soon as the game ends. If the result takes longer than this, or too
# many requests are waiting, the panel says so, and the page fetches it again later.
_RESULT_TIMEOUT_S = 1
_waiting_requests = Semaphore(12)


@require_safe
def panel(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = signed_in_player(request)
    visible = _game_once_ranked(game_id, viewer)
    game, presentation = cast(_PanelGame, visible.game), presentation_of(visible)
    result: Result | None = getattr(game, "result", None)
    summary = summary_of(game.id, result.hash) if result else verified_log(game).summary
    state, is_final = summary.state, _is_final(game)
    ranking = rank_of_result(result, viewer) if result and is_final else None
    own_ranking = ranking if ranking and ranking.row.result == result else None
    daily = game.attempt.daily if day_of(game) else _daily_on(game.deal)
    par = daily.par if daily and daily.setup == game.setup else None
    title = presentation.shared_title(visible)
    invitation = request.build_absolute_uri(presentation.invitation(visible))
    context = {
        "game": game,
        "state": state,
        "is_player": game.player == viewer,
        "par": par,
        "slowest_move_ms": summary.slowest_move_ms,
        "undone": summary.undone,
        "result": result,
        "ranking": ranking,
        "leaderboard_url": _leaderboard_url(game, won=state.status is Status.WON),
        "held": game.has_rulings and held_among([game.id]),
        "ruling": ruling_against(game) if game.has_rulings else None,
        "is_final": is_final,
        "unranked_guest": not (settings.FREECELL_RANK_GUESTS or game.player.is_account),
        "rival": _rival(fastest_other_win(result, viewer, ranking)) if result else None,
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
    return render(request, "table/verdict.html", {"game": visible.game, "loss": loss})


def _game_once_ranked(game_id: str, viewer: Player | None) -> VisibleGame:
    """Raises `Refusal` unless the game has ended and the viewer may see it."""
    with hub.expect(Topic.RANKED, game_id) as ranked:
        if (
            is_id(game_id)
            and is_being_ranked(game_id)
            and _waiting_requests.acquire(blocking=False)
        ):
            try:
                release_request_slot()
                ranked.wait(_RESULT_TIMEOUT_S)
            finally:
                _waiting_requests.release()
    visible = _find_with_facts(game_id, viewer)
    reviews.require_ended(visible, ended=visible.game.snapshot.ended)
    return visible


def _find_with_facts(game_id: str, viewer: Player | None) -> VisibleGame:
    """All in one query, so that its facts agree with each other."""
    player = OuterRef("player_id")
    rulings = Ruling.objects.filter(Q(player_id=player) | Q(daily_id=OuterRef("attempt__daily_id")))
    return find_game(
        game_id,
        viewer,
        *("snapshot", "result", "attempt__daily"),
        awaits_ranking=Exists(waiting(RANK_PLAYER).filter(key=player)),
        has_rulings=Exists(rulings),
        site_rulings=Subquery(moderators_rulings().values(count=Func("id", function="COUNT"))),
        streak=streak_reached(),
    )


def _daily_on(deal: int | None) -> Daily | None:
    return Daily.objects.filter(deal=deal).first() if deal else None


def _is_final(game: _PanelGame) -> bool:
    """Once it is, the page stops fetching the panel. So the rank must be read after the game."""
    return hasattr(game, "result") and not game.awaits_ranking


def _rival(ranked_win: tuple[int, Result] | None) -> dict[str, Any] | None:
    """The other win that the progress chart compares this game with."""
    if ranked_win is not None:
        rank, result = ranked_win
        with suppress(BadEvent):
            label = _("%(name)s, the winner") if rank == 1 else _("%(name)s, second")
            return {
                "label": label % {"name": result.player.display_name},
                "marks": summary_of(result.game_id, result.hash).progress,
            }
    return None


def _leaderboard_url(game: Game, *, won: bool) -> str | None:
    spec = specs.of_game(game, Order.TIME if won else Order.SCORE)
    return page_url(spec) if spec else None
