"""The page of players, and the buttons that follow and block one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from frontend.auth.sessions import acting_player, required_player, signed_in_player
from frontend.friends.forms import SearchForm
from frontend.http.errors import render_form_page
from frontend.http.local_urls import referring_page
from frontend.pages.forms import PageForm
from frontend.pages.paging import page_of
from frontend.templatetags.formatting import profile_url
from games.friends import blocks, follows
from games.friends.searching import MAX_FOUND, search_players
from games.players.models import Player
from games.players.names import MAX_NAME_LENGTH
from leaderboards.profiles.statistics import player_with_id

_PAGE_SIZE = 50


@require_safe
def players(request: HttpRequest) -> HttpResponse:
    viewer, form, found = signed_in_player(request), SearchForm(request.GET), None
    if form.is_valid() and form.cleaned_data["q"]:
        with form.catching_refusals():
            found = search_players(form.cleaned_data["q"])
    context = {
        "form": form,
        "max_length": MAX_NAME_LENGTH,
        "found": found,
        "has_more": found and len(found) == MAX_FOUND,
    }
    if viewer:
        number = PageForm(request.GET).cleaned_or_refused()["page"]
        blocked = list(blocks.players_blocked_by(viewer).only("username", "is_bot", "erased"))
        context |= {
            "page": page_of(follows.players_followed_by(viewer), _PAGE_SIZE, number),
            "followed_ids": set(follows.followed_ids(viewer.id)),
            "blocked": blocked,
            "blocked_ids": {one.id for one in blocked},
        }
    return render_form_page(request, "friends/players.html", context, form)


@require_POST
def follow(request: HttpRequest, player_id: str) -> HttpResponse:
    other = player_with_id(player_id)
    with acting_player(request) as player:
        follows.follow(player, other)
    return _back(request, other, _("You follow %(name)s now."))


@require_POST
def unfollow(request: HttpRequest, player_id: str) -> HttpResponse:
    follows.unfollow(_actor(request), other := player_with_id(player_id))
    return _back(request, other, _("You no longer follow %(name)s."))


@require_POST
def block(request: HttpRequest, player_id: str) -> HttpResponse:
    blocks.block(_actor(request), other := player_with_id(player_id))
    return _back(request, other, _("You have blocked %(name)s."))


@require_POST
def unblock(request: HttpRequest, player_id: str) -> HttpResponse:
    blocks.unblock(_actor(request), other := player_with_id(player_id))
    return _back(request, other, _("You have unblocked %(name)s."))


def _actor(request: HttpRequest) -> Player:
    (player := required_player(request)).require_not_suspended()
    return player


def _back(request: HttpRequest, other: Player, message: str) -> HttpResponse:
    messages.success(request, message % {"name": other.display_name})
    return redirect(referring_page(request) or profile_url(other))
