"""Why a game ended, if it was its competition that ended it. Its log cannot tell."""

from collections.abc import Iterable
from enum import StrEnum

from django.db.models import Case, F, Value, When

from games.competitions.models import StopCause
from games.log import Status
from games.store.models import Game


class StoppedBecause(StrEnum):
    CANCELLED = StopCause.CANCELLED.value
    REMOVED = StopCause.REMOVED.value
    LEFT_CLUB = StopCause.LEFT_CLUB.value
    DECIDED = "decided"
    """Its match, or its race in a match, was decided without it. It is stored as cancelled."""
    CALLED_OFF = "called_off"
    """It expired at the close of a competition that had been called off. No row records this."""


def may_be_stopped(game: Game, status: str) -> bool:
    """If not, `why_stopped` makes no query."""
    return game.competition_id is not None and status in (Status.RESIGNED, Status.EXPIRED)


def why_stopped(game: Game, status: str) -> StoppedBecause | None:
    return _read([game.id]).get(game.id) if may_be_stopped(game, status) else None


def stopped_among(games: Iterable[Game]) -> dict[str, StoppedBecause]:
    """By id, in at most one query. Load the games with their snapshots."""
    ids = [game.id for game in games if may_be_stopped(game, game.snapshot.status)]
    return _read(ids) if ids else {}


def _read(game_ids: list[str]) -> dict[str, StoppedBecause]:
    called_off = When(
        snapshot__status=Status.EXPIRED,
        competition__cancelled=True,
        fixed_deadline=F("competition__closes_at"),
        then=Value(StoppedBecause.CALLED_OFF.value),
    )
    decided = When(
        stopped__cause=StopCause.CANCELLED,
        competition__cancelled=False,
        competition__part_of__cancelled=False,
        then=Value(StoppedBecause.DECIDED.value),
    )
    rows = Game.objects.filter(id__in=game_ids).values_list(
        "id", Case(called_off, decided, default=F("stopped__cause"))
    )
    return {game_id: StoppedBecause(cause) for game_id, cause in rows if cause}
