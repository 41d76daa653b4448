"""The streak that losing a game would end, or that winning it has extended."""

from datetime import date, datetime

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.daily.days import day_at
from games.modes import Scope
from games.rules import find_variant
from games.store.models import Game
from games.store.reading import replay
from leaderboards.boards import specs
from leaderboards.boards.models import Entry
from leaderboards.boards.specs import LeaderboardSpec, Span, Streak
from leaderboards.moderation.effects import voiding_of


def streak_of(game: Game) -> LeaderboardSpec | None:
    """The leaderboard of the current streak that a game counts toward."""
    if Scope.DAILY_STREAK in game.mode.leaderboards:
        spec = specs.streaks(Streak.DAILY, Span.CURRENT)
    elif Scope.SOLO_STREAK in game.mode.leaderboards and (streak := specs.solo_streak_of(game)):
        spec = specs.streaks(streak, Span.CURRENT, find_variant(game.variant))
    else:
        return None
    return spec.for_bots(game.player.is_bot)


def streak_at_stake(game: Game) -> int:
    """Its length. The game is open, or is unsaved because it is about to be started."""
    if (spec := streak_of(game)) is None:
        return 0
    for length, last_day in _current_streak(game.player_id, spec.key, timezone.now()):
        day = day_at(game.started_at)
        # Yesterday's attempt can still be running after today's is won.
        return length if last_day is None or (last_day < day and not voiding_of(day)) else 0
    return 0


def streak_lost_by_resigning(game: Game) -> int:
    """A hint has ended the streak already."""
    return 0 if replay(game).state.hinted else streak_at_stake(game)


def streak_reached() -> Subquery:
    """For a game that is the last win of a current or longest streak, that streak's length."""
    entries = Entry.objects.filter(
        player_id=OuterRef("player_id"),
        result_id=OuterRef("pk"),
        scope__in=[Scope.DAILY_STREAK.value, Scope.SOLO_STREAK.value],
    )
    return Subquery(entries.values("value")[:1])


def _current_streak(
    player_id: str, key: str, now: datetime
) -> QuerySet[Entry, tuple[int, date | None]]:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=now)
    entries = Entry.objects.filter(unexpired, player_id=player_id, leaderboard=key)
    return entries.values_list("value", "result__day")
