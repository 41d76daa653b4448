"""The entries that one player has earned with one kind of game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from games.daily.days import day_at, end_of, today
from games.players.models import Player
from games.store.models import Kind
from leaderboards.moderation.effects import stands
from leaderboards.ranking.orders import Order, sort_key
from leaderboards.ranking.streaks import Streaks
from leaderboards.results.models import Result
from leaderboards.standings import names
from leaderboards.standings.models import Entry
from leaderboards.standings.records import Record


def earned(player: Player, kind: str, deal: int | None) -> list[Entry]:
    if kind == Kind.RACE:
        entries = _of_rating(player)
    else:
        make = {Kind.DAILY: _of_dailies, Kind.SOLO: _of_solo_games, Kind.PRACTICE: _of_practice}
        entries = make[Kind(kind)](Record.read(player.id, kind, deal))
    found = list(entries)
    for entry in found:
        entry.player, entry.account = player, player.is_account
    return found


def _of_dailies(record: Record) -> Iterator[Entry]:
    for result in record.standing:
        for order in Order:
            if result.day:
                yield from _best(names.daily(result.day, order), order, [result])
    yield from _of_streaks(names.Streak.DAILY, *record.daily_streaks())


def _of_solo_games(record: Record) -> Iterator[Entry]:
    day = today()
    ended_on = {result: day_at(result.finished_at) for result in record.standing}
    for period in names.Period:
        span = period.around(day)
        within = [result for result, on in ended_on.items() if not span or span[0] <= on <= span[1]]
        for order in Order:
            lapses_at = end_of(span[1]) if span else None
            yield from _best(names.solo(period, day, order), order, within, lapses_at)
    yield from _of_streaks(names.Streak.SOLO, record.win_streaks())


def _of_practice(record: Record) -> Iterator[Entry]:
    on_deal = defaultdict(list)
    for result in record.standing:
        on_deal[result.deal].append(result)
    for deal, results in on_deal.items():
        for order in Order:
            yield from _best(names.practice(deal, order), order, results)


def _of_rating(player: Player) -> Iterator[Entry]:
    """Those who are still provisional stand below the rest."""
    if player.erased or (rating := player.ratings.order_by("races").last()) is None:
        return
    skill = rating.skill
    for latest in player.results.filter(stands(), game__finish__result_id=rating.result_id):
        key = sort_key(skill.provisional, -skill.points, then=latest)
        yield Entry(
            board=names.RATINGS, key=key, result=latest, figure=skill.points, games=skill.races
        )


def _best(
    board: str, order: Order, results: Sequence[Result], lapses_at: datetime | None = None
) -> Iterator[Entry]:
    if candidates := [result for result in results if result.won or not order.wins_only]:
        best = min(candidates, key=order.key)
        figure = best.time_ms if order is Order.TIME else best.score
        yield Entry(
            board=board, key=order.key(best), result=best, figure=figure, lapses_at=lapses_at
        )


def _of_streaks(
    streak: names.Streak, found: Streaks[Result], lapses_at: datetime | None = None
) -> Iterator[Entry]:
    for span, run in [(names.Span.CURRENT, found.current), (names.Span.LONGEST, found.longest)]:
        if run is not None:
            yield Entry(
                board=names.streaks(streak, span),
                key=sort_key(-run.length, then=run.last),
                result=run.last,
                figure=run.length,
                games=run.length,
                lapses_at=lapses_at if span is names.Span.CURRENT else None,
            )
