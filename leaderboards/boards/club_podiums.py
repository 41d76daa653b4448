"""Telling each club's webhook who won the daily among its members."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs.models import Club
from games.clubs.webhooks import announce
from games.daily.models import OVERTIME, Daily
from leaderboards.boards import specs
from leaderboards.boards.reading import LeaderboardRow, leaderboard
from leaderboards.scoring.orders import Order

# Time for the last results to be verified and ranked.
_SETTLING = timedelta(minutes=1)
# After a longer outage, a podium is no longer news.
_NEWS_FOR = timedelta(hours=12)
_CLUBS_PER_STEP = 50


def announce_club_podiums() -> bool:
    """Each is announced once, however many processes run this. Returns whether more may wait."""
    latest = timezone.now() - OVERTIME - _SETTLING
    daily = Daily.objects.filter(closes_at__range=(latest - _NEWS_FOR, latest)).first()
    if daily is None:
        return False
    waiting = Club.objects.exclude(webhook="").exclude(podium_day__gte=daily.date)
    clubs = list(waiting[:_CLUBS_PER_STEP])
    for club in clubs:
        with transaction.atomic():
            if waiting.filter(pk=club.pk).update(podium_day=daily.date):
                _announce(club, daily.date)
    return len(clubs) == _CLUBS_PER_STEP


def _announce(club: Club, day: date) -> None:
    if rows := leaderboard(specs.daily(day, Order.TIME), club=club).page(3):
        lines = [f"The daily of {day.day} {day:%B} in {club.name}:", *map(_line, rows)]
        announce(club, "\n".join(lines), f"/daily/{day}?club={club.id}")


def _line(row: LeaderboardRow) -> str:
    minutes, seconds = divmod(row.result.time_ms // 1000, 60)
    return f"{row.rank}. {row.result.player.display_name}, {minutes}:{seconds:02}"
