"""Reviewing a game: its log, its moves in notation, and the solver's analysis of it."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import NamedTuple, TypeVar

from games import notation, solver
from games.access import VisibleGame
from games.analysis import solver_jobs
from games.analysis.models import Analysis
from games.analysis.review_jobs import MoveCost, measure_moves
from games.daily.pars import par_line_of
from games.infra.fair_queue import Requester
from games.infra.solver_pools import BACKGROUND
from games.log import GameState
from games.log.history import KeptMove, kept_line
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Board, Line, Move, Setup
from games.seals import require_not_playing, require_unsealed, sealed_until
from games.store.models import Game
from games.store.reading import replay
from games.store.summaries import VerifiedLog, verified_log

T = TypeVar("T")


class Reviewer(NamedTuple):
    """Who asks for a review. The solver's work counts against their share of it."""

    player: Player | None
    address: str

    def wait_for(self, job: Callable[[], T]) -> T:
        requester = Requester(self.address, self.player.id if self.player else None)
        return BACKGROUND.run(job, requester)


class Review(NamedTuple):
    state: GameState
    moves: list[KeptMove]
    boards: list[Board]
    """The start, and the board after each of `moves`."""
    loss: solver.Loss
    solver_line: Line | None
    saving_line: Line | None
    """For a game that was not won, a win from the last board that is known to be winnable."""
    costs: list[MoveCost | None]
    """One for each of `moves`. Only a win's moves are measured."""
    sealed_until: datetime | None = None
    """Set if the deal is sealed to the viewer, whose own attempt this is. It then has no lines."""

    @property
    def saving_move(self) -> Move | None:
        """A move that would have kept the game winnable, in place of the losing move."""
        return self.saving_line.moves[0] if self.saving_line and self.loss.losing_move else None


def review_game(visible: VisibleGame, reviewer: Reviewer, *, with_costs: bool = True) -> Review:
    """A game's first review waits for the solver. Raises `Refusal`."""
    game, (ended, until) = visible.game, _log_for_the_solver(visible)
    state, moves, boards = ended.state, ended.kept_moves(), ended.kept_boards()
    analysis = _analysis(game, ended, reviewer)
    if until:
        return Review(state, moves, boards, analysis.loss, None, None, [None] * len(moves), until)
    line = par_line_of(game.setup) or _solver_line(analysis, reviewer)
    saving_line, costs = None, []
    if not state.board.won:
        saving_line = _saving_line(analysis, boards, reviewer) if analysis.last_winnable else line
    elif with_costs:
        costs = _costs(analysis, boards, [kept.move for kept in moves], reviewer)
    unmeasured = [None] * (len(moves) - len(costs))
    return Review(state, moves, boards, analysis.loss, line, saving_line, [*unmeasured, *costs])


def win_awaits_solver(visible: VisibleGame) -> bool:
    """Whether the review of a won game would have to wait. Raises `Refusal` as that would."""
    _log_for_the_solver(visible)
    return not Analysis.objects.filter(game=visible.game, costs__isnull=False).exists()


def loss_of(visible: VisibleGame, reviewer: Reviewer) -> solver.Loss:
    """Only where the game was lost, which is the quick part of a review. Raises `Refusal`."""
    ended, _ = _log_for_the_solver(visible)
    return _analysis(visible.game, ended, reviewer).loss


def solution_opens_at(visible: VisibleGame, state: GameState) -> datetime | None:
    """For the player of a ranked game that has ended, if its deal is still sealed to them."""
    may_be_sealed = visible.is_own and visible.game.mode.ranked and not state.board.won
    return sealed_until(visible.game.setup, visible.viewer) if may_be_sealed else None


def visible_log(visible: VisibleGame) -> VerifiedLog:
    """Raises `Refusal` if the viewer may not see the log."""
    found = verified_log(visible.game)
    visible.access(ended=found.state.ended).require_log()
    return found


def ended_log(visible: VisibleGame) -> VerifiedLog:
    """Like `visible_log`, but also refuses a game that is still running."""
    found = verified_log(visible.game)
    require_ended(visible, ended=found.state.ended)
    return found


def require_ended(visible: VisibleGame, *, ended: bool) -> None:
    """Raises `Refusal` if the game is running, or the viewer may not see its log."""
    visible.access(ended=ended).require_log()
    if not ended:
        raise Refusal("not_ended", gettext_noop("A game can be reviewed once it has ended"))


def game_in_notation(visible: VisibleGame) -> str:
    """The game's kept moves. Raises `Refusal` if the viewer may not see the log."""
    events, state = replay(visible.game)
    visible.access(ended=state.ended).require_log()
    return notation.write_solution(kept_line(state, events), visible.game.deal, state.status)


def _log_for_the_solver(visible: VisibleGame) -> tuple[VerifiedLog, datetime | None]:
    """Also until when the solver may say only where the game was lost, and show no line."""
    ended = ended_log(visible)
    start, *later = ended.kept_boards()
    until = solution_opens_at(visible, ended.state)
    (require_not_playing if until else require_unsealed)(start, visible.viewer, later)
    return ended, until


def _analysis(game: Game, ended: VerifiedLog, reviewer: Reviewer) -> Analysis:
    if (analysis := Analysis.objects.filter(game=game).first()) is not None:
        return analysis
    search = partial(solver.find_loss, ended.kept_boards(), budget=solver_jobs.REVIEW_BUDGET)
    findings = asdict(reviewer.wait_for(search))
    return Analysis.objects.get_or_create(game=game, defaults=findings)[0]


def _solver_line(analysis: Analysis, reviewer: Reviewer) -> Line | None:
    if analysis.line:
        return notation.read_line(analysis.line)
    if analysis.last_winnable is None:
        return None
    setup = analysis.game.setup
    if line := reviewer.wait_for(partial(solver_jobs.find_review_line, setup)):
        analysis.line = notation.write_solution(line, setup.deal)
        analysis.save(update_fields=["line"])
    return line


def _saving_line(analysis: Analysis, boards: list[Board], reviewer: Reviewer) -> Line | None:
    if analysis.saving_line:
        return notation.read_line(analysis.saving_line)
    setup = Setup.from_position(boards[analysis.last_winnable or 0])
    if line := reviewer.wait_for(partial(solver_jobs.find_review_line, setup)):
        analysis.saving_line = notation.write_solution(line)
        analysis.save(update_fields=["saving_line"])
    return line


def _costs(
    analysis: Analysis, boards: list[Board], moves: list[Move], reviewer: Reviewer
) -> list[MoveCost]:
    if analysis.costs is None:
        costs = reviewer.wait_for(partial(measure_moves, boards, moves))
        analysis.costs = [
            [before, after, better and [better.card, better.to]] for before, after, better in costs
        ]
        analysis.save(update_fields=["costs"])
    variant = boards[0].variant
    return [
        MoveCost(before, after, Move(better[0], better[1], variant) if better else None)
        for before, after, better in analysis.costs
    ]
