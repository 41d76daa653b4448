"""Mail, for those who have asked for it, when their daily streak is about to end."""

from datetime import date, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext

from games.activity.wording import time_of
from games.daily.days import end_of, today
from games.daily.models import Attempt, Daily
from games.inbox import mail
from games.inbox.news import Line
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.modes import DAILY
from games.players.models import Player
from games.store.models import Game
from leaderboards.boards.streaks_at_stake import streak_at_stake

FIND_STREAKS = "find_streaks_at_stake"
"""Its key is the day."""
REMIND_OF_STREAK = "remind_of_streak"
"""Its key is the player's id, and its detail the day."""

_WARNING = timedelta(hours=4)


def schedule_reminders(instance: Daily, created: bool, **_: object) -> None:
    if created and settings.EMAIL_HOST:
        enqueue(FIND_STREAKS, str(instance.date), due_at=instance.closes_at - _WARNING)


def find_streaks(work: Work) -> None:
    enqueue(REMIND_OF_STREAK, *mail.those_who_chose(mail.STREAK_ENDING), detail=work.key)


def remind_of_streak(work: Work) -> None:
    """Only while they can still keep it."""
    day = date.fromisoformat(max(work.details))
    if day != today() or Attempt.objects.filter(daily=day, player=work.key).exists():
        return
    for player in Player.objects.filter(pk=work.key, suspended=False):
        if days := streak_at_stake(Game(player=player, kind=DAILY.key, started_at=timezone.now())):
            with mail.in_language_of(player):
                line = Line(_warning(days, day), reverse("attempt"))
                mail.send_if_chosen(player, mail.STREAK_ENDING, line, work)


def _warning(days: int, day: date) -> str:
    return ngettext(
        "Your streak of %(days)d day ends on %(time)s, unless you win today’s deal.",
        "Your streak of %(days)d days ends on %(time)s, unless you win today’s deal.",
        days,
    ) % {"days": days, "time": time_of(end_of(day))}
