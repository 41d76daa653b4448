"""Checking each ranked win for cheating. A flag only opens a case: a moderator decides."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.cache import cache

from games import rules, solver
from games.daily.pars import par_line_of
from games.infra.plain_sql import players_of_same_browser
from games.infra.solver_pools import BACKGROUND
from games.jobs.handlers import Work
from games.log import BadEvent
from games.modes import Scope
from games.play.ranked_deals import PROOF_BUDGET
from games.store.models import Game
from games.store.summaries import VerifiedLog, verified_log
from leaderboards.moderation.auditing import Damage
from leaderboards.moderation.cases import add_cheat_flags
from leaderboards.moderation.models import CheatFlag
from leaderboards.scoring.cheat_detection import FAST_WIN_MS, even_timing, similarity

_Params = dict[str, Any]

_SEEN_WITHIN = timedelta(hours=1)
_LINES_CACHED_FOR_S = 60 * 60


def check_win(work: Work) -> tuple[Game, dict[CheatFlag.Kind, _Params]]:
    """The game and its flags, for `store_flags`. It may wait for the solver."""
    game = Game.objects.get(id=work.key)
    try:
        return game, _find_flags(game, verified_log(game), _lines_to_compare(game.setup))
    except BadEvent as error:
        return game, {CheatFlag.Kind.DAMAGE: Damage("log", str(error))._asdict()}


def store_flags(checked: tuple[Game, dict[CheatFlag.Kind, _Params]]) -> None:
    game, flags = checked
    if flags:
        add_cheat_flags(game, flags)


def _lines_to_compare(setup: rules.Setup) -> list[rules.Line]:
    """The line that `freecell-arena solve` prints, and a daily's par line.

    They are cached, so that all the wins of a daily share one search.
    """
    key = f"solver-lines:{setup.key}"
    solved, par = cached = cache.get(key, (None, None))
    if solved is None:
        solved = BACKGROUND.run(partial(solver.solve, setup.board, budget=PROOF_BUDGET)).line
    par = par or par_line_of(setup)
    if (solved, par) != cached:
        cache.set(key, (solved, par), _LINES_CACHED_FOR_S)
    return [line for line in (solved, par) if line]


def _find_flags(
    game: Game, verified: VerifiedLog, solvers_lines: Sequence[rules.Line]
) -> dict[CheatFlag.Kind, _Params]:
    """The parameters are stored with the flags, so their names must not change."""
    events, state = verified.history
    played = [kept.move for kept in verified.kept_moves()]
    timing = even_timing(events)
    found = {
        CheatFlag.Kind.EVEN_TIMING: timing._asdict() if timing else None,
        CheatFlag.Kind.SOLVERS_LINE: _matching_line(played, solvers_lines),
        CheatFlag.Kind.SEEN_BEFORE: _seen_before(game, state.at_ms),
    }
    return {kind: params for kind, params in found.items() if params}


def _matching_line(played: Sequence[rules.Move], lines: Sequence[rules.Line]) -> _Params | None:
    shares = [share for line in lines if (share := similarity(played, line.moves))]
    return {"percent": round(100 * max(shares))} if shares else None


def _seen_before(game: Game, time_ms: int) -> _Params | None:
    """Finds a fast win that came soon after another player saw the deal in the same browser."""
    if Scope.DAILY not in game.mode.leaderboards or time_ms >= FAST_WIN_MS:
        return None
    if not (others := players_of_same_browser(game.player_id)):
        return None
    began_at, on_deal = game.started_at, Game.objects.filter(player__in=others, deal=game.deal)
    recent = on_deal.filter(started_at__range=(began_at - _SEEN_WITHIN, began_at))
    if earlier := recent.order_by("started_at").last():
        minutes = round((began_at - earlier.started_at) / timedelta(minutes=1))
        return {"seconds": time_ms // 1000, "minutes": minutes, "other_game": earlier.id}
    return None
