"""The one place where events are written."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, IntegrityError
from django.db.models import Model

from games.infra.bulk import Rows, insert
from games.jobs.queue import job_rows
from games.log import GameState
from games.log.events import event_json
from games.store.models import Event, Game, Snapshot

RECORD_RESULT = "record_result"
"""The job that commits with a game's last event. Its key is the game's id.

Its detail is this server's `FREECELL_REVIEW_PACE`, because a command with other settings may do it.
"""

jobs_after_events: dict[str, str] = {}
"""For a kind of game, a kind of job that commits with each of its events after the first."""

_PROGRESS_FIELDS = "seq", "at_ms", "moves", "cards_home", "score", "is_paused", "paused_ms"
_SNAPSHOT_FIELDS = "game", "status", *_PROGRESS_FIELDS, "idle_deadline", "last_event_at"


class Conflict(Exception):
    """Someone else has stored an event with that `seq`. Nothing was stored."""


@dataclass(frozen=True, slots=True)
class Append:
    """Consecutive events of one game, each given as the state that it led to."""

    game: Game
    steps: Sequence[GameState]

    @property
    def state(self) -> GameState:
        return self.steps[-1]


def store(*appends: Append) -> None:
    """Store all of them or none. Raises `Conflict`."""
    try:
        insert(*_rows(appends))
    except IntegrityError as error:
        raise Conflict(str(error)) from error


def store_new_game(first: Append, *others: Model) -> None:
    """Store an unsaved game, its first event, and other unsaved rows that refer to it.

    Call it in a transaction, which an `IntegrityError` from one of the `others` spoils.
    """
    insert(Rows.of(first.game), *_rows([first]), *map(Rows.of, others), savepoint=False)
    first.game._state.adding, first.game._state.db = False, DEFAULT_DB_ALIAS


def _rows(appends: Sequence[Append]) -> list[Rows]:
    # Every process takes its locks in the same order, so no two can deadlock.
    ordered = sorted(appends, key=lambda append: append.game.id)
    events = [
        (step.game_id, step.seq, event_json(step.event))
        for append in ordered
        for step in append.steps
    ]
    snapshots = [_snapshot(append.game, append.state) for append in ordered]
    ended = [append.game.id for append in ordered if append.state.ended]
    return [
        Rows(Event, ("game", "seq", "body"), events),
        Rows(Snapshot, _SNAPSHOT_FIELDS, snapshots, replace=True),
        job_rows(RECORD_RESULT, ended, str(settings.FREECELL_REVIEW_PACE)),
        *(
            job_rows(job_kind, ids)
            for kind, job_kind in jobs_after_events.items()
            if (ids := [one.game.id for one in ordered if one.game.kind == kind and one.state.seq])
        ),
    ]


def save_snapshot(game: Game, state: GameState) -> None:
    insert(Rows(Snapshot, _SNAPSHOT_FIELDS, [_snapshot(game, state)], replace=True))


def _snapshot(game: Game, state: GameState) -> tuple[object, ...]:
    """The values of `_SNAPSHOT_FIELDS`."""
    progress = state.seq, state.at_ms, state.moves, state.cards_home, state.score
    times = game.idle_deadline(state), game.instant(state.real_ms)
    return game.id, state.status, *progress, state.is_paused, state.paused_ms, *times
