from datetime import date, timedelta
from typing import Any

from django.template.defaultfilters import date as format_date
from django.utils import timezone
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from frontend.table.presenting import Presentation
from games.access import VisibleGame
from games.log import GameState
from games.modes import DAILY
from games.store.models import Game


class Daily(Presentation):
    mode = DAILY
    start_page = "daily"
    running_reminder = _("Your daily attempt is running.")
    resign_warning = _("There is no second attempt at a daily.")
    restart_warning = _("This is still your one attempt at this daily.")
    deadline_note = _(
        "Moves count only if they reach the server by an hour after the daily’s day ends."
    )
    sealed_note = _("Sealed until you have won today’s daily, or it has closed.")
    sealed_template = "daily/sealed.html"
    shares_one_deal = True
    result_template = "daily/result_panel.html"

    def title(self, visible: VisibleGame) -> str:
        # Translators: A day and month, in the format of Django's date filter. "j F" is "1 March".
        day_and_month = format_date(self.day_of(visible.game), pgettext("date format", "j F"))
        return gettext("Daily, %(date)s") % {"date": day_and_month}

    def day_of(self, game: Game) -> date:
        return game.attempt.daily_id

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        """How long until the next daily, or that there is a newer one already."""
        left = visible.game.attempt.daily.closes_at - timezone.now()
        left_ms = left // timedelta(milliseconds=1)
        return {"next_daily_in_ms": left_ms} if left_ms > 0 else {"has_newer_daily": True}

    def streak_warning(self, wins: int) -> str:
        return ngettext(
            "This ends your streak of %(wins)s daily win.",
            "This ends your streak of %(wins)s daily wins.",
            wins,
        ) % {"wins": wins}


PRESENTATIONS = [Daily()]
