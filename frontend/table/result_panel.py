"""The result panel, which the game page fetches when its game has ended."""

from contextlib import suppress
from datetime import timedelta
from threading import Semaphore
from typing import TYPE_CHECKING, Any, TypedDict

from django.conf import settings
from django.db.models import Exists, Func, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.handler import reviewer
from frontend.leaderboards.choices import page_url
from frontend.table import initial_state
from frontend.table.share_text import share_text
from frontend.templatetags.formatting import variant_query
from frontend.tournaments.schemas import deal_title
from games.access import VisibleGame, find_game, seen_by
from games.daily.attempts import day_of
from games.daily.models import Daily
from games.infra.pubsub import Topic, hub
from games.infra.request_slots import release_request_slot
from games.jobs.queue import waiting
from games.log import BadEvent, Status
from games.log.fields import is_id
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game
from games.store.reading import no_such_game
from games.store.summaries import summary_of, verified_log
from games.tournaments.models import Tournament, TournamentGame, TournamentPhase
from games.watching import reviews
from leaderboards.boards import specs
from leaderboards.boards.race_standings import place_of
from leaderboards.boards.result_ranks import fastest_other_win, rank_of_result
from leaderboards.boards.streaks_at_stake import streak_reached
from leaderboards.moderation.effects import held_among, moderators_rulings, ruling_against
from leaderboards.moderation.models import Ruling
from leaderboards.ratings.rating import rating_changes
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
    game = _game_once_ranked(game_id, viewer)
    result: Result | None = getattr(game, "result", None)
    summary = summary_of(game.id, result.hash) if result else verified_log(game).summary
    state, is_final = summary.state, _is_final(game)
    ranking = rank_of_result(result, viewer) if result and is_final else None
    own_ranking = ranking if ranking and ranking.row.result == result else None
    daily = game.attempt.daily if day_of(game) else _daily_on(game.deal)
    par = daily.par if daily and daily.setup == game.setup else None
    title, path = initial_state.title_of(game), _invitation_path(game, daily)
    visible = seen_by(viewer, game)
    played = game.tournament_game if isinstance(visible.competition, Tournament) else None
    if played:
        tournament = played.entrant.tournament
        title = f"{tournament.title} · {deal_title(tournament, played.number)}"
        path = reverse("tournament", args=[tournament.id])
    invitation = request.build_absolute_uri(path)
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
        **_race_context(game, viewer),
        **_next_daily(game),
        "held": game.has_rulings and held_among([game.id]),
        "ruling": ruling_against(game) if game.has_rulings else None,
        "is_final": is_final,
        "unranked_guest": not (settings.FREECELL_RANK_GUESTS or game.player.is_account),
        "rival": _rival(fastest_other_win(result, viewer)) if result else None,
        "share": share_text(title, state, summary.progress, par, own_ranking, invitation),
    }
    return render(request, "table/result_panel.html", context | _next_deal(played))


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


def _game_once_ranked(game_id: str, viewer: Player | None) -> _PanelGame:
    """Raises `Refusal` unless the game has ended and the viewer may see it."""
    with hub.expect(Topic.RANKED, game_id) as ranked:
        if not (found := is_id(game_id) and _game(game_id)):
            raise no_such_game()
        [game] = found
        reviews.require_ended(seen_by(viewer, game), ended=game.snapshot.ended)
        if _is_final(game) or not _waiting_requests.acquire(blocking=False):
            return game
        try:
            release_request_slot()
            ranked.wait(_RESULT_TIMEOUT_S)
        finally:
            _waiting_requests.release()
    return _game(game_id)[0]


def _game(game_id: str) -> QuerySet[_PanelGame]:
    """All in one query, so that its facts agree with each other."""
    player = OuterRef("player_id")
    rulings = Ruling.objects.filter(Q(player_id=player) | Q(daily_id=OuterRef("attempt__daily_id")))
    return (
        Game.objects.filter(id=game_id)
        .select_related("player", "snapshot", "result", "attempt__daily", "racer__race")
        .annotate(
            awaits_ranking=Exists(waiting(RANK_PLAYER).filter(key=player)),
            has_rulings=Exists(rulings),
            site_rulings=Subquery(moderators_rulings().values(count=Func("id", function="COUNT"))),
            streak=streak_reached(),
        )
    )


def _daily_on(deal: int | None) -> Daily | None:
    return Daily.objects.filter(deal=deal).first() if deal else None


def _is_final(game: _PanelGame) -> bool:
    """Once it is, the page stops fetching the panel. So the rank must be read after the game."""
    return hasattr(game, "result") and not game.awaits_ranking


def _race_context(game: Game, viewer: Player | None) -> dict[str, Any]:
    if (race := initial_state.race_of(VisibleGame(game, viewer))) is None:
        return {}
    changes = rating_changes(race.id, game.player_id) if game.racer.rated else {}
    return {"race": race, "place": place_of(race, game), "rating": changes.get(game.player_id)}


def _next_daily(game: Game) -> dict[str, Any]:
    """After a daily: how long until the next one, or that there is a newer one already."""
    if not day_of(game):
        return {}
    left_ms = (game.attempt.daily.closes_at - timezone.now()) // timedelta(milliseconds=1)
    return {"next_daily_in_ms": left_ms} if left_ms > 0 else {"has_newer_daily": True}


def _next_deal(played: TournamentGame | None) -> dict[str, Any]:
    if played is None:
        return {}
    tournament = played.entrant.tournament
    is_open = tournament.phase is TournamentPhase.RUNNING and not played.entrant.removed
    # An old game's replay must not have a button that starts a clock by surprise.
    is_latest = is_open and not played.entrant.games.filter(number__gt=played.number).exists()
    return {
        "tournament": tournament,
        "has_next_deal": is_latest and played.number < tournament.last_number,
    }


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


def _invitation_path(game: Game, daily: Daily | None) -> str:
    """Where a friend can play such a game. It names the deal only if a player can choose one."""
    if daily and daily.deadline > timezone.now():
        return reverse("daily")
    if game.position:
        # A link that held the position would show its cards to those from whom they are sealed.
        return reverse("game", args=[game.id])
    page = reverse(game.mode.start_page, args=[] if game.mode.ranked else [game.deal])
    return page + variant_query(game.variant)
