"""Looking back: an ended game beside the solver's view of it, and a daily's par line."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from games import notation, solver
from games.coach import jobs
from games.coach.models import Analysis
from games.daily.models import Daily
from games.daily.pars import par_line_of
from games.dealer.pools import STUDY
from games.log import GameState
from games.log.standing import StandingMove, standing_line, standing_moves
from games.players.models import Player
from games.refusal import Refusal
from games.rules import Line
from games.store.models import Game
from games.store.reading import replay
from games.visibility import access, sealed, sealing_daily


class Review(NamedTuple):
    state: GameState
    moves: list[StandingMove]
    loss: solver.Loss
    solver_line: Line | None


def review_game(game: Game, viewer: Player | None, before_waiting: Callable[[], None]) -> Review:
    """A game's first review waits for the solver. Raises `Refusal`."""
    events, state = replay(game)
    access(game, viewer, ended=state.ended).require_log()
    if not state.ended:
        raise Refusal("not_ended", "A game can be reviewed once it has ended")
    line = par_line_of(game.deal)
    if (analysis := Analysis.objects.filter(game=game).first()) is None:
        search = partial(jobs.analyse, state.position.boards(), with_line=line is None)
        analysis = _keep(game, *STUDY.run(search, before_waiting))
    if line is None and analysis.line:
        line = notation.read_line(analysis.line)
    verdict = solver.Verdict(analysis.verdict)
    loss = solver.Loss(verdict, analysis.last_winnable, analysis.first_lost)
    return Review(state, standing_moves(state, events), loss, line)


def game_in_notation(game: Game, viewer: Player | None) -> str:
    """Its standing moves, for whoever may have its log. Raises `Refusal`."""
    events, state = replay(game)
    access(game, viewer, ended=state.ended).require_log()
    return notation.write_solution(standing_line(state, events), game.deal, state.status)


def daily_with_par(day: date, viewer: Player | None) -> tuple[Daily, Line]:
    """Raises `Refusal`."""
    if (daily := Daily.objects.filter(date=day).first()) is None:
        raise Refusal("not_found", f"There was no daily on {day}")
    if sealing_daily(daily.deal, viewer) is not None:
        raise sealed()
    if daily.par is None:
        raise Refusal("unavailable", "This day's par is being worked out — try again in a moment")
    return daily, notation.read_line(daily.par_line)


def _keep(game: Game, loss: solver.Loss, line: Line | None) -> Analysis:
    findings = {
        "verdict": loss.verdict.value,
        "last_winnable": loss.last_winnable,
        "first_lost": loss.first_lost,
        "line": notation.write_solution(line, game.deal) if line else "",
    }
    return Analysis.objects.get_or_create(game=game, defaults=findings)[0]
