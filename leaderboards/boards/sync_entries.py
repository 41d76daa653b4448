"""Keeping the stored leaderboard entries in sync with each player's results."""

from collections.abc import Iterable
from operator import attrgetter

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from games.infra.db_threads import log_and_continue
from games.modes import MODES, Scope
from games.players.models import Player
from games.rules import Setup
from leaderboards.boards import specs
from leaderboards.boards.compute_entries import compute_entries
from leaderboards.boards.models import DaySummary, Entry
from leaderboards.boards.versions import writing_leaderboards
from leaderboards.results.models import PendingRanking
from leaderboards.scoring.orders import Order

_BATCH_SIZE = 100
_contents = attrgetter(*(field.attname for field in Entry._meta.fields if not field.primary_key))


def sync_pending_entries() -> bool:
    """Sync one batch of players, and return whether there were any.

    The newest go first, so that a new win does not wait behind all the players of a voided daily.
    Safe to run in several processes at once.
    """
    synced = False
    newest = PendingRanking.objects.order_by("-id").values_list("player_id", flat=True)
    for player_id in dict.fromkeys(newest[:_BATCH_SIZE]):
        with log_and_continue(f"sync the leaderboard entries of player {player_id}"):
            _sync_pending_of(player_id)
            synced = True
    return synced


def sync_entries(player: Player, kind: str = "", deal: int | None = None) -> bool:
    """Call it within `writing_leaderboards`. Returns whether any entry changed.

    `kind` and `deal` limit the work to the leaderboards that such a game can affect.
    """
    # Season points depend on other players' results too, so `day_summaries` syncs those.
    scopes = sorted(set(MODES[kind].leaderboards if kind else Scope) - {Scope.SEASON})
    stored = player.entries.exclude(scope=Scope.SEASON)
    if kind:
        stored = stored.filter(scope__in=scopes)
    if deal:
        keys = [specs.deal(Setup.from_deal(deal), order).key for order in Order]
        stored = stored.filter(~Q(scope=Scope.DEAL) | Q(leaderboard__in=keys))
    changed = replace_entries(stored, compute_entries(player, scopes, deal))
    _mark_days_stale(changed)
    if not kind:
        # The player may have become an account, which their season entries must show too.
        player.entries.exclude(account=player.is_account).update(account=player.is_account)
    return bool(changed)


def replace_entries(stored: QuerySet[Entry], computed: Iterable[Entry]) -> list[Entry]:
    """Writes only the differences. Returns the deleted entries and the created ones."""
    old = {_contents(entry): entry for entry in stored}
    new = {_contents(entry): entry for entry in computed}
    deleted = [old[contents] for contents in old.keys() - new.keys()]
    created = [new[contents] for contents in new.keys() - old.keys()]
    if deleted:
        Entry.objects.filter(pk__in=[entry.pk for entry in deleted]).delete()
    Entry.objects.bulk_create(created)
    return deleted + created


def delete_expired_entries() -> None:
    expired = Entry.objects.filter(expires_at__lte=timezone.now())
    while expired.exists():
        with writing_leaderboards():
            Entry.objects.filter(pk__in=expired.values("pk")[:1000]).delete()


def _sync_pending_of(player_id: str) -> None:
    with writing_leaderboards():
        # A change that commits after this query has its own row, which the next batch picks up.
        pending = list(PendingRanking.objects.filter(player_id=player_id).select_related("player"))
        PendingRanking.objects.filter(pk__in=[row.pk for row in pending]).delete()
        if any(not row.kind for row in pending):
            sync_entries(pending[0].player)
        else:
            for kind, deal in {(row.kind, row.deal) for row in pending}:
                sync_entries(pending[0].player, kind, deal)


def _mark_days_stale(entries: Iterable[Entry]) -> None:
    dailies = [entry for entry in entries if entry.scope == Scope.DAILY]
    prefetch_related_objects(dailies, "result")
    days = {entry.result.day for entry in dailies if entry.result.day}
    DaySummary.objects.bulk_create(
        [DaySummary(day=day, stale=True) for day in days],
        update_conflicts=True,
        unique_fields=["day"],
        update_fields=["stale"],
    )
