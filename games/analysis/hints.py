"""Hints and the winnable check in a running game. The caller records that a hint was given."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from games import notation, solver
from games.analysis import solver_jobs
from games.analysis.models import HintLine
from games.infra.db_threads import in_thread
from games.infra.fair_queue import Requester
from games.infra.solver_pools import HINTS
from games.log import GameState
from games.refusal import Refusal, gettext_noop
from games.rules import Line, Move
from games.seals import require_unsealed
from games.solver import Verdict
from games.store.models import Game

# For each game in memory: the `seq` of the move that lost it, and what the solver proved.
_proved_lost: WeakKeyDictionary[Game, tuple[int, solver.Loss]] = WeakKeyDictionary()


class Winnability(NamedTuple):
    """Whether a position can still be won. On the wire this is called `outlook`."""

    verdict: Verdict
    undo: int | None = None
    """In a lost position, how many moves to undo to reach one that is known to be winnable."""


class Advice(NamedTuple):
    winnability: Winnability
    move: Move | None = None
    needs_autoplay_off: bool = False


async def advise(game: Game, state: GameState, address: str = "") -> Advice:
    """Raises `Refusal` if there is no advice to give. `address` is where the player asks from."""
    if not game.mode.hints:
        raise Refusal("no_hints", gettext_noop("There are no hints in this kind of game"))
    await _require_unsealed(game, state)
    if known := _still_lost(game, state):
        return Advice(known)
    if (line := await in_thread(_rest_of_hint_line, game, state)) is None:
        search = partial(
            solver_jobs.find_hint_line, state.position.boards(), autoplay=state.autoplay
        )
        loss, line = await HINTS.run_async(search, Requester(address, game.player_id))
        if loss.verdict is Verdict.UNWINNABLE:
            return Advice(_winnability(game, state, loss))
        if line is None:
            raise Refusal(
                "no_advice",
                gettext_noop("Unknown: the solver could not tell if this position can be won"),
            )
        await in_thread(_save_hint_line, game, line)
    elif _might_finish_sooner(line):
        # Only a shorter line replaces the stored one, so hints still cannot go in circles.
        with suppress(Refusal):
            search_on = partial(solver_jobs.finish_soonest, line)
            line = await HINTS.run_async(search_on, Requester(address, game.player_id))
            await in_thread(_save_hint_line, game, line)
    return Advice(
        Winnability(Verdict.WINNABLE), line.moves[0], state.autoplay and not line.autoplay
    )


async def check_winnable(game: Game, state: GameState, address: str = "") -> Winnability:
    """This records no event, so it is allowed only in a game that is already marked as hinted."""
    require_winnable_check(game)
    if not state.hinted:
        # The command that turns it on is called `light`.
        raise Refusal(
            "no_hints", gettext_noop("The winnable check counts as a hint — turn it on first")
        )
    await _require_unsealed(game, state)
    if known := _still_lost(game, state):
        return known
    search = partial(solver.find_loss, state.position.boards(), budget=solver_jobs.LIVE_BUDGET)
    loss = await HINTS.run_async(search, Requester(address, game.player_id))
    return _winnability(game, state, loss)


def require_winnable_check(game: Game) -> None:
    if not game.mode.winnable_check:
        raise Refusal("no_hints", gettext_noop("There is no winnable check in this kind of game"))


async def _require_unsealed(game: Game, state: GameState) -> None:
    """A ranked game may have reached this position since the practice game began.

    A ranked game's own hints are exempt, since they cost it its rank.
    """
    if not game.mode.ranked:
        await in_thread(lambda: require_unsealed(state.layout, game.player, [state.board]))


def _still_lost(game: Game, state: GameState) -> Winnability | None:
    """Proving a loss is the slowest search, so a proof is reused until its move is undone."""
    if (proof := _proved_lost.get(game)) is None:
        return None
    seq, loss = proof
    is_kept = any(position.seq == seq for position in state.position.history())
    return _winnability(game, state, loss) if is_kept else None


def _might_finish_sooner(line: Line) -> bool:
    is_near_the_end = line.autoplay and len(line.moves) <= solver_jobs.NEAR_THE_END_MOVES
    return is_near_the_end and solver.fewest_moves_bound(line.start) < len(line.moves)


def _save_hint_line(game: Game, line: Line) -> None:
    HintLine.objects.update_or_create(game=game, defaults={"line": notation.write_solution(line)})


def _rest_of_hint_line(game: Game, state: GameState) -> Line | None:
    if (stored := HintLine.objects.filter(game=game).first()) is None:
        return None
    line = notation.read_line(stored.line)
    return line.resumed_at(state.board) if line.autoplay == state.autoplay else None


def _winnability(game: Game, state: GameState, loss: solver.Loss) -> Winnability:
    if loss.first_lost is None:
        return Winnability(loss.verdict)
    _proved_lost[game] = state.position.history()[loss.first_lost].seq, loss
    undo = None if loss.last_winnable is None else state.moves - loss.last_winnable
    return Winnability(loss.verdict, undo)
