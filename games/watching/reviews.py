"""Reviewing a game: its log, its moves in notation, and the solver's analysis of it."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from games import notation, solver
from games.analysis import solver_jobs
from games.analysis.models import Analysis
from games.daily.pars import par_line_of
from games.infra.solver_pools import BACKGROUND
from games.log import GameState
from games.log.history import KeptMove, kept_line, kept_moves
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Line
from games.store.models import Game
from games.store.reading import History, replay
from games.visibility import access


class Review(NamedTuple):
    state: GameState
    moves: list[KeptMove]
    loss: solver.Loss
    solver_line: Line | None


def review_game(game: Game, viewer: Player | None, before_waiting: Callable[[], None]) -> Review:
    """A game's first review waits for the solver. Raises `Refusal`."""
    events, state = ended_history(game, viewer)
    analysis = _analysis(game, state, before_waiting)
    line = par_line_of(game.setup) or _solver_line(analysis, before_waiting)
    return Review(state, kept_moves(state, events), analysis.loss, line)


def loss_of(game: Game, viewer: Player | None, before_waiting: Callable[[], None]) -> solver.Loss:
    """Only where the game was lost, which is the quick part of a review. Raises `Refusal`."""
    return _analysis(game, ended_history(game, viewer).state, before_waiting).loss


def visible_history(game: Game, viewer: Player | None) -> History:
    """Raises `Refusal` if the viewer may not see the log."""
    history = replay(game)
    access(game, viewer, ended=history.state.ended).require_log()
    return history


def ended_history(game: Game, viewer: Player | None) -> History:
    """Like `visible_history`, but also refuses a game that is still running."""
    history = visible_history(game, viewer)
    if not history.state.ended:
        raise Refusal("not_ended", gettext_noop("A game can be reviewed once it has ended"))
    return history


def game_in_notation(game: Game, viewer: Player | None) -> str:
    """The game's kept moves. Raises `Refusal` if the viewer may not see the log."""
    events, state = visible_history(game, viewer)
    return notation.write_solution(kept_line(state, events), game.deal, state.status)


def _analysis(game: Game, state: GameState, before_waiting: Callable[[], None]) -> Analysis:
    if (analysis := Analysis.objects.filter(game=game).first()) is not None:
        return analysis
    search = partial(solver.find_loss, state.position.boards(), budget=solver_jobs.REVIEW_BUDGET)
    findings = asdict(BACKGROUND.run(search, before_waiting))
    return Analysis.objects.get_or_create(game=game, defaults=findings)[0]


def _solver_line(analysis: Analysis, before_waiting: Callable[[], None]) -> Line | None:
    if analysis.line:
        return notation.read_line(analysis.line)
    if analysis.last_winnable is None:
        return None
    setup = analysis.game.setup
    if line := BACKGROUND.run(partial(solver_jobs.find_review_line, setup), before_waiting):
        analysis.line = notation.write_solution(line, setup.deal)
        analysis.save(update_fields=["line"])
    return line
