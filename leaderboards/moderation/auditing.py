"""Verifying a stored game again, and comparing it with what was derived from it."""

from django.db import transaction
from django.db.models import Model

from games.log import BadEvent, Status
from games.store.faults import set_aside
from games.store.models import Game, Snapshot, Unsettled
from games.store.reading import replay
from leaderboards.moderation.cases import raise_signs, take_turn_on
from leaderboards.moderation.models import Sign
from leaderboards.results.changes import note_game
from leaderboards.results.models import Finish, Result
from leaderboards.results.races import finish_of
from leaderboards.results.settling import result_of

_OF_RESULT = ["hash", "player_id", "kind", "deal", "day", "status", "hinted", "finished_at"]
_OF_FINISH = ["won", "played"]
_FIGURES = ["time_ms", "moves", "score"]


def audit(game: Game) -> str | None:
    """What is wrong, if anything. The game is then off the boards until it is found whole."""
    # In this order, since the game may end and be settled meanwhile.
    waiting = Unsettled.objects.filter(game=game).first()
    stored = Result.objects.filter(game=game).first()
    known = bool(waiting and waiting.fault)
    if (fault := _fault(game, stored)) is not None:
        with transaction.atomic():
            take_turn_on(game.player_id)
            if not known:
                game.signs.filter(kind=Sign.Kind.DAMAGE).delete()
            raise_signs(game, {Sign.Kind.DAMAGE: f"{fault}. Someone has changed the database."})
            set_aside(game, fault)
            note_game(game)
    elif known:
        _take_back(game, settled=stored is not None)
    elif not (waiting or stored) and _has_lost_its_result(game):
        Unsettled.objects.get_or_create(game=game)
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
        Unsettled.objects.filter(game=game).delete()
    else:
        Unsettled.objects.filter(game=game).update(fault="")
    note_game(game)


def _has_lost_its_result(game: Game) -> bool:
    ended = Game.objects.filter(pk=game.pk).exclude(snapshot__status=Status.PLAYING)
    return ended.filter(unsettled=None, result=None).exists()
