"""Open Graph tags. They make no query, and hold no card, deal number or result."""

from datetime import date
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.clubs.models import Club
from games.puzzles.models import Puzzle
from games.races.models import Race
from games.store.models import Game
from games.tournaments.models import Tournament

register = template.Library()

_MAX_DESCRIPTION_LENGTH = 200


@register.simple_tag(takes_context=True)
def game_preview(context: RequestContext, game: Game) -> SafeString:
    names = {"name": game.player.display_name, "mode": game.mode.name}
    title = _("%(name)s’s %(mode)s game") % names
    description = _("Watch it live, or replay it move by move.")
    return _tags(context, title, description, reverse("game-preview", args=[game.id]))


@register.simple_tag(takes_context=True)
def daily_preview(context: RequestContext, day: date) -> SafeString:
    title = _("Daily challenge, %(day)s") % {"day": date_format(day, "DATE_FORMAT")}
    description = _("One FreeCell deal, the same for everyone. One try, against the clock.")
    return _tags(context, title, description, reverse("daily-preview", args=[day]))


@register.simple_tag(takes_context=True)
def race_preview(context: RequestContext, race: Race) -> SafeString:
    description = _("Everyone gets the same FreeCell deal at the same moment. Race, or watch.")
    return _tags(context, race.title, description, reverse("race-preview", args=[race.id]))


@register.simple_tag(takes_context=True)
def club_preview(context: RequestContext, club: Club) -> SafeString:
    description = club.description or _("A FreeCell club, with its own leaderboards and events.")
    return _tags(context, club.name, description, reverse("club-preview", args=[club.id]))


@register.simple_tag(takes_context=True)
def tournament_preview(context: RequestContext, tournament: Tournament) -> SafeString:
    if tournament.is_arena:
        description = _("A FreeCell arena: win as many deals as you can before it closes.")
    else:
        description = _("A FreeCell tournament: the same deals for everyone, one try at each.")
    picture = reverse("tournament-preview", args=[tournament.id])
    return _tags(context, tournament.name, description, picture)


@register.simple_tag(takes_context=True)
def puzzle_preview(context: RequestContext, puzzle: Puzzle) -> SafeString:
    description = _("A FreeCell puzzle. It takes a minute: can you solve it at the first try?")
    return _tags(context, puzzle.title, description, reverse("puzzle-preview", args=[puzzle.id]))


def _tags(context: RequestContext, title: str, description: str, picture: str) -> SafeString:
    request = context.request
    site = settings.FREECELL_URL or f"{request.scheme}://{request.get_host()}"
    # A chat program is not signed in, so it needs the invitation that came with the link.
    invite = {"invite": code} if (code := request.GET.get("invite")) else {}
    page = site + request.path + (f"?{urlencode(invite)}" if invite else "")
    # Chat programs keep a picture by its URL, so a link that is shared later needs a new one.
    fresh = {"t": int(timezone.now().timestamp()) // 60}
    properties = {
        "type": "website",
        "site_name": "FreeCell Arena",
        "title": title,
        "description": Truncator(" ".join(description.split())).chars(_MAX_DESCRIPTION_LENGTH),
        "url": page,
        "image": f"{site}{picture}?{urlencode(invite | fresh)}",
        "image:width": 1200,
        "image:height": 630,
        "image:alt": title,
    }
    tags = format_html_join("", '<meta property="og:{}" content="{}">', properties.items())
    return format_html('{}<meta name="twitter:card" content="summary_large_image">', tags)
