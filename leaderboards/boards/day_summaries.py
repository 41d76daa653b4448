"""Computing a day's summary and its season points from the whole daily leaderboard.

A day is read with no lock, and written in short transactions, so that no result waits for it.
If the day changes meanwhile, or the server stops, it stays stale and is done again.
"""

import time
from collections import defaultdict, deque
from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Case, F, OuterRef, Q, Subquery, Value, When

from games.daily.days import days_of
from games.daily.models import Daily
from games.infra.background import stopping
from games.jobs.queue import waiting
from games.modes import Scope, kinds_feeding
from games.players.ids import new_id
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.models import DayPoints, DaySummary, Entry
from leaderboards.boards.reading import ranked_entries
from leaderboards.boards.sync_entries import replace_entries
from leaderboards.boards.versions import mark_changed
from leaderboards.moderation.effects import voiding_of
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.models import Result
from leaderboards.scoring.distribution import spread
from leaderboards.scoring.orders import Order, sort_key
from leaderboards.scoring.seasons import day_points, days_counted

_PLAYERS_PER_TRANSACTION = 100
_SUMMARY_FIELDS = ("winners", "leader_id", "spread")


class _Win(NamedTuple):
    """As much of a result as a season needs. It is far cheaper to read than a model."""

    points: int
    player_id: str
    game_id: str
    time_ms: int
    moves: int
    score: int
    finished_at: datetime


def summarize_stale_days() -> None:
    """Safe to run in several processes at once."""
    for summary in DaySummary.objects.exclude(_up_to_date()):
        _Tally(summary).run()


def summarize_every_day() -> list[date]:
    """Also adds up every player's season again. Returns the days whose points were wrong."""
    wrong = []
    played = Daily.objects.values_list("date", flat=True)
    for day in {*played, *DaySummary.objects.values_list("day", flat=True)}:
        was_pending = _is_pending()
        tally = _Tally(DaySummary.objects.get_or_create(day=day)[0], everyone=True)
        if tally.run() and not (was_pending or _is_pending() or tally.was_overtaken()):
            wrong.append(day)
    return wrong


def _up_to_date() -> Q:
    return Q(stale=False, ranks_guests=settings.FREECELL_RANK_GUESTS)


def _is_pending() -> bool:
    return DaySummary.objects.exclude(_up_to_date()).exists() or waiting(RANK_PLAYER).exists()


class _Tally:
    """One pass over a day. `summary` must have been read before it begins."""

    def __init__(self, summary: DaySummary, *, everyone: bool = False) -> None:
        self._day, self._stale_mark = summary.day, summary.stale_mark
        self._written = {field: getattr(summary, field) for field in _SUMMARY_FIELDS}
        people, bots = _winners(self._day)
        self._summary = {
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
        self._differed = self._points != stored
        self._waiting = deque(
            player_id
            for player_id in self._points | stored
            if everyone or self._points.get(player_id) != stored.get(player_id)
        )

    def run(self) -> bool:
        """Returns whether any points or season entries changed."""
        while True:
            began_at = time.monotonic()
            self._write_batch()
            # Pause for as long as the batch took, so that others can take SQLite's one write lock.
            if not self._waiting or stopping.wait(timeout=time.monotonic() - began_at):
                return self._differed

    def was_overtaken(self) -> bool:
        return not DaySummary.objects.filter(day=self._day, stale_mark=self._stale_mark).exists()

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
        changed = {entry.leaderboard for entry in _sync_season_entries(self._day, players)}
        self._differed |= bool(changed)
        self._write_summary()
        if self._summary != self._written:
            # The day's pages show the summary.
            changed |= {specs.daily(self._day, order).key for order in Order}
            self._written = self._summary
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

    def _write_summary(self) -> None:
        """The day is up to date after the last batch, unless it was made stale again meanwhile.

        If it was, this batch may have overwritten the points of a newer tally in another process.
        So it makes the day stale once more, for that tally too.
        """
        unchanged = Q(stale_mark=self._stale_mark)
        DaySummary.objects.filter(day=self._day).update(
            **self._summary,
            ranks_guests=settings.FREECELL_RANK_GUESTS,
            stale=Case(When(unchanged, then=bool(self._waiting)), default=True),
            stale_mark=Case(When(unchanged, then=F("stale_mark")), default=Value(new_id())),
        )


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


def _sync_season_entries(day: date, players: Collection[Player]) -> list[Entry]:
    season, days = specs.season(day), days_of(day)
    # A subquery, not a join: PostgreSQL has no statistics for a new day yet, and plans it badly.
    points = DayPoints.objects.filter(day=OuterRef("day"), player=OuterRef("player"))
    results = Result.objects.filter(
        player__in=players, kind__in=kinds_feeding(Scope.SEASON), day__range=(days[0], days[-1])
    ).annotate(points=Subquery(points.values("points")))
    wins = defaultdict(list)
    for win in map(_Win._make, results.values_list(*_Win._fields)):
        if win.points is not None:
            wins[win.player_id].append(win)
    keys = [season.key, season.for_bots(True).key]
    return replace_entries(
        Entry.objects.filter(leaderboard__in=keys, player__in=players),
        (_season_entry(day, player, wins[player.id]) for player in players if player.id in wins),
    )


def _season_entry(month: date, player: Player, wins: list[_Win]) -> Entry:
    """Ties in points are broken by the total time of the counted wins."""
    best_first = sorted(
        wins, key=lambda win: (-win.points, win.time_ms, win.moves, win.finished_at)
    )
    counted = best_first[: days_counted(month)]
    total = sum(win.points for win in counted)
    return Entry.on(
        specs.season(month).for_bots(player.is_bot),
        player,
        key=sort_key(-total, sum(win.time_ms for win in counted), then=counted[0]),
        result_id=counted[0].game_id,
        value=total,
        games=len(counted),
    )
