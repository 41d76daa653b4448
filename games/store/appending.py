"""The one place where events are written."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import IntegrityError, transaction

from games.log import GameState
from games.log.events import canonical_json
from games.store.models import Event, Game, Snapshot, Unsettled

_SNAPSHOT_FIELDS = [field.name for field in Snapshot._meta.fields if not field.primary_key]


class Conflict(Exception):
    """Someone else has written at that place in the log. Nothing was stored."""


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
    # Every process takes its locks in the same order, so no two can deadlock.
    ordered = sorted(appends, key=lambda append: append.game.id)
    try:
        with transaction.atomic():
            Event.objects.bulk_create(
                Event(game_id=step.game_id, seq=step.seq, body=canonical_json(step.event))
                for append in ordered
                for step in append.steps
            )
            save_snapshots([(append.game, append.state) for append in ordered])
            Unsettled.objects.bulk_create(
                Unsettled(game_id=append.game.id) for append in ordered if append.state.ended
            )
    except IntegrityError as error:
        raise Conflict(str(error)) from error


def save_snapshots(latest: Sequence[tuple[Game, GameState]]) -> None:
    Snapshot.objects.bulk_create(
        (
            Snapshot(
                game_id=game.id,
                status=state.status.value,
                seq=state.seq,
                at_ms=state.at_ms,
                moves=state.moves,
                cards_home=state.cards_home,
                score=state.score,
                last_event_at=game.instant(state.at_ms),
                deadline=game.deadline(state),
            )
            for game, state in latest
        ),
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=_SNAPSHOT_FIELDS,
    )
