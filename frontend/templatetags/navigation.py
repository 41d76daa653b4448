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
    note: StrOrPromise = ""
    also: tuple[str, ...] = ()
    """The first parts of the other paths that belong to it."""


class Group(NamedTuple):
    """One button of the bar, and the menu that it opens."""

    id: str
    title: StrOrPromise
    icon: str
    sections: tuple[Section, ...]


HOME = Section("home", _("Home"), "home")
_LEADERBOARDS = Section("leaderboards", _("Leaderboards"), "podium", _("Who is fastest"))
_PLAY = (
    Section("daily", _("Daily"), "calendar", _("One deal a day"), also=("archive",)),
    Section("solo", _("Solo"), "cards", _("A new deal, ranked")),
    Section("races", _("Races"), "bolt", _("Live, against others")),
    Section("challenges", _("Challenges"), "swords", _("Against a friend, at any time")),
    Section(
        "find-deal", _("Deals"), "grid", _("Practice, with hints"), also=("solutions", "positions")
    ),
)
_COMPETE = (
    Section(
        "tournaments",
        _("Tournaments"),
        "trophy",
        _("Also leagues and knockouts"),
        also=("series", "leagues", "knockouts"),
    ),
    Section("clubs", _("Clubs"), "people", _("For friends, family or the office")),
    _LEADERBOARDS,
    Section("players", _("Players"), "person", _("Find and follow them")),
    Section("watch", _("Watch"), "eye", _("Live games and replays")),
)
_IMPROVE = (
    Section("puzzles", _("Puzzles"), "puzzle", _("Each takes under a minute")),
    Section("analysis", _("Analysis"), "search", _("See which moves still win")),
    Section("lesson", _("First lesson"), "book", _("Learn it in three minutes")),
)
_MORE = (Section("help", _("Help"), "help"), Section("fair-play", _("Fair play"), "shield"))
MENU = (
    Group("play-menu", _("Play"), "cards", _PLAY),
    Group("compete-menu", _("Compete"), "trophy", _COMPETE),
    Group("improve-menu", _("Improve"), "hint", _IMPROVE),
    Group("menu", _("More"), "menu", _MORE),
)


@register.simple_tag(takes_context=True)
def navigation(context: Context, *, at_table: bool = False) -> SafeString:
    """A table's page has to be small, so it gets no icons or notes. Its settings have the theme."""
    request = context.get("request")
    return _render(_route_of(request.path) if request else None, at_table, get_language())


def _route_of(path: str) -> str | None:
    # A day's and a deal's leaderboards are under those paths, but look like the other leaderboards.
    if path.endswith("/leaderboard") or path.removeprefix("/daily/").replace("-", "").isdigit():
        return _LEADERBOARDS.route
    return _routes_by_first_part().get(_first_part(path))


@cache
def _routes_by_first_part() -> dict[str, str]:
    sections = [HOME, *(section for group in MENU for section in group.sections)]
    return {
        part: section.route
        for section in sections
        for part in (_first_part(reverse(section.route)), *section.also)
    }


def _first_part(path: str) -> str:
    return path.removeprefix("/").partition("/")[0]


@cache
def _render(current: str | None, at_table: bool, language: str) -> SafeString:
    context = {"home": HOME, "menu": MENU, "current": current, "at_table": at_table}
    return SafeString(render_to_string("parts/navigation.html", context))
