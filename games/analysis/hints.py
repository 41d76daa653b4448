"""Advice in a running game. Recording that it was given is the caller's job."""

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from games import notation, solver
from games.analysis import solver_jobs
from games.analysis.models import HintLine
from games.infra.db_threads import in_thread
from games.infra.solver_pools import HINTS
from games.log import GameState
from games.refusal import Refusal, gettext_noop
from games.rules import Line, Move
from games.solver import Verdict
from games.store.models import Game

# For each game in memory: the event that led to a lost position, and the proof's findings.
_proved_lost: WeakKeyDictionary[Game, tuple[int, solver.Loss]] = WeakKeyDictionary()


class Outlook(NamedTuple):
    verdict: Verdict
    undo: int | None = None
    """In a lost position: how many moves back the last one lies that is known to be winnable."""


class Advice(NamedTuple):
    outlook: Outlook
    move: Move | None = None
    needs_autoplay_off: bool = False


async def advise(game: Game, state: GameState) -> Advice:
    """Raises `Refusal` if there is no advice to give."""
    if not game.mode.hints:
        raise Refusal("no_hints", gettext_noop("There are no hints in this kind of game"))
    if known := _still_lost(game, state):
        return Advice(known)
    if (line := await in_thread(_rest_of_plan, game, state)) is None:
        search = partial(solver_jobs.find_plan, state.position.boards(), autoplay=state.autoplay)
        loss, line = await HINTS.run_async(search)
        if loss.verdict is Verdict.UNWINNABLE:
            return Advice(_outlook(game, state, loss))
        if line is None:
            raise Refusal("no_advice", "Unknown: the solver could not settle this position")
        await in_thread(_keep_plan, game, line)
    return Advice(Outlook(Verdict.WINNABLE), line.moves[0], state.autoplay and not line.autoplay)


async def check_winnable(game: Game, state: GameState) -> Outlook:
    """The light. It adds no event, so it is only for a game that has had its hint."""
    require_winnable_check(game)
    if not state.hinted:
        raise Refusal("no_hints", "The light counts as a hint — send the command light first")
    if known := _still_lost(game, state):
        return known
    search = partial(solver.find_loss, state.position.boards(), budget=solver_jobs.LIVE_BUDGET)
    return _outlook(game, state, await HINTS.run_async(search))


def require_winnable_check(game: Game) -> None:
    if not game.mode.winnable_check:
        raise Refusal("no_hints", "Only a practice game has the light")


def _still_lost(game: Game, state: GameState) -> Outlook | None:
    """Proofs are the costly searches, and one holds for as long as the losing move stands."""
    if (proof := _proved_lost.get(game)) is None:
        return None
    seq, loss = proof
    stands = any(position.seq == seq for position in state.position.history())
    return _outlook(game, state, loss) if stands else None


def _keep_plan(game: Game, line: Line) -> None:
    HintLine.objects.update_or_create(game=game, defaults={"line": notation.write_solution(line)})


def _rest_of_plan(game: Game, state: GameState) -> Line | None:
    if (plan := HintLine.objects.filter(game=game).first()) is None:
        return None
    line = notation.read_line(plan.line)
    return line.resumed_at(state.board) if line.autoplay == state.autoplay else None


def _outlook(game: Game, state: GameState, loss: solver.Loss) -> Outlook:
    if loss.first_lost is None:
        return Outlook(loss.verdict)
    _proved_lost[game] = state.position.history()[loss.first_lost].seq, loss
    undo = None if loss.last_winnable is None else state.moves - loss.last_winnable
    return Outlook(loss.verdict, undo)
