"""Checking each ranked win for cheating. A flag only opens a case: a moderator decides."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction

from games import rules, solver
from games.daily.pars import par_line_of
from games.infra.db_threads import in_thread
from games.infra.solver_pools import BACKGROUND
from games.log import BadEvent, Event
from games.log.history import kept_moves
from games.play.ranked_deals import PROOF_BUDGET
from games.players.models import PlayerBrowser
from games.store.models import Game
from games.store.reading import History, replay
from leaderboards.moderation.auditing import Damage
from leaderboards.moderation.cases import add_cheat_flags
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import CheatFlag
from leaderboards.results.models import PendingCheatCheck
from leaderboards.scoring.cheat_detection import FAST_WIN_MS, even_timing, similarity

_Params = dict[str, Any]

_SEEN_WITHIN = timedelta(hours=1)


async def check_pending_wins() -> None:
    """Safe to run in several processes at once. Wins on the same deal share one solver run."""
    waiting = PendingCheatCheck.objects.select_related("game")
    while (first := await in_thread(waiting.first)) is not None:
        setup = first.game.setup
        # The line that `freecell-arena solve` prints.
        answer = await BACKGROUND.run_async(partial(solver.solve, setup.board, budget=PROOF_BUDGET))
        for one in await in_thread(
            list[PendingCheatCheck], waiting.filter(game__deal=setup.deal_number)[:100]
        ):
            await in_thread(check_for_cheating, one.game, answer.line)


def check_for_cheating(game: Game, solvers_line: rules.Line | None) -> None:
    try:
        flags = _find_flags(game, replay(game), solvers_line)
    except BadEvent as error:
        flags = {CheatFlag.Kind.DAMAGE: Damage("log", str(error))._asdict()}
    with transaction.atomic():
        if PendingCheatCheck.objects.filter(game=game).delete()[0] and flags:
            add_cheat_flags(game, flags)


def _find_flags(
    game: Game, history: History, solvers_line: rules.Line | None
) -> dict[CheatFlag.Kind, _Params]:
    """The parameters are stored with the flags, so their names must not change."""
    events, state = history
    played = [kept.move for kept in kept_moves(state, events)]
    timing = even_timing(events)
    found = {
        CheatFlag.Kind.PACE: _pace(events) if held_among([game.id]) else None,
        CheatFlag.Kind.EVEN_TIMING: timing._asdict() if timing else None,
        CheatFlag.Kind.SOLVERS_LINE: _matching_line(
            played, [solvers_line, par_line_of(game.setup)]
        ),
        CheatFlag.Kind.SEEN_BEFORE: _seen_before(game, state.at_ms),
    }
    return {kind: params for kind, params in found.items() if params}


def _pace(events: Sequence[Event]) -> _Params:
    moves = sum(event["type"] == "moved" for event in events)
    return {"moves": moves, "seconds": events[-1]["at_ms"] / 1000}


def _matching_line(
    played: Sequence[rules.Move], lines: Sequence[rules.Line | None]
) -> _Params | None:
    shares = [share for line in lines if line and (share := similarity(played, line.moves))]
    return {"percent": round(100 * max(shares))} if shares else None


def _seen_before(game: Game, time_ms: int) -> _Params | None:
    """Finds a fast win that came soon after another player saw the deal in the same browser."""
    if not game.mode.one_attempt_per_day or time_ms >= FAST_WIN_MS:
        return None
    browsers = PlayerBrowser.objects.filter(player_id=game.player_id).values("browser")
    others = PlayerBrowser.objects.filter(browser__in=browsers).exclude(player_id=game.player_id)
    earlier_games = Game.objects.filter(
        player__in=others.values("player_id"),
        deal=game.deal,
        started_at__range=(game.started_at - _SEEN_WITHIN, game.started_at),
    )
    if (earlier := earlier_games.order_by("started_at").last()) is None:
        return None
    minutes = round((game.started_at - earlier.started_at) / timedelta(minutes=1))
    return {"seconds": time_ms // 1000, "minutes": minutes, "other_game": earlier.id}
