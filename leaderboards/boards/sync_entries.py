"""Keeping the stored leaderboard entries in sync with each player's results."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from operator import attrgetter
from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.utils import timezone

from games.daily.days import today
from games.infra.background import short_transaction
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.jobs.queue import enqueue, waiting
from games.modes import MODES, Scope, kinds_feeding
from games.players.locking import lock_player
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.compute_entries import (
    PlayerEntries,
    in_order,
    leaderboards_of,
    rating_entries,
)
from leaderboards.boards.models import Entry
from leaderboards.boards.records import has_record
from leaderboards.boards.versions import mark_changed
from leaderboards.results.changes import RANK_PLAYER, queue_players_for_ranking
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order

SUMMARIZE_DAY = "summarize_day"
"""The job that follows a change to a daily's winners. Its key is the day."""

_ROWS_PER_DELETE = 1000
_contents = attrgetter(*(field.attname for field in Entry._meta.fields if not field.primary_key))


class Ranking(NamedTuple):
    """The entries that a player has on some leaderboards, and those that they should have."""

    player: Player
    stored: list[Entry]
    computed: list[Entry]
    has_record: bool
    new_results: Sequence[str] = ()

    @property
    def differs(self) -> bool:
        same_entries = set(map(_contents, self.stored)) == set(map(_contents, self.computed))
        return not same_entries or self.has_record != self.player.has_record


def rank_player(work: Work) -> Ranking | None:
    """Add the player's new results to their entries, or else compute them from all results.

    On PostgreSQL it runs in the job's transaction, and locks the player. On SQLite it runs before:
    whoever changes the entries meanwhile takes this job too, so that nothing outdated is stored.
    """
    try:
        player = lock_player(work.key)
    except Player.DoesNotExist:
        return None
    changes = [detail.partition(":") for detail in work.details]
    kinds = {kind for kind, _, _ in changes}
    new = [game_id for _, _, game_id in changes if game_id]
    ranking = _with_new_results(player, new) if len(new) == len(changes) else None
    ranking = ranking or from_all_results(player, kinds if kinds <= MODES.keys() else ())
    return ranking._replace(new_results=new)


def store_entries(ranking: Ranking | None) -> None:
    if ranking is not None:
        _publish(ranking.player, replace_entries(ranking.stored, ranking.computed))
        if ranking.has_record != ranking.player.has_record:
            Player.objects.filter(pk=ranking.player.pk).update(has_record=ranking.has_record)
        for game_id in ranking.new_results:
            hub.publish_on_commit(Topic.RANKED, game_id)


def from_all_results(player: Player, kinds: Collection[str] = ()) -> Ranking:
    """`kinds` limits it to the leaderboards that such games feed."""
    # Monthly points depend on other players' results too, so `day_summaries` syncs those.
    scopes = {scope for kind in kinds or MODES for scope in MODES[kind].leaderboards}
    scopes -= {Scope.MONTH}
    feeding = {kind for scope in scopes - {Scope.RATING} for kind in kinds_feeding(scope)}
    computed = PlayerEntries(player, rating_entries(player) if Scope.RATING in scopes else ())
    computed.add_all(in_order(player.results.filter(kind__in=feeding)), scopes)
    stored = list(player.entries.filter(scope__in=scopes))
    ranking = Ranking(player, stored, computed.unexpired(), has_record(player))
    if not kinds:
        # The player may have become an account, which their monthly entries must show too.
        for entry in player.entries.filter(scope=Scope.MONTH).exclude(account=player.is_account):
            ranking.stored.append(entry)
            ranking.computed.append(updated := copy(entry))
            updated.pk, updated.account = None, player.is_account
    return ranking


def repair_entries(player_id: str) -> Iterator[str]:
    """It only looks. A job makes the change, because the site may be ranking the player too."""

    def differs() -> bool:
        player = Player.objects.filter(pk=player_id).first()
        return player is not None and from_all_results(player).differs

    queued = waiting(RANK_PLAYER).filter(key=player_id)
    if differs():
        # The first look may have overlapped a job. An expired entry is about to be deleted.
        expired = Entry.objects.filter(player_id=player_id, expires_at__lte=timezone.now())
        if not (queued.exists() or expired.exists()) and differs() and not queued.exists():
            yield f"Player {player_id}: Their leaderboard entries did not match their results"
        with short_transaction():
            queue_players_for_ranking([player_id])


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
    with short_transaction():
        # A locked entry is being replaced.
        unlocked = expired.select_for_update(skip_locked=True).values_list("pk", "leaderboard")
        keys = dict(unlocked[:_ROWS_PER_DELETE])
        Entry.objects.filter(pk__in=keys).delete()
        mark_changed(keys.values())
    return len(keys) == _ROWS_PER_DELETE


def _with_new_results(player: Player, result_ids: list[str]) -> Ranking | None:
    """The stored entries with these results added. None if the results are out of order."""
    results = list(in_order(Result.objects.filter(pk__in=result_ids)))
    keys = {spec.key for result in results for spec in leaderboards_of(result, player)}
    stored = list(Entry.objects.filter(player_id=player.id, leaderboard__in=keys)) if keys else []
    # A sync of all results may have come across a new one before its own turn.
    added_already = any(entry.result_id in result_ids for entry in stored)
    if added_already or not _are_latest(player, results):
        return None
    computed = PlayerEntries(player, stored)
    computed.add_all(results)
    # A new result can only add to a record.
    adds_a_win = any(result.won and result.mode.ranked for result in results)
    record = player.has_record or (adds_a_win and has_record(player))
    return Ranking(player, stored, computed.unexpired(), record)


def _are_latest(player: Player, results: list[Result]) -> bool:
    """Whether the results come after all others in their streaks."""
    if any(one.day not in (None, today()) or one.game.adopted_from for one in results):
        return False
    kinds = kinds_feeding(Scope.SOLO_STREAK)
    if not (solo := [result for result in results if result.kind in kinds]):
        return True
    since = player.results.filter(kind__in=kinds, finished_at__gte=solo[0].finished_at)
    return since.count() == len(solo)


def _publish(player: Player, changed: list[Entry]) -> None:
    """Queue the days whose winners changed, and mark the leaderboards as changed.

    A past day is queued for a loser too, since its trophies depend on who was beaten.
    """
    dailies = [entry for entry in changed if entry.scope == Scope.DAILY]
    prefetch_related_objects(dailies, "result")
    days = {
        day
        for entry in dailies
        if (day := entry.result.day)
        and (
            entry.leaderboard == specs.daily(day, Order.TIME).for_bots(player.is_bot).key
            or day < today()
        )
    }
    enqueue(SUMMARIZE_DAY, *map(str, days))
    mark_changed(entry.leaderboard for entry in changed)
