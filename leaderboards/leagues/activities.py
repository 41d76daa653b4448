"""Telling each player their place in their own division when a league is over."""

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


NEWS = [
    News(
        kind,
        ItemKind.EVENT_FINISHED,
        _with_place_in_division,
        audience,
        replaces_earlier=kind == CORRECTED,
        within="league",
    )
    for kind in (FINISHED, CORRECTED)
]
