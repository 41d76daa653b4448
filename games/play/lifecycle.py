"""Starting games, and resigning or expiring them on their players' behalf."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from games import log
from games.infra.background import short_transaction, stopping
from games.infra.pubsub import Topic, hub
from games.jobs.queue import wake
from games.modes import MODES, Mode, Scope
from games.outages.heartbeat import confirmed_now
from games.players.ids import new_id
from games.players.models import Player
from games.refusal import excerpt
from games.rules import Setup
from games.solver import Difficulty
from games.store.appending import RECORD_RESULT, Append, Conflict, store, store_new_game
from games.store.models import Game, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import replay

# A command received just before the deadline may still be on its way to the database.
EXPIRY_GRACE = timedelta(seconds=1)
_EXPIRED_AT_ONCE = 20


def start_game(
    player: Player,
    mode: Mode,
    setup: Setup,
    *,
    autoplay: bool,
    deadline: datetime | None = None,
    strict: bool = False,
    difficulty: Difficulty | None = None,
    competition_id: str | None = None,
    along_with: Callable[[Game], Model] | None = None,
) -> Game:
    """Deal the cards and start the clock.

    `along_with` makes an unsaved row that refers to the game. Both are stored, or neither.
    """
    game = Game(
        player=player,
        kind=mode.key,
        deal=setup.deal,
        position=setup.key if setup.position else "",
        variant=setup.variant.key,
        strict=strict,
        difficulty=difficulty or "",
        fixed_deadline=deadline,
        competition_id=competition_id,
    )
    state = log.start(game.id, setup, autoplay=autoplay, strict=strict)
    with transaction.atomic(savepoint=False):
        # Read the clock last, so that no wait for the database is counted against the player.
        game.started_at = timezone.now()
        first = Append(game, [state])
        store_new_game(first, *([along_with(game)] if along_with else []))
        transaction.on_commit(lambda: publish_notifications(first))
    return game


def start_games(games: Sequence[tuple[Game, bool]]) -> None:
    """Store new games, each with its auto-play setting, whose start is already fixed."""
    Game.objects.bulk_create(game for game, _ in games)
    _store_and_notify(
        *(Append(game, [log.start(game.id, game.setup, autoplay=on)]) for game, on in games)
    )


def close_game(game: Game) -> log.Status | None:
    """Resign an open game for its player or, if its deadline has passed, let it expire.

    Returns which of the two it did, and None if the game had ended already.
    """
    while (state := _state_if_open(game)) is not None:
        now, deadline = timezone.now(), game.deadline(state)
        if now >= deadline:
            last = log.decide(state, log.Expire(), game.clock_ms(deadline))
        else:
            # The random id keeps the log's published hash from revealing a sealed deal.
            last = log.decide(state, log.Resign(), game.clock_ms(now), new_id())
        if _try_to_append(game, last):
            return last.status
    return None


def expire_overdue_games() -> None:
    cutoff = confirmed_now() - EXPIRY_GRACE
    running = Snapshot.objects.filter(status=log.Status.PLAYING, game__quarantine=None)
    idle = running.filter(idle_deadline__lte=cutoff)
    late = running.filter(idle_deadline=None, game__fixed_deadline__lte=cutoff)
    overdue = [*idle.values_list("pk", flat=True), *late.values_list("pk", flat=True)]
    while overdue and not stopping.is_set():
        batch, overdue = overdue[:_EXPIRED_AT_ONCE], overdue[_EXPIRED_AT_ONCE:]
        expiries = [_expiry(game, cutoff) for game in Game.objects.filter(id__in=batch)]
        # After a conflict with a last move, the next run tries again.
        with suppress(Conflict), short_transaction():
            _store_and_notify(*filter(None, expiries))


def _expiry(game: Game, cutoff: datetime) -> Append | None:
    """None unless the log, which decides instead of the snapshot, shows that it is overdue."""
    if game.kind not in MODES:
        quarantine(game, f"Its kind, {excerpt(game.kind)}, is unknown")
        return None
    if (state := _state_if_open(game)) is None or (deadline := game.deadline(state)) > cutoff:
        return None
    return Append(game, [log.decide(state, log.Expire(), game.clock_ms(deadline))])


def publish_notifications(append: Append) -> None:
    """Notify the tasks that depend on committed events. Every game's end passes through here."""
    if Scope.DAILY in append.game.mode.leaderboards:
        hub.publish(Topic.DAILY)
    if append.state.ended:
        wake(RECORD_RESULT)
        hub.publish(Topic.ENDED)


def _state_if_open(game: Game) -> log.GameState | None:
    try:
        state = replay(game).state
    except log.BadEvent as error:
        quarantine(game, error)
        return None
    return None if state.ended else state


def _try_to_append(game: Game, state: log.GameState) -> bool:
    try:
        _store_and_notify(Append(game, [state]))
    except Conflict:
        return False
    return True


def _store_and_notify(*appends: Append) -> None:
    def publish() -> None:
        for append in appends:
            hub.publish(Topic.GAME, append.game.id)
            publish_notifications(append)

    store(*appends)
    transaction.on_commit(publish)
