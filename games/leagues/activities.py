"""An organiser's reminder of a round, and the news of a promotion or a relegation."""

from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.wording import time_of
from games.competitions.models import Competition
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from games.leagues.models import League
from games.leagues.players import NEW_DIVISION, divisions_of
from games.leagues.rounds import REMINDED, absent_from
from games.tournaments.models import Tournament


def _absent(activity: Activity, competition: Competition | None) -> list[str]:
    assert isinstance(competition, Tournament)
    return list(absent_from(competition).values_list("pk", flat=True))


def _reminder(told: Told) -> Line | None:
    event = told.event
    if event.cancelled or event.closes_at is None:
        return None
    text = _("A reminder from the organisers: you can play %(event)s until %(time)s.")
    values = {"event": event.title, "time": time_of(event.closes_at)}
    return Line(text % values, event.get_absolute_url())


def _moved(activity: Activity, league: Competition | None) -> dict[str, dict[str, int]]:
    assert isinstance(league, League)
    assert league.previous is not None
    before, now, lowest = divisions_of(league.previous), divisions_of(league), league.divisions
    members = league.club.memberships.values_list("player", flat=True)
    moves = {
        one: {"was": before.get(one, lowest), "division": now.get(one, lowest)} for one in members
    }
    return {one: move for one, move in moves.items() if move["was"] != move["division"]}


def _new_division(told: Told) -> Line:
    if told.params["division"] < told.params["was"]:
        text = _("You go up to division %(division)d in %(event)s.")
    else:
        text = _("You go down to division %(division)d in %(event)s.")
    values = {"division": told.params["division"], "event": told.event.title}
    return Line(text % values, told.event.get_absolute_url())


NEWS = [
    News(REMINDED, ItemKind.EVENT_CLOSING, _reminder, _absent),
    News(NEW_DIVISION, ItemKind.EVENT_CHANGED, _new_division, _moved),
]
