"""Computing the leaderboard entries that one player should have."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from games.daily.days import day_at, end_of
from games.daily.models import OVERTIME
from games.modes import Scope
from games.players.models import Player
from games.rules import find_variant
from leaderboards.boards import specs
from leaderboards.boards.models import Entry
from leaderboards.boards.specs import LeaderboardSpec, Span, Streak
from leaderboards.moderation.effects import is_eligible, voided_days, why_not_counted
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order, paused_key, sort_key

_ONE_DAY = timedelta(days=1)


class PlayerEntries:
    """A player's entries, as their results are added in order.

    A rebuild adds every result to no entries. A new result is added to the stored ones, so its cost
    does not grow with the player's games. Months and ratings depend on other players, and are
    computed elsewhere.

    A solo streak is never pieced together with an adopted guest's games, or anyone could adopt only
    the guests who won. Each guest has its own streak until its adoption, when the longer goes on.
    """

    def __init__(self, player: Player, stored: Iterable[Entry] = ()) -> None:
        self._player = player
        self._entries = {entry.leaderboard: entry for entry in stored}
        self._of_guests: dict[str, PlayerEntries] = {}

    def add_all(self, results: Iterable[Result], scopes: Collection[Scope] = tuple(Scope)) -> None:
        """The results must come from `in_order`."""
        for result in results:
            why: str = result.why  # type: ignore[attr-defined]
            for spec in leaderboards_of(result, self._player):
                if spec.scope not in scopes:
                    continue
                if isinstance(spec.order, Order) and not why:
                    self._keep_if_best(spec, spec.order, result)
                elif spec.order is Span.CURRENT:
                    self._streaks_for(spec, result)._add_to_streak(spec, result, why)
        for guest_id in list(self._of_guests):
            self._take_over_streaks(guest_id)

    def unexpired(self) -> list[Entry]:
        now = timezone.now()
        entries = self._entries.values()
        return [entry for entry in entries if entry.expires_at is None or entry.expires_at > now]

    def _keep_if_best(self, spec: LeaderboardSpec, order: Order, result: Result) -> None:
        if result.won or not order.wins_only:
            key = paused_key(result) if result.paused else order.key(result)
            best = self._entries.get(spec.key)
            if best is None or key < best.key:
                ends = (
                    end_of(spec.period.last) if spec.scope is Scope.SOLO and spec.period else None
                )
                self._put(spec, result, key=key, value=order.value_of(result), expires_at=ends)

    def _streaks_for(self, spec: LeaderboardSpec, result: Result) -> "PlayerEntries":
        if spec.scope is not Scope.SOLO_STREAK:
            return self
        if guest_id := result.game.adopted_from:
            return self._of_guests.setdefault(guest_id, PlayerEntries(self._player))
        for guest_id in list(self._of_guests):
            if self._adopted_at[guest_id] <= result.finished_at:
                self._take_over_streaks(guest_id)
        return self

    def _take_over_streaks(self, guest_id: str) -> None:
        for key, entry in self._of_guests.pop(guest_id)._entries.items():
            if key not in self._entries or entry.value > self._entries[key].value:
                self._entries[key] = entry

    @cached_property
    def _adopted_at(self) -> dict[str, datetime]:
        return dict(self._player.adoptions.values_list("guest", "made_at"))

    def _add_to_streak(self, spec: LeaderboardSpec, result: Result, why: str) -> None:
        """A voided day and a held win neither extend nor end a streak."""
        day = result.day if spec.scope is Scope.DAILY_STREAK else None
        if day and day in self._voided_days:
            return
        current = self._entries.pop(spec.key, None)
        missed_a_day = day and current and current.expires_at and current.expires_at <= end_of(day)
        if missed_a_day:
            current = None
        expires_at = self._last_chance_after(day) if day else None
        if why == "held" and current:
            self._put_streak(spec, current.result, current.value, expires_at)
        elif result.won and not why:
            length = current.value + 1 if current else 1
            self._put_streak(spec, result, length, expires_at)
            longest = self._entries.get((record := spec.in_order(Span.LONGEST)).key)
            if longest is None or length > longest.value:
                self._put_streak(record, result, length, None)

    def _last_chance_after(self, day: date) -> datetime:
        """When a daily streak that has reached `day` expires, unless another daily is won."""
        day += _ONE_DAY
        while day in self._voided_days:
            day += _ONE_DAY
        return end_of(day) + OVERTIME

    @cached_property
    def _voided_days(self) -> set[date]:
        return voided_days()

    def _put_streak(
        self, spec: LeaderboardSpec, last: Result, length: int, expires_at: datetime | None
    ) -> None:
        key = sort_key(-length, then=last)
        self._put(spec, last, key=key, value=length, games=length, expires_at=expires_at)

    def _put(self, spec: LeaderboardSpec, result: Result, **fields: object) -> None:
        self._entries[spec.key] = Entry.on(spec, self._player, result=result, **fields)


def in_order(results: QuerySet[Result]) -> QuerySet[Result]:
    """In the order of streaks, each with its game and with `why` it does not count."""
    annotated = results.select_related("game").annotate(why=why_not_counted())
    return annotated.order_by("day", "finished_at", "pk")


def leaderboards_of(result: Result, player: Player) -> list[LeaderboardSpec]:
    """The leaderboards that a result can change by itself."""
    found = (spec for scope in result.mode.leaderboards for spec in _in_scope(scope, result))
    return [spec.for_bots(player.is_bot) for spec in found]


def rating_entries(player: Player) -> Iterator[Entry]:
    """At most one. Provisional ratings are ranked below the rest."""
    if player.erased or (rating := player.ratings.order_by("races").last()) is None:
        return
    skill, spec = rating.skill, specs.RATINGS.for_bots(player.is_bot)
    for latest in player.results.filter(is_eligible(), game__finish__result_id=rating.result_id):
        key = sort_key(skill.provisional, -skill.points, then=latest)
        yield Entry.on(spec, player, key=key, result=latest, value=skill.points, games=skill.races)


def _in_scope(scope: Scope, result: Result) -> list[LeaderboardSpec]:
    game = result.game
    match scope:
        case Scope.DAILY if result.day:
            return [specs.daily(result.day, order) for order in Order]
        case Scope.DAILY_STREAK if result.day:
            return [specs.streaks(Streak.DAILY, span) for span in Span]
        case Scope.DEAL if result.deal:
            # A win's score depends on its time too.
            orders = [Order.MOVES] if result.paused else list(Order)
            return [specs.deal(result.setup, order) for order in orders]
        case Scope.SOLO:
            day = day_at(result.finished_at)
            return [
                specs.solo_of(game, period, day, order)
                for period in specs.Period
                for order in specs.SOLO_ORDERS
            ]
        case Scope.SOLO_STREAK if streak := specs.solo_streak_of(game):
            return [specs.streaks(streak, span, find_variant(game.variant)) for span in Span]
    return []
