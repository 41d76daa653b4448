"""Shortcuts for reading a leaderboard."""

from io import StringIO

from django.core.management import CommandError, call_command

from games.daily.days import today
from games.rules import Setup
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.moderation.models import Case
from leaderboards.scoring.orders import Order


def daily_leaderboard(day, order):
    return leaderboard(specs.daily(day, order))


def solo_leaderboard(order, period=specs.Period.ALL):
    return leaderboard(specs.solo(period, today(), order))


def deal_leaderboard(deal, order, viewer):
    return leaderboard(specs.deal(Setup.from_deal(deal), order), viewer)


def month_leaderboard(month):
    return leaderboard(specs.monthly(month))


def streak_leaderboard(streak, span):
    return leaderboard(specs.streaks(streak, span))


def rating_leaderboard():
    return leaderboard(specs.RATINGS)


def is_open(game):
    return Case.objects.get(game=game).urgency > 0


def winners():
    return [row.result.game for row in daily_leaderboard(today(), Order.TIME).page(9)]


def audit():
    """The problems that the command prints."""
    errors = StringIO()
    try:
        call_command("audit", stdout=StringIO(), stderr=errors)
    except CommandError:
        return errors.getvalue().splitlines()
    return []
