"""Working out the leaderboard entries that one player's results have earned."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache

from games.daily.days import day_at, end_of, today
from games.modes import Scope, kinds_feeding
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.models import Entry
from leaderboards.boards.player_results import PlayerResults
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.moderation.effects import stands
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order, sort_key
from leaderboards.scoring.streaks import Streaks

PER_PLAYER_SCOPES = frozenset(Scope) - {Scope.SEASON}
"""A season's points depend on other players' results too, and are worked out with the day's."""


def compute_entries(player: Player, scopes: Sequence[Scope], deal: int | None) -> list[Entry]:
    """With a `deal`, only that deal's leaderboards are worked out, of all the deals'."""
    read_record = cache(PlayerResults.read)
    entries: list[Entry] = []
    for scope in scopes:
        if scope is Scope.RATING:
            entries += _of_rating(player)
        else:
            record = read_record(
                player.id, kinds_feeding(scope), deal if scope is Scope.DEAL else None
            )
            entries += _FROM_RESULTS[scope](record)
    for entry in entries:
        entry.player, entry.account = player, player.is_account
    return entries


def _of_dailies(record: PlayerResults) -> Iterator[Entry]:
    for result in record.counted:
        for order in Order:
            if result.day:
                yield from _best(specs.daily(result.day, order), order, [result])


def _of_solo_games(record: PlayerResults) -> Iterator[Entry]:
    day = today()
    ended_on = {result: day_at(result.finished_at) for result in record.counted}
    for period in specs.Period:
        days = period.around(day)
        within = [one for one, on in ended_on.items() if not days or days.first <= on <= days.last]
        lapses_at = end_of(days.last) if days else None
        for order in Order:
            yield from _best(specs.solo(period, day, order), order, within, lapses_at)


def _of_deals(record: PlayerResults) -> Iterator[Entry]:
    by_setup = defaultdict(list)
    for result in record.counted:
        by_setup[result.setup].append(result)
    for setup, results in by_setup.items():
        for order in Order:
            yield from _best(specs.deal(setup, order), order, results)


def _of_daily_streaks(record: PlayerResults) -> Iterator[Entry]:
    return _of_streaks(specs.Streak.DAILY, *record.daily_streaks())


def _of_solo_streaks(record: PlayerResults) -> Iterator[Entry]:
    return _of_streaks(specs.Streak.SOLO, record.win_streaks())


_FROM_RESULTS: dict[Scope, Callable[[PlayerResults], Iterator[Entry]]] = {
    Scope.DAILY: _of_dailies,
    Scope.SOLO: _of_solo_games,
    Scope.DEAL: _of_deals,
    Scope.DAILY_STREAK: _of_daily_streaks,
    Scope.SOLO_STREAK: _of_solo_streaks,
}


def _of_rating(player: Player) -> Iterator[Entry]:
    """Provisional ratings are ranked below the rest."""
    if player.erased or (rating := player.ratings.order_by("races").last()) is None:
        return
    skill = rating.skill
    for latest in player.results.filter(stands(), game__finish__result_id=rating.result_id):
        key = sort_key(skill.provisional, -skill.points, then=latest)
        yield Entry.on(
            specs.RATINGS, key=key, result=latest, figure=skill.points, games=skill.races
        )


def _best(
    spec: LeaderboardSpec,
    order: Order,
    results: Sequence[Result],
    lapses_at: datetime | None = None,
) -> Iterator[Entry]:
    if candidates := [result for result in results if result.won or not order.wins_only]:
        best = min(candidates, key=order.key)
        yield Entry.on(
            spec, key=order.key(best), result=best, figure=order.value_of(best), lapses_at=lapses_at
        )


def _of_streaks(
    streak: specs.Streak, found: Streaks[Result], lapses_at: datetime | None = None
) -> Iterator[Entry]:
    for span, run in [(specs.Span.CURRENT, found.current), (specs.Span.LONGEST, found.longest)]:
        if run is not None:
            yield Entry.on(
                specs.streaks(streak, span),
                key=sort_key(-run.length, then=run.last),
                result=run.last,
                figure=run.length,
                games=run.length,
                lapses_at=lapses_at if span is specs.Span.CURRENT else None,
            )
