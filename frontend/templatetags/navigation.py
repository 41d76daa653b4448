"""The site's navigation: every section that it offers, and which of them a page belongs to."""

from functools import cache
from typing import NamedTuple

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

register = template.Library()


class Section(NamedTuple):
    route: str
    label: StrOrPromise
    icon: str
    also: tuple[str, ...] = ()
    """The first parts of the other paths that belong to it."""


HOME = Section("home", _("Home"), "home")
DAILY = Section("daily", _("Daily"), "calendar", also=("archive",))
SOLO = Section("solo", _("Solo"), "cards")
RACES = Section("races", _("Races"), "bolt")
CHALLENGES = Section("challenges", _("Challenges"), "swords")
PLAYERS = Section("players", _("Players"), "person")
DEALS = Section("find-deal", _("Deals"), "grid", also=("solutions", "positions"))
TOURNAMENTS = Section("tournaments", _("Tournaments"), "trophy", also=("series",))
CLUBS = Section("clubs", _("Clubs"), "people", also=("knockouts",))
LEADERBOARDS = Section("leaderboards", _("Leaderboards"), "podium")
WATCH = Section("watch", _("Watch"), "eye")
PUZZLES = Section("puzzles", _("Puzzles"), "puzzle")
ANALYSIS = Section("analysis", _("Analysis"), "search")
LESSON = Section("lesson", _("First lesson"), "book")
HELP = Section("help", _("Help"), "help", also=("fair-play",))

MENU = (
    (_("Play"), (DAILY, SOLO, RACES, CHALLENGES, DEALS)),
    (_("Compete"), (TOURNAMENTS, CLUBS, PLAYERS, LEADERBOARDS, WATCH)),
    (_("Improve"), (PUZZLES, ANALYSIS, LESSON, HELP)),
)
_IN_BAR = (HOME, DAILY, SOLO, RACES, PUZZLES)
_IN_WIDE_BAR = (TOURNAMENTS, CLUBS, LEADERBOARDS, WATCH)


@register.simple_tag(takes_context=True)
def navigation(context: Context, *, at_table: bool = False) -> SafeString:
    """A table's page has to be small, so it gets no icons. Its settings have the theme."""
    request = context.get("request")
    return _render(_route_of(request.path) if request else None, at_table, get_language())


def _route_of(path: str) -> str | None:
    # A day's and a deal's leaderboards are under those paths, but look like the other leaderboards.
    if path.endswith("/leaderboard") or path.removeprefix("/daily/").replace("-", "").isdigit():
        return LEADERBOARDS.route
    return _routes_by_first_part().get(_first_part(path))


@cache
def _routes_by_first_part() -> dict[str, str]:
    sections = [HOME, *(section for _title, group in MENU for section in group)]
    return {
        part: section.route
        for section in sections
        for part in (_first_part(reverse(section.route)), *section.also)
    }


def _first_part(path: str) -> str:
    return path.removeprefix("/").partition("/")[0]


@cache
def _render(current: str | None, at_table: bool, language: str) -> SafeString:
    sections = {"bar": _IN_BAR, "wide_bar": _IN_WIDE_BAR, "menu": MENU}
    context = sections | {"current": current, "at_table": at_table}
    return SafeString(render_to_string("parts/navigation.html", context))
