"""Short ways to name a leaderboard."""

from games.daily.days import today
from games.rules import Setup
from leaderboards.standings import specs
from leaderboards.standings.boards import leaderboard


def daily_board(day, order):
    return leaderboard(specs.daily(day, order))


def solo_board(order, period=specs.Period.ALL):
    return leaderboard(specs.solo(period, today(), order))


def practice_board(deal, order, viewer):
    return leaderboard(specs.deal(Setup.from_deal(deal), order), viewer)


def season_board(month):
    return leaderboard(specs.season(month))


def streak_board(streak, span):
    return leaderboard(specs.streaks(streak, span))


def rating_board():
    return leaderboard(specs.RATINGS)
