"""Computing the leaderboard entries that one player should have."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial

from games.daily.days import day_at, end_of, today
from games.modes import Scope, kinds_feeding
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.models import Entry
from leaderboards.boards.player_results import PlayerResults
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.moderation.effects import is_eligible
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order, sort_key
from leaderboards.scoring.streaks import Streaks


def compute_entries(player: Player, scopes: Iterable[Scope], deal: int | None) -> list[Entry]:
    """Unsaved entries in any scopes but the season's, which `day_summaries` computes.

    A `deal` limits `Scope.DEAL` to that deal's leaderboards.
    """
    # Scopes that are fed by the same modes share one query.
    read = cache(partial(PlayerResults.read, player.id))
    entries: list[Entry] = []
    for scope in scopes:
        if scope is Scope.RATING:
            entries += _rating_entries(player)
        else:
            own = read(kinds_feeding(scope), deal if scope is Scope.DEAL else None)
            entries += _ENTRIES_FROM_RESULTS[scope](own)
    for entry in entries:
        entry.player, entry.account = player, player.is_account
    return entries


def _daily_entries(own: PlayerResults) -> Iterator[Entry]:
    for result in own.counted:
        if result.day:
            yield from _best_in_each_order(partial(specs.daily, result.day), [result])


def _solo_entries(own: PlayerResults) -> Iterator[Entry]:
    day = today()
    ended_on = {result: day_at(result.finished_at) for result in own.counted}
    for period in specs.Period:
        results, expires_at = own.counted, None
        if days := period.around(day):
            results = [result for result in results if days.first <= ended_on[result] <= days.last]
            expires_at = end_of(days.last)
        yield from _best_in_each_order(partial(specs.solo, period, day), results, expires_at)


def _deal_entries(own: PlayerResults) -> Iterator[Entry]:
    by_setup = defaultdict(list)
    for result in own.counted:
        by_setup[result.setup].append(result)
    for setup, results in by_setup.items():
        yield from _best_in_each_order(partial(specs.deal, setup), results)


def _streak_entries(
    of: specs.Streak, streaks: Streaks[Result], expires_at: datetime | None = None
) -> Iterator[Entry]:
    for span, streak in [
        (specs.Span.CURRENT, streaks.current),
        (specs.Span.LONGEST, streaks.longest),
    ]:
        if streak is not None:
            yield Entry.on(
                specs.streaks(of, span),
                key=sort_key(-streak.length, then=streak.last),
                result=streak.last,
                value=streak.length,
                games=streak.length,
                expires_at=expires_at if span is specs.Span.CURRENT else None,
            )


_ENTRIES_FROM_RESULTS: dict[Scope, Callable[[PlayerResults], Iterator[Entry]]] = {
    Scope.DAILY: _daily_entries,
    Scope.SOLO: _solo_entries,
    Scope.DEAL: _deal_entries,
    Scope.DAILY_STREAK: lambda own: _streak_entries(specs.Streak.DAILY, *own.daily_streaks()),
    Scope.SOLO_STREAK: lambda own: _streak_entries(specs.Streak.SOLO, own.win_streaks()),
}


def _rating_entries(player: Player) -> Iterator[Entry]:
    """At most one. Provisional ratings are ranked below the rest."""
    if player.erased or (rating := player.ratings.order_by("races").last()) is None:
        return
    skill = rating.skill
    for latest in player.results.filter(is_eligible(), game__finish__result_id=rating.result_id):
        key = sort_key(skill.provisional, -skill.points, then=latest)
        yield Entry.on(specs.RATINGS, key=key, result=latest, value=skill.points, games=skill.races)


def _best_in_each_order(
    spec_for: Callable[[Order], LeaderboardSpec],
    results: Sequence[Result],
    expires_at: datetime | None = None,
) -> Iterator[Entry]:
    for order in Order:
        if candidates := [result for result in results if result.won or not order.wins_only]:
            best = min(candidates, key=order.key)
            yield Entry.on(
                spec_for(order),
                key=order.key(best),
                result=best,
                value=order.value_of(best),
                expires_at=expires_at,
            )
