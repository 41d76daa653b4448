"""Computing a day's summary and its monthly points from the whole daily leaderboard.

A day is read with no lock, and written in short transactions, so that no result waits for it.
A change to the day meanwhile queues another job, and one process at a time works on a day.
"""

import time
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from datetime import date, datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.dispatch import Signal
from django.utils import timezone

from games.daily.days import days_of
from games.daily.models import Daily
from games.infra.background import stopping
from games.jobs.handlers import Work
from games.jobs.queue import enqueue, waiting
from games.jobs.running import in_place_of
from games.modes import Scope, kinds_feeding
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.models import DayPoints, DaySummary, Entry
from leaderboards.boards.reading import ranked_entries
from leaderboards.boards.sync_entries import SUMMARIZE_DAY, replace_entries
from leaderboards.boards.versions import mark_changed
from leaderboards.moderation.effects import voiding_of
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.models import Result
from leaderboards.scoring.distribution import spread
from leaderboards.scoring.monthly import day_points, days_counted
from leaderboards.scoring.orders import Order, sort_key

_PLAYERS_PER_TRANSACTION = 100

day_summarized = Signal()
"""Sent with the `day`, some time after its winners have changed."""


class _Win(NamedTuple):
    """As much of a result as the monthly table needs. It is far cheaper to read than a model."""

    points: int
    player_id: str
    game_id: str
    time_ms: int
    moves: int
    score: int
    finished_at: datetime


def summarize_day(work: Work) -> datetime | None:
    if not _Tally(day := date.fromisoformat(work.key)).run():
        return timezone.now()
    day_summarized.send(DaySummary, day=day)
    return None


def queue_days_ranked_otherwise() -> None:
    """Queue the days that were summarized before `FREECELL_RANK_GUESTS` was changed."""
    outdated = DaySummary.objects.exclude(ranks_guests=settings.FREECELL_RANK_GUESTS)
    enqueue(SUMMARIZE_DAY, *map(str, outdated.values_list("day", flat=True)))


def every_day() -> set[date]:
    played = Daily.objects.values_list("date", flat=True)
    return {*played, *DaySummary.objects.values_list("day", flat=True)}


def repair_day(day: date) -> Iterator[str]:
    """Also adds up every player's month again."""
    with in_place_of(SUMMARIZE_DAY, str(day)) as taken_over:
        was_queued = bool(taken_over) or _is_queued_beside(day)
        (tally := _Tally(day, everyone=True)).run()
        was_wrong = tally.differed and not (was_queued or _is_queued_beside(day))
    if was_wrong:
        yield f"Daily of {day}: The monthly points did not match its leaderboard"


def _is_queued_beside(day: date) -> bool:
    """Whether any job but this day's leased ones may yet change a monthly table."""
    return waiting(RANK_PLAYER, SUMMARIZE_DAY).exclude(key=str(day), tries__gt=0).exists()


