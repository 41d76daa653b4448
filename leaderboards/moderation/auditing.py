"""Verifying a stored game again, and comparing it with what was derived from it."""

from django.db import transaction
from django.db.models import Model

from games.log import BadEvent, Status
from games.store.models import Game, PendingResult, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import replay
from leaderboards.moderation.cases import add_cheat_flags, lock_player
from leaderboards.moderation.models import CheatFlag
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.game_results import result_of
from leaderboards.results.models import Finish, Result
from leaderboards.results.race_results import finish_of

_OF_RESULT = ["hash", "player_id", "kind", "deal", "day", "status", "hinted", "finished_at"]
_OF_FINISH = ["won", "played"]
_FIGURES = ["time_ms", "moves", "score"]


def audit(game: Game) -> str | None:
    """What is wrong, if anything. The game is then off the boards until it is found whole."""
    # In this order, since the game may end and be settled meanwhile.
    waiting = PendingResult.objects.filter(game=game).first()
    stored = Result.objects.filter(game=game).first()
    known = bool(waiting and waiting.fault)
    if (fault := _fault(game, stored)) is not None:
        with transaction.atomic():
            lock_player(game.player_id)
            if not known:
                game.cheat_flags.filter(kind=CheatFlag.Kind.DAMAGE).delete()
            add_cheat_flags(
                game, {CheatFlag.Kind.DAMAGE: f"{fault}. Someone has changed the database."}
            )
            quarantine(game, fault)
            queue_game_for_ranking(game)
    elif known:
        _take_back(game, settled=stored is not None)
    elif not (waiting or stored) and _has_lost_its_result(game):
        PendingResult.objects.get_or_create(game=game)
        return "Its result was missing, and is made anew"
    return fault


def _fault(game: Game, stored: Result | None) -> str | None:
    try:
        history = replay(game)
        pace = stored.review_pace if stored else None
        derived = result_of(game, history, pace or 0) if stored or history.state.ended else None
    except BadEvent as fault:
        return f"Its log fails at {fault}"
    if stored and derived:
        if name := _difference(stored, derived, _OF_RESULT + ["too_quick"] * (pace is not None)):
            return f"Its result differs from its log in {name}"
        shown = {
            name: getattr(history.state, name) for name in ("status", "at_ms", "moves", "score")
        }
        if not Snapshot.objects.filter(game=game, **shown).exists():
            return "Its snapshot differs from its log"
    if finish := Finish.objects.filter(game=game).select_related("result__race").first():
        placed = finish_of(finish.result.race, game)
        if placed and (name := _difference(finish, placed, _OF_FINISH)):
            return f"Its finish in the race differs from its log in {name}"
    return None


def _difference(stored: Model, derived: Model, names: list[str]) -> str | None:
    """Only the field is named: its value may be a sealed deal."""
    differing = (n for n in names + _FIGURES if getattr(stored, n) != getattr(derived, n))
    return next(differing, None)


@transaction.atomic
def _take_back(game: Game, *, settled: bool) -> None:
    if settled or not game.snapshot.ended:
        PendingResult.objects.filter(game=game).delete()
    else:
        PendingResult.objects.filter(game=game).update(fault="")
    queue_game_for_ranking(game)


def _has_lost_its_result(game: Game) -> bool:
    ended = Game.objects.filter(pk=game.pk).exclude(snapshot__status=Status.PLAYING)
    return ended.filter(pending_result=None, result=None).exists()
