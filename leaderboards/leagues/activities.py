"""Telling each player their place in their own division when a league or a round is over."""

from django.utils.translation import gettext as _

from games.inbox.events import audience
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from games.leagues.models import League
from leaderboards.leagues.reading import own_row, table_of
from leaderboards.placings.activities import with_own_place
from leaderboards.placings.placing import CORRECTED, FINISHED


def _with_place_in_division(told: Told) -> Line:
    league = told.event
    assert isinstance(league, League)
    if league.divisions == 1 or (own := own_row(league, told.reader)) is None:
        return with_own_place(told)
    text = _("Your place is %(rank)d of %(total)d in division %(division)d.")
    total = table_of(league, own.division).count()
    return with_own_place(told, text % {"rank": own.rank, "total": total, "division": own.division})


def _with_points(told: Told) -> Line:
    league = told.event.whole
    assert isinstance(league, League)
    number = next(one.number for one in league.schedule if one.pk == told.event.pk)
    own = own_row(league, told.reader)
    if own is None or (cell := own.cells.get(number)) is None:
        return with_own_place(told)
    if league.divisions == 1:
        text = _("Your place is %(rank)d, for %(points)d points.")
    else:
        text = _("Your place in division %(division)d is %(rank)d, for %(points)d points.")
    place = text % {"division": own.division, "rank": cell.rank, "points": cell.points}
    return with_own_place(told, place)._replace(path=league.get_absolute_url())


NEWS = [
    News(
        kind,
        ItemKind.EVENT_FINISHED,
        word,
        audience,
        replaces_earlier=kind == CORRECTED,
        within=within,
    )
    for kind in (FINISHED, CORRECTED)
    for within, word in (("league", _with_place_in_division), ("part of league", _with_points))
]
