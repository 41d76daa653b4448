"""Computing a day's summary and its season points from the whole daily leaderboard."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.conf import settings
from django.db.models import QuerySet

from games.daily.days import days_of
from games.daily.models import Daily
from games.modes import Scope, kinds_feeding
from leaderboards.boards import specs
from leaderboards.boards.models import DayPoints, DaySummary, Entry
from leaderboards.boards.reading import leaderboard
from leaderboards.boards.sync_entries import replace_entries
from leaderboards.boards.versions import writing_leaderboards
from leaderboards.results.models import PendingRanking, Result
from leaderboards.scoring.distribution import spread
from leaderboards.scoring.orders import Order, sort_key
from leaderboards.scoring.seasons import day_points, days_counted

_PLAYERS_PER_QUERY = 500


def summarize_stale_days() -> None:
    """Safe to run in several processes at once."""
    for day in _stale().values_list("day", flat=True):
        with writing_leaderboards():
            if _stale().filter(day=day).exists():
                _summarize(day)


def summarize_every_day() -> list[date]:
    """Also adds up every player's season again. Returns the days whose points were wrong."""
    wrong = []
    played = Daily.objects.values_list("date", flat=True)
    for day in {*played, *DaySummary.objects.values_list("day", flat=True)}:
        with writing_leaderboards():
            was_pending = _stale().exists() or PendingRanking.objects.exists()
            if _summarize(day, everyone=True) and not was_pending:
                wrong.append(day)
    return wrong


def _stale() -> QuerySet[DaySummary]:
    return DaySummary.objects.exclude(stale=False, ranks_guests=settings.FREECELL_RANK_GUESTS)


def _summarize(day: date, *, everyone: bool = False) -> bool:
    """Returns whether any points or season entries changed."""
    ranking = leaderboard(specs.daily(day, Order.TIME))
    times = dict(ranking.entries().values_list("player_id", "value"))
    DaySummary(
        day,
        stale=False,
        ranks_guests=settings.FREECELL_RANK_GUESTS,
        winners=len(times),
        leader=next((row.result for row in ranking.page(1)), None),
        spread=spread([*times.values()])._asdict() if times else None,
    ).save()

    computed = {player_id: day_points(rank, len(times)) for rank, player_id in enumerate(times, 1)}
    stored = dict(DayPoints.objects.filter(day=day).values_list("player_id", "points"))
    changed = [
        key
        for key in computed.keys() | stored.keys()
        if everyone or computed.get(key) != stored.get(key)
    ]
    differed = computed != stored
    for start in range(0, len(changed), _PLAYERS_PER_QUERY):
        players = changed[start : start + _PLAYERS_PER_QUERY]
        DayPoints.objects.filter(day=day, player_id__in=players).delete()
        DayPoints.objects.bulk_create(
            DayPoints(day=day, player_id=player_id, points=computed[player_id])
            for player_id in players
            if player_id in computed
        )
        differed |= _sync_season_entries(day.replace(day=1), players)
    return differed


def _sync_season_entries(month: date, player_ids: Sequence[str]) -> bool:
    theirs = {"player_id__in": player_ids, "day__range": (month, days_of(month)[-1])}
    # Joined in Python: PostgreSQL has no statistics for a new day yet, and its plan takes hours.
    rows = DayPoints.objects.filter(**theirs).values_list("player_id", "day", "points")
    points = {(player_id, day): points for player_id, day, points in rows}
    days: dict[str, list[tuple[int, Result]]] = defaultdict(list)
    results = Result.objects.filter(kind__in=kinds_feeding(Scope.SEASON), **theirs)
    for result in results.select_related("player"):
        if result.day and (key := (result.player_id, result.day)) in points:
            days[result.player_id].append((points[key], result))
    stored = Entry.objects.filter(leaderboard=specs.season(month).key, player_id__in=player_ids)
    return bool(replace_entries(stored, (_season_entry(month, own) for own in days.values())))


def _season_entry(month: date, days: list[tuple[int, Result]]) -> Entry:
    """Ties in points are broken by the total time of the counted wins."""
    counted = sorted(days, key=lambda day: (-day[0], Order.TIME.key(day[1])))[: days_counted(month)]
    total, best = sum(points for points, _ in counted), counted[0][1]
    return Entry.on(
        specs.season(month),
        key=sort_key(-total, sum(win.time_ms for _, win in counted), then=best),
        player=best.player,
        account=best.player.is_account,
        result=best,
        value=total,
        games=len(counted),
    )
