"""A daily's picture for link previews."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.previews.drawing import PodiumRow, Preview
from frontend.previews.pictures import as_response, name_of
from frontend.templatetags.formatting import clock
from games.daily.days import parse_day
from games.daily.models import Daily
from games.rules import FREECELL
from games.seals import is_sealed
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.placings.engines import PODIUM_RANKS
from leaderboards.scoring.orders import Order


@require_safe
def picture(request: HttpRequest, date: str) -> HttpResponse:
    return as_response(_of_daily(parse_day(date)))


def _of_daily(day: date) -> Preview:
    daily = Daily.objects.filter(date=day).first()
    winners = leaderboard(specs.daily(day, Order.TIME))
    podium = tuple(
        PodiumRow(row.rank, name_of(row.result.player), clock(row.result.time_ms))
        for row in winners.page(PODIUM_RANKS)
    )
    if count := winners.total():
        line = ngettext("%(count)s winner", "%(count)s winners", count) % {"count": count}
    else:
        line = _("One deal, the same for all")
    title = date_format(day, "DATE_FORMAT")
    if daily is None or is_sealed(daily.setup, None):
        return Preview(_("Daily deal"), title, (line,), podium, FREECELL)
    kicker = f"{_('Daily deal')} #{daily.deal}"
    return Preview(kicker, title, (line,), podium, daily.setup.board)
