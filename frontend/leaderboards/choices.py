"""Which leaderboard a page's URL chooses. The page's socket is given the same URL."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.urls import ResolverMatch, reverse
from django.utils.http import urlencode

from frontend.http.forms import Form, OptionField
from games.daily.days import parse_day, parse_month, today
from games.modes import Scope
from games.play.ranked_deals import find_difficulty
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import FREECELL, Setup, Variant, find_variant, parse_deal_number
from games.solver import Difficulty
from leaderboards.boards import specs
from leaderboards.boards.reading import Leaderboard, find_leaderboard
from leaderboards.boards.specs import LeaderboardSpec, Period, Span, Streak
from leaderboards.scoring.orders import Order

Choices = dict[str, Any]


class _Form(Form):
    variant = forms.CharField(required=False)
    club = forms.CharField(required=False)
    bots = OptionField("bots", ["true", "false"], "false")
    following = OptionField("following", ["true", "false"], "false")

    def clean_variant(self) -> Variant:
        """Raises `Malformed`."""
        return find_variant(self.cleaned_data["variant"] or FREECELL.key)


class _SameDealForm(_Form):
    by = OptionField("by", Order, Order.TIME)


class _SoloForm(_Form):
    by = OptionField("by", specs.SOLO_ORDERS, Order.TIME)
    period = OptionField("period", Period, Period.ALL)
    difficulty = forms.CharField(required=False)

    def clean_difficulty(self) -> Difficulty | None:
        """Raises `Malformed`."""
        return find_difficulty(typed) if (typed := self.cleaned_data["difficulty"]) else None


class _StreakForm(_Form):
    of = OptionField("of", Streak, Streak.DAILY)
    span = OptionField("span", Span, Span.CURRENT)


def _daily(choices: Choices, date: str | None = None) -> LeaderboardSpec:
    return specs.daily(parse_day(date) if date else today(), choices["by"])


def _deal(choices: Choices, deal: str) -> LeaderboardSpec:
    return specs.deal(Setup.from_deal(parse_deal_number(deal)), choices["by"])


def _solo(choices: Choices) -> LeaderboardSpec:
    return specs.solo(choices["period"], today(), choices["by"], difficulty=choices["difficulty"])


def _monthly(_: Choices, month: str | None = None) -> LeaderboardSpec:
    return specs.monthly(parse_month(month) if month else today())


# By the name of the page.
_PAGES: dict[str | None, tuple[type[_Form], Callable[..., LeaderboardSpec]]] = {
    "leaderboards": (_SameDealForm, _daily),
    "daily-leaderboard": (_SameDealForm, _daily),
    "deal-leaderboard": (_SameDealForm, _deal),
    "solo-leaderboard": (_SoloForm, _solo),
    "month-leaderboard": (_Form, _monthly),
    "streak-leaderboard": (_StreakForm, lambda c: specs.streaks(c["of"], c["span"])),
    "rating-leaderboard": (_Form, lambda _: specs.RATINGS),
}


class Chosen(NamedTuple):
    leaderboard: Leaderboard
    choices: Choices
    """Every choice that the page offers, with its default if it was not made."""
    query: dict[str, str]
    """The choices that were made, as they are written in a link."""


def choose_leaderboard(page: ResolverMatch, query: QueryDict, viewer: Player | None) -> Chosen:
    """Raises `Refusal`."""
    if page.view_name not in _PAGES:
        raise Refusal("not_found", gettext_noop("There is no leaderboard at this URL"))
    form, spec_for = _PAGES[page.view_name]
    choices = form(query).cleaned_or_refused()
    spec = spec_for(choices, **page.kwargs)
    switches = {name: choices[name] == "true" for name in ("bots", "following")}
    found = find_leaderboard(spec, viewer, choices["variant"], choices["club"], **switches)
    return Chosen(
        found, choices, {name: str(query[name]).strip() for name in choices if query.get(name)}
    )


def page_url(spec: LeaderboardSpec) -> str:
    """The page of a leaderboard that `specs.of_game` returns."""
    match spec:
        case LeaderboardSpec(scope=Scope.DAILY, period=specs.Days(first=day)):
            path = reverse("daily-leaderboard", args=[day])
        case LeaderboardSpec(scope=Scope.DEAL):
            path = reverse("deal-leaderboard", args=[spec.deal])
        case _:
            path = reverse("solo-leaderboard")
    choices = {
        "by": spec.order is not Order.TIME and spec.order,
        "variant": spec.variant != FREECELL and spec.variant.key,
        "difficulty": spec.difficulty,
        "bots": spec.bots and "true",
    }
    query = urlencode({name: value for name, value in choices.items() if value})
    return f"{path}?{query}" if query else path
