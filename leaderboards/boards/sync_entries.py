"""Keeping the stored leaderboard entries in sync with each player's results."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils import timezone

from games.daily.days import today
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.modes import MODES, Scope, kinds_feeding
from games.players.ids import new_id
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.compute_entries import (
    PlayerEntries,
    in_order,
    leaderboards_of,
    rating_entries,
)
from leaderboards.boards.models import DaySummary, Entry
from leaderboards.boards.versions import mark_changed
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order

_ROWS_PER_DELETE = 1000
_contents = attrgetter(*(field.attname for field in Entry._meta.fields if not field.primary_key))


def rank_player(work: Work) -> None:
    """Add the player's new results to their entries, or else compute them from all results."""
    if (player := lock_entries_of(work.key)) is None:
        return
    changes = [detail.partition(":") for detail in work.details]
    kinds = {kind for kind, _, _ in changes}
    new = [game_id for _, _, game_id in changes if game_id]
    if len(new) < len(changes) or not _add_new_results(player, new):
        sync_entries(player, kinds if kinds <= MODES.keys() else ())
    for game_id in new:
        hub.publish_on_commit(Topic.RANKED, game_id)


def lock_entries_of(player_id: str) -> Player | None:
    """Hold the lock until the transaction ends. None if the player has been deleted."""
    try:
        return Player.objects.select_for_update(no_key=True).get(pk=player_id)
    except Player.DoesNotExist:
        return None


def sync_entries(player: Player, kinds: Collection[str] = ()) -> bool:
    """Compute entries from all of the player's results, and return whether any changed.

    Call it after `lock_entries_of`. `kinds` limits it to the leaderboards that such games feed.
    """
    # Season points depend on other players' results too, so `day_summaries` syncs those.
    scopes = {scope for kind in kinds or MODES for scope in MODES[kind].leaderboards}
    scopes -= {Scope.SEASON}
    feeding = {kind for scope in scopes - {Scope.RATING} for kind in kinds_feeding(scope)}
    computed = PlayerEntries(player, rating_entries(player) if Scope.RATING in scopes else ())
    computed.add_all(in_order(player.results.filter(kind__in=feeding)), scopes)
    changed = replace_entries(player.entries.filter(scope__in=scopes), computed.unexpired())
    seasons = []
    if not kinds:
        # The player may have become an account, which their season entries must show too.
        outdated = player.entries.exclude(account=player.is_account)
        if seasons := list(outdated):
            outdated.update(account=player.is_account)
    _publish(player, changed + seasons)
    return bool(changed)


def replace_entries(stored: Iterable[Entry], computed: Iterable[Entry]) -> list[Entry]:
    """Writes only the differences. Returns the deleted entries and the created ones."""
    old = {_contents(entry): entry for entry in stored}
    new = {_contents(entry): entry for entry in computed}
    deleted = [old[contents] for contents in old.keys() - new.keys()]
    created = [new[contents] for contents in new.keys() - old.keys()]
    for start in range(0, len(deleted), _ROWS_PER_DELETE):
        ids = [entry.pk for entry in deleted[start : start + _ROWS_PER_DELETE]]
        Entry.objects.filter(pk__in=ids).delete()
    Entry.objects.bulk_create(created)
    return deleted + created


def delete_expired_entries() -> bool:
    """Delete one batch, and return whether more may be waiting."""
    expired = Entry.objects.filter(expires_at__lte=timezone.now())
    if not expired.exists():
        return False
    with transaction.atomic():
        # A locked entry is being replaced.
        unlocked = expired.select_for_update(skip_locked=True).values_list("pk", "leaderboard")
        keys = dict(unlocked[:_ROWS_PER_DELETE])
        Entry.objects.filter(pk__in=keys).delete()
        mark_changed(keys.values())
    return len(keys) == _ROWS_PER_DELETE


def _add_new_results(player: Player, result_ids: list[str]) -> bool:
    """Add them to the stored entries. Returns false, and does nothing, if they are out of order."""
    results = list(in_order(Result.objects.filter(pk__in=result_ids)))
    keys = {spec.key for result in results for spec in leaderboards_of(result, player)}
    stored = list(Entry.objects.filter(player_id=player.id, leaderboard__in=keys)) if keys else []
    # A sync of all results may have come across a new one before its own turn.
    added_already = any(entry.result_id in result_ids for entry in stored)
    if added_already or not _are_latest(player, results):
        return False
    computed = PlayerEntries(player, stored)
    computed.add_all(results)
    _publish(player, replace_entries(stored, computed.unexpired()))
    return True


def _are_latest(player: Player, results: list[Result]) -> bool:
    """Whether the results come after all others in their streaks."""
    if any(result.day not in (None, today()) for result in results):
        return False
    kinds = kinds_feeding(Scope.SOLO_STREAK)
    if not (solo := [result for result in results if result.kind in kinds]):
        return True
    since = player.results.filter(kind__in=kinds, finished_at__gte=solo[0].finished_at)
    return since.count() == len(solo)


def _publish(player: Player, changed: list[Entry]) -> None:
    """Mark the days whose winners changed as stale, and the leaderboards as changed."""
    dailies = [entry for entry in changed if entry.scope == Scope.DAILY]
    prefetch_related_objects(dailies, "result")
    days = {
        day
        for entry in dailies
        if (day := entry.result.day)
        and entry.leaderboard == specs.daily(day, Order.TIME).for_bots(player.is_bot).key
    }
    DaySummary.objects.bulk_create(
        [DaySummary(day=day, stale=True, stale_mark=new_id()) for day in sorted(days)],
        update_conflicts=True,
        unique_fields=["day"],
        update_fields=["stale", "stale_mark"],
    )
    mark_changed(entry.leaderboard for entry in changed)
