"""Filters that turn a value into what a page shows: times, names, and labels for stored values."""

import re
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.competitions.stops import StoppedBecause
from games.log import Status
from games.players.models import Player
from games.rules import FREECELL, LAST_DEAL, find_variant
from games.solver import Difficulty

register = template.Library()

_STATUSES: dict[str, StrOrPromise] = {
    Status.PLAYING: _("Playing"),
    Status.WON: _("Won"),
    Status.RESIGNED: _("Resigned"),
    Status.EXPIRED: _("Expired"),
    StoppedBecause.CANCELLED: _("Event cancelled"),
    StoppedBecause.REMOVED: _("Removed from the event"),
    StoppedBecause.LEFT_CLUB: _("No longer in the club"),
    StoppedBecause.DECIDED: _("Already decided"),
    StoppedBecause.CALLED_OFF: _("Called off"),
}
_DIFFICULTIES: dict[str, StrOrPromise] = {
    Difficulty.EASY: pgettext_lazy("difficulty", "easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "medium"),
    Difficulty.HARD: pgettext_lazy("difficulty", "hard"),
    Difficulty.VERY_HARD: pgettext_lazy("difficulty", "very hard"),
}


@register.filter
def status_label(status: str) -> StrOrPromise:
    """For a game's status, or for why its competition stopped it."""
    return _STATUSES[status]


@register.filter
def difficulty_label(difficulty: str) -> StrOrPromise:
    """Empty for a daily whose difficulty has not been measured."""
    return _DIFFICULTIES.get(difficulty, "")


@register.filter
def variant_name(key: str) -> str:
    return find_variant(key).name


@register.filter
def variant_query(key: str) -> str:
    """What the URL of a deal's page ends with. Classic FreeCell's has no query."""
    return "" if key == FREECELL.key else f"?variant={key}"


@register.filter
def deal_after(deal: int) -> int | None:
    return deal + 1 if deal < LAST_DEAL else None


@register.filter
def clock(time_ms: int) -> str:
    """A game's time as `1:02.3`, or `1:02:03.4` from an hour up."""
    seconds, tenths = divmod(time_ms // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    leading = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{leading}:{seconds:02}.{tenths}"


@register.filter
def time_gap(behind_ms: int) -> SafeString:
    """How far a game is behind another, as `+0:04.2`, or ahead of it, as `−0:04.2`."""
    side, sign = ("behind", "+") if behind_ms > 0 else ("ahead", "−")
    if abs(behind_ms) < 100:
        side, sign = "level", ""
    return format_html('<span class="gap {}">{}{}</span>', side, sign, clock(abs(behind_ms)))


@register.filter
def minutes_and_seconds(seconds: int) -> str:
    """A time limit as `5:00`."""
    return clock(1000 * seconds).removesuffix(".0")


@register.filter
def profile_url(player: Player) -> str:
    """`reverse` does not escape a slash in a name, and a browser would then follow any `..`."""
    return reverse("profile", args=["-"]).removesuffix("-") + quote(player.username, safe="")


@register.filter
def linked(player: Player) -> SafeString:
    if player.erased:
        return format_html('<span class="faint">{}</span>', player.username)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', profile_url(player), player.display_name)


@register.filter
def breakable(name: str) -> SafeString:
    """For a heading. If it needs two lines, BraveOtter123 breaks between its words."""
    words = re.split(r"(?<=[a-z])(?=[A-Z\d])", name)
    return SafeString("<wbr>".join(map(escape, words)))


@register.filter
def with_code(text: str) -> SafeString:
    """Render a docstring as HTML, with text in backticks as code."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
