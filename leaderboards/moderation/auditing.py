"""Verifying a stored game again, and comparing it with what was derived from it."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Model

from games.jobs.queue import enqueue, waiting
from games.log import BadEvent, Status
from games.players.locking import lock_player
from games.refusal import Message, gettext_noop
from games.store.appending import RECORD_RESULT
from games.store.models import Game, Quarantine, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import replay
from leaderboards.moderation.cases import add_cheat_flags
from leaderboards.moderation.models import CheatFlag
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.game_results import result_of
from leaderboards.results.models import Finish, Result
from leaderboards.results.race_results import finish_of

_SHARED_FIELDS = ["time_ms", "moves", "score"]
_RESULT_FIELDS = [
    *("hash", "player_id", "kind", "deal", "variant"),
    *("day", "status", "hinted", "paused", "finished_at"),
]
_FINISH_FIELDS = ["won", "played"]
_SNAPSHOT_FIELDS = ["status", "at_ms", "moves", "score"]

_DAMAGE_MESSAGES = {
    "log": gettext_noop("Its log fails at %(detail)s"),
    "result": gettext_noop("Its result differs from its log in %(detail)s"),
    "snapshot": gettext_noop("Its snapshot differs from its log"),
    "finish": gettext_noop("Its finish in the race differs from its log in %(detail)s"),
}


class Damage(NamedTuple):
    """Why a game does not verify. Its fields are the parameters of a damage flag."""

    part: str
    """A key of `_DAMAGE_MESSAGES`."""
    detail: str = ""
    """The name of the field that differs, or the verifier's error, which may name sealed cards."""

    @property
    def message(self) -> Message:
        return Message(_DAMAGE_MESSAGES[self.part], detail=self.detail)


def audit(game: Game) -> Message | None:
    """Returns what is wrong, if anything. A damaged game is not ranked until it verifies again."""
    # Read in this order, because the game may end and get its result in between.
    pending = waiting(RECORD_RESULT).filter(key=game.id).exists()
    stored = Result.objects.filter(game=game).first()
    quarantined = Quarantine.objects.filter(game=game).exists()
    if damage := _find_damage(game, stored):
        with transaction.atomic():
            lock_player(game.player_id)
            if not quarantined:
                # The flag of an earlier damage may have been answered, and this one needs a case.
                game.cheat_flags.filter(kind=CheatFlag.Kind.DAMAGE).delete()
            add_cheat_flags(game, [CheatFlag(kind=CheatFlag.Kind.DAMAGE, params=damage._asdict())])
            quarantine(game, str(damage.message))
            queue_game_for_ranking(game)
        return damage.message
    if quarantined:
        _end_quarantine(game, has_result=stored is not None)
    elif not (pending or stored) and _has_lost_its_result(game):
        enqueue(RECORD_RESULT, game.id)
        return Message(gettext_noop("Its result was missing, and will be recorded again"))
    return None


def _find_damage(game: Game, stored: Result | None) -> Damage | None:
    try:
        history = replay(game)
        derived = result_of(game, history) if stored or history.state.ended else None
    except BadEvent as error:
        return Damage("log", str(error))
    if stored and derived:
        if field := _first_difference(stored, derived, _RESULT_FIELDS):
            return Damage("result", field)
        expected = {name: getattr(history.state, name) for name in _SNAPSHOT_FIELDS}
        if not Snapshot.objects.filter(game=game, **expected).exists():
            return Damage("snapshot")
    if finish := Finish.objects.filter(game=game).select_related("result__race").first():
        derived_finish = finish_of(finish.result.race, game)
        if derived_finish and (field := _first_difference(finish, derived_finish, _FINISH_FIELDS)):
            return Damage("finish", field)
    return None


def _first_difference(stored: Model, derived: Model, fields: list[str]) -> str | None:
    """Returns only the field's name, because its value may be a sealed deal."""
    names = fields + _SHARED_FIELDS
    return next((name for name in names if getattr(stored, name) != getattr(derived, name)), None)


@transaction.atomic
def _end_quarantine(game: Game, *, has_result: bool) -> None:
    Quarantine.objects.filter(game=game).delete()
    if game.snapshot.ended and not has_result:
        enqueue(RECORD_RESULT, game.id)
    queue_game_for_ranking(game)


def _has_lost_its_result(game: Game) -> bool:
    ended = Game.objects.filter(pk=game.pk).exclude(snapshot__status=Status.PLAYING)
    return ended.filter(result=None).exclude(pk__in=waiting(RECORD_RESULT).values("key")).exists()
