"""Shortcuts for reading a leaderboard."""

from games.daily.days import today
from games.rules import Setup
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard


def daily_leaderboard(day, order):
    return leaderboard(specs.daily(day, order))


def solo_leaderboard(order, period=specs.Period.ALL):
    return leaderboard(specs.solo(period, today(), order))


def deal_leaderboard(deal, order, viewer):
    return leaderboard(specs.deal(Setup.from_deal(deal), order), viewer)


def season_leaderboard(month):
    return leaderboard(specs.season(month))


def streak_leaderboard(streak, span):
    return leaderboard(specs.streaks(streak, span))


def rating_leaderboard():
    return leaderboard(specs.RATINGS)
