"""The streak that losing a game would end."""

from django.utils import timezone

from games.daily.days import day_at
from games.modes import Scope
from games.rules import find_variant
from games.store.models import Game
from games.store.reading import replay
from leaderboards.boards import specs
from leaderboards.boards.plain_sql import current_streak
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
    for length, last_day in current_streak(game.player_id, spec.key, timezone.now()):
        day = day_at(game.started_at)
        # Yesterday's attempt can still be running after today's is won.
        return length if last_day is None or (last_day < day and not voiding_of(day)) else 0
    return 0


def streak_lost_by_resigning(game: Game) -> int:
    """A hint has ended the streak already."""
    return 0 if replay(game).state.hinted else streak_at_stake(game)