class _Tally:
    """One pass over a day."""

    def __init__(self, day: date, *, everyone: bool = False) -> None:
        self._day = day
        people, bots = _winners(self._day)
        self._summary = {
            "ranks_guests": settings.FREECELL_RANK_GUESTS,
            "winners": len(people),
            "leader_id": people[0][1] if people else None,
            "spread": spread([ms for *_, ms in people])._asdict() if people else None,
        }
        self._points = {
            player_id: day_points(rank, len(winners))
            for winners in (people, bots)
            for rank, (player_id, *_) in enumerate(winners, 1)
        }
        stored = dict(DayPoints.objects.filter(day=self._day).values_list("player_id", "points"))
        self.differed = self._points != stored
        self._waiting = deque(
            player_id
            for player_id in self._points | stored
            if everyone or self._points.get(player_id) != stored.get(player_id)
        )

    def run(self) -> bool:
        """Returns false if the server is stopping, and the pass is not complete."""
        while self._waiting:
            began_at = time.monotonic()
            self._write_batch()
            # Pause for as long as the batch took, so that others can take its locks.
            if self._waiting and stopping.wait(timeout=time.monotonic() - began_at):
                return False
        if DaySummary.objects.filter(day=self._day).values(*self._summary).first() != self._summary:
            self._write_summary()
        return True

    @transaction.atomic
    def _write_batch(self) -> None:
        players = self._lock_next_players()
        if lost := [player.id for player in players if player.id not in self._points]:
            DayPoints.objects.filter(day=self._day, player_id__in=lost).delete()
        DayPoints.objects.bulk_create(
            (
                DayPoints(day=self._day, player_id=player.id, points=self._points[player.id])
                for player in players
                if player.id in self._points
            ),
            update_conflicts=True,
            unique_fields=["day", "player"],
            update_fields=["points"],
        )
        changed = {entry.leaderboard for entry in _sync_month_entries(self._day, players)}
        self.differed |= bool(changed)
        mark_changed(changed)

    def _lock_next_players(self) -> list[Player]:
        """A player who is locked goes to the back of the queue. Waiting for them could deadlock."""
        count = min(len(self._waiting), _PLAYERS_PER_TRANSACTION)
        batch = Player.objects.filter(pk__in=[self._waiting.popleft() for _ in range(count)])
        locking = batch.select_for_update(no_key=True, skip_locked=True)
        players = list(locking.only("is_account", "is_bot"))
        if len(players) < count:
            skipped = batch.exclude(pk__in=[player.pk for player in players])
            self._waiting.extend(skipped.values_list("pk", flat=True))
        return players

    @transaction.atomic
    def _write_summary(self) -> None:
        DaySummary(day=self._day, **self._summary).save()
        # The day's pages show the summary.
        mark_changed(specs.daily(self._day, order).key for order in Order)


def _winners(day: date) -> list[list[tuple[str, str, int]]]:
    """The people, and then the bots: each winner's id, game and time, the fastest first."""
    spec = specs.daily(day, Order.TIME)
    winners: dict[str, list[tuple[str, str, int]]] = {spec.key: [], spec.for_bots(True).key: []}
    entries = ranked_entries().filter(leaderboard__in=winners).order_by("leaderboard", "key")
    rows = entries.values_list("leaderboard", "player_id", "result_id", "value")
    # A voided day's entries take a while to be deleted.
    for key, player_id, game_id, time_ms in () if voiding_of(day) else rows.iterator():
        winners[key].append((player_id, game_id, time_ms))
    return list(winners.values())


def _sync_month_entries(day: date, players: Collection[Player]) -> list[Entry]:
    table, days = specs.monthly(day), days_of(day)
    # A subquery, not a join: PostgreSQL has no statistics for a new day yet, and plans it badly.
    points = DayPoints.objects.filter(day=OuterRef("day"), player=OuterRef("player"))
    results = Result.objects.filter(
        player__in=players, kind__in=kinds_feeding(Scope.MONTH), day__range=(days[0], days[-1])
    ).annotate(points=Subquery(points.values("points")))
    wins = defaultdict(list)
    for win in map(_Win._make, results.values_list(*_Win._fields)):
        if win.points is not None:
            wins[win.player_id].append(win)
    keys = [table.key, table.for_bots(True).key]
    return replace_entries(
        Entry.objects.filter(leaderboard__in=keys, player__in=players),
        (_month_entry(day, player, wins[player.id]) for player in players if player.id in wins),
    )


def _month_entry(month: date, player: Player, wins: list[_Win]) -> Entry:
    """Ties in points are broken by the total time of the counted wins."""
    best_first = sorted(
        wins, key=lambda win: (-win.points, win.time_ms, win.moves, win.finished_at)
    )
    counted = best_first[: days_counted(month)]
    total = sum(win.points for win in counted)
    return Entry.on(
        specs.monthly(month).for_bots(player.is_bot),
        player,
        key=sort_key(-total, sum(win.time_ms for win in counted), then=counted[0]),
        result_id=counted[0].game_id,
        value=total,
        games=len(counted),
    )
