"""Looking at each ranked win for signs of cheating. A sign opens a case, and does no more."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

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
from leaderboards.moderation.cases import add_cheat_flags
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import CheatFlag
from leaderboards.results.models import PendingCheatCheck
from leaderboards.scoring.cheat_detection import FAST_WIN_MS, even_timing, similarity

_JUST_AFTER = timedelta(hours=1)


async def check_pending_wins() -> None:
    """Safe in every process at once. Those on one deal share one search."""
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
        found = _signs(game, replay(game), solvers_line)
    except BadEvent as fault:
        found = {CheatFlag.Kind.DAMAGE: f"Its log fails at {fault}."}
    with transaction.atomic():
        if PendingCheatCheck.objects.filter(game=game).delete()[0] and found:
            add_cheat_flags(game, found)


def _signs(
    game: Game, history: History, solvers_line: rules.Line | None
) -> dict[CheatFlag.Kind, str]:
    events, state = history
    played = [kept.move for kept in kept_moves(state, events)]
    found = {
        CheatFlag.Kind.PACE: _pace(events) if held_among([game.id]) else None,
        CheatFlag.Kind.EVEN_TIMING: _even_timing(events),
        CheatFlag.Kind.SOLVERS_LINE: _matching_line(
            played, [solvers_line, par_line_of(game.setup)]
        ),
        CheatFlag.Kind.SECOND_LOOK: _second_look(game, state.at_ms),
    }
    return {kind: words for kind, words in found.items() if words}


def _pace(events: Sequence[Event]) -> str:
    moves, seconds = sum(event["type"] == "moved" for event in events), events[-1]["at_ms"] / 1000
    return (
        f"It was won with {moves} moves in {seconds:.1f} seconds. Strong players take 20 seconds "
        "or more, at up to 4 moves a second. It is off the boards until it is cleared."
    )


def _even_timing(events: Sequence[Event]) -> str | None:
    if (beat := even_timing(events)) is None:
        return None
    return (
        f"{beat.on_beat} of {beat.gaps} moves came {beat.gap_ms} ms after the one before, give or "
        f"take {beat.within_ms} ms. People pause and hurry."
    )


def _matching_line(played: Sequence[rules.Move], lines: Sequence[rules.Line | None]) -> str | None:
    shares = [share for line in lines if line and (share := similarity(played, line.moves))]
    return f"Its moves match a line of the solver’s by {max(shares):.0%}." if shares else None


def _second_look(game: Game, time_ms: int) -> str | None:
    if not game.mode.one_attempt_per_day or time_ms >= FAST_WIN_MS:
        return None
    browsers = PlayerBrowser.objects.filter(player_id=game.player_id).values("browser")
    others = PlayerBrowser.objects.filter(browser__in=browsers).exclude(player_id=game.player_id)
    earlier = Game.objects.filter(
        player__in=others.values("player_id"),
        deal=game.deal,
        started_at__range=(game.started_at - _JUST_AFTER, game.started_at),
    )
    if (look := earlier.order_by("started_at").last()) is None:
        return None
    minutes = (game.started_at - look.started_at) / timedelta(minutes=1)
    return (
        f"It was won in {time_ms // 1000} seconds. The same browser had begun this deal as another "
        f"player {minutes:.0f} minutes before, in game {look.id}. A household may share a browser."
    )
