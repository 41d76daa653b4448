"""Keeping the stored entries level with what each player has earned."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from games.infra.db_threads import log_and_continue
from games.modes import MODES, Scope
from games.players.models import Player
from games.rules import Setup
from leaderboards.boards import specs
from leaderboards.boards.compute_entries import PER_PLAYER_SCOPES, compute_entries
from leaderboards.boards.models import DaySummary, Entry
from leaderboards.boards.versions import writing_leaderboards
from leaderboards.results.models import PendingRanking
from leaderboards.scoring.orders import Order

_A_ROUND = 100
_FACTS = (
    "board",
    "scope",
    "key",
    "player_id",
    "account",
    "result_id",
    "figure",
    "games",
    "lapses_at",
)


def sync_pending_entries() -> bool:
    """One round, the newest first, so that a voided daily's crowd keeps no fresh win waiting.

    Safe in every process at once. Returns whether anything was posted.
    """
    posted = False
    newest = PendingRanking.objects.order_by("-id").values_list("player_id", flat=True)[:_A_ROUND]
    for player_id in dict.fromkeys(newest):
        with log_and_continue(f"post the results of player {player_id}"):
            _post_once(player_id)
            posted = True
    return posted


def post(player: Player, kind: str = "", deal: int | None = None) -> bool:
    """Within `writing_leaderboards`. Returns whether any entry had to change."""
    scopes = sorted(PER_PLAYER_SCOPES.intersection(MODES[kind].leaderboards if kind else Scope))
    stored = player.entries.exclude(scope=Scope.SEASON)
    if kind:
        stored = stored.filter(scope__in=scopes)
    if deal:
        on_this_deal = [specs.deal(Setup.from_deal(deal), order).key for order in Order]
        stored = stored.filter(~Q(scope=Scope.DEAL) | Q(board__in=on_this_deal))
    differing = replace_entries(stored, compute_entries(player, scopes, deal))
    _outdate_tallies(differing)
    if not kind:
        player.entries.exclude(account=player.is_account).update(account=player.is_account)
    return bool(differing)


def replace_entries(stored: QuerySet[Entry], due: Iterable[Entry]) -> list[Entry]:
    """Writes only those that differ, and returns them, the old and the new."""
    old, new = ({_facts(entry): entry for entry in entries} for entries in (stored, due))
    gone = [old[facts] for facts in old.keys() - new.keys()]
    come = [new[facts] for facts in new.keys() - old.keys()]
    if gone:
        Entry.objects.filter(pk__in=[entry.pk for entry in gone]).delete()
    Entry.objects.bulk_create(come)
    return gone + come


def delete_expired_entries() -> None:
    lapsed = Entry.objects.filter(lapses_at__lte=timezone.now())
    while lapsed.exists():
        with writing_leaderboards():
            Entry.objects.filter(pk__in=lapsed.values("pk")[:1000]).delete()


def _post_once(player_id: str) -> None:
    with writing_leaderboards():
        # A change that commits after this query has a row of its own, for the next round.
        waiting = list(PendingRanking.objects.filter(player_id=player_id).select_related("player"))
        PendingRanking.objects.filter(pk__in=[row.pk for row in waiting]).delete()
        parts = {(row.kind, row.deal) for row in waiting}
        for kind, deal in [("", None)] if ("", None) in parts else parts:
            post(waiting[0].player, kind, deal)


def _facts(entry: Entry) -> tuple[object, ...]:
    return tuple(getattr(entry, name) for name in _FACTS)


def _outdate_tallies(entries: Iterable[Entry]) -> None:
    dailies = [entry for entry in entries if entry.scope == Scope.DAILY]
    prefetch_related_objects(dailies, "result")
    days = {entry.result.day for entry in dailies} - {None}
    DaySummary.objects.bulk_create(
        map(DaySummary, days), update_conflicts=True, unique_fields=["day"], update_fields=["stale"]
    )
