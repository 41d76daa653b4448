"""Verifying a stored game again, and comparing it with what was derived from it."""

from django.db import transaction
from django.db.models import Model

from games.log import BadEvent, Status
from games.store.faults import set_aside
from games.store.models import Game, Unsettled
from games.store.reading import replay
from leaderboards.moderation.cases import raise_signs
from leaderboards.moderation.models import Sign
from leaderboards.results.changes import note_game
from leaderboards.results.models import Finish, Result
from leaderboards.results.races import finish_of
from leaderboards.results.settling import result_of

# Not `too_quick`, which depends on a setting.
_OF_RESULT = ["hash", "player_id", "kind", "deal", "day", "status", "hinted", "finished_at"]
_OF_FINISH = ["won", "played"]
_FIGURES = ["time_ms", "moves", "score"]


def audit(game: Game) -> str | None:
    """What is wrong, if anything. The game is then off the boards until it is found whole."""
    # In this order, since the game may end and be settled meanwhile.
    waiting = Unsettled.objects.filter(game=game).first()
    stored = Result.objects.filter(game=game).first()
    fault = _fault(game, stored)
    if fault is not None:
        with transaction.atomic():
            raise_signs(game, {Sign.Kind.DAMAGE: f"{fault}. Someone has changed the database."})
            set_aside(game, fault)
            note_game(game)
    elif waiting and waiting.fault:
        _take_back(game, settled=stored is not None)
    elif not (waiting or stored) and _has_lost_its_result(game):
        Unsettled.objects.get_or_create(game=game)
        return "Its result was missing, and is made anew"
    return fault


def _fault(game: Game, stored: Result | None) -> str | None:
    try:
        history = replay(game)
        derived = result_of(game, history) if stored or history.state.ended else None
    except BadEvent as fault:
        return f"Its log fails at {fault}"
    if stored and derived and (name := _difference(stored, derived, _OF_RESULT)):
        return f"Its result differs from its log in {name}"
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
