"""The list of clubs, a club's page, its members and its settings."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from frontend.auth.sessions import acting_player, required_player, signed_in_player
from frontend.clubs import forms
from frontend.clubs.calendar_feed import feed_path
from frontend.http.errors import render_form_page
from frontend.http.forms import Form
from frontend.http.handler import client_ip
from frontend.pages.forms import JoinForm, PageForm
from frontend.pages.paging import page_of
from games.clubs import membership, organising
from games.clubs.membership import find_club
from games.clubs.models import Club, ClubRole
from games.clubs.organising import MemberAction
from games.daily.days import today
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.reading import LeaderboardRow, leaderboard
from leaderboards.scoring.orders import Order

_PAGE_SIZE = 50
_LEADERS = 5
_MEMBERS_ON_CLUB_PAGE = 12


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    form = forms.ClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.catching_refusals():
            with acting_player(request) as owner:
                club = organising.make_club(owner, client_ip(request), **form.cleaned_data)
            return redirect("club", club.id)
    own = membership.clubs_of(viewer := signed_in_player(request))
    others = membership.largest_first(
        membership.clubs_listed_for(viewer).exclude(id__in=own.values("id"))
    )
    context = {
        "form": form,
        "own": membership.largest_first(own),
        "requests": viewer
        and viewer.club_requests.filter(club__closed=False).select_related("club").order_by("id"),
        "page": page_in(request, others),
    }
    return render_form_page(request, "clubs/index.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    """A POST joins the club."""
    sent = request.method == "POST"
    invite = (request.POST if sent else request.GET).get("invite")
    club = find_club(club_id, viewer := signed_in_player(request), invite)
    form = JoinForm(request.POST if sent else None, initial={"invite": invite})
    if form.is_valid():
        with form.catching_refusals():
            with acting_player(request, form.cleaned_data["name"] or None) as player:
                is_in = membership.join(club, player, invite)
            if not is_in:
                return redirect(request.get_full_path())
            messages.success(request, _("Welcome to %(club)s.") % {"club": club.name})
            return redirect("club", club.id)
    context = club_context(request, club) | {"form": form}
    # An invitation shows what a private club is, but not who is in it or what it plays.
    if not club.hidden or context["role"]:
        context["members"] = membership.members_of(club)[:_MEMBERS_ON_CLUB_PAGE]
        context |= _leaders(club, viewer)
        context["calendar"] = (path := feed_path(club, viewer)) and request.build_absolute_uri(path)
    context["own_request"] = viewer and club.requests.filter(player=viewer).first()
    context["banned"] = viewer is not None and club.bans.filter(player=viewer).exists()
    return render_form_page(request, "clubs/club.html", context, form)


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    club = membership.find_club_to_leave(club_id, player := required_player(request))
    if membership.is_member(club, player):
        messages.success(request, _("You have left %(club)s.") % {"club": club.name})
    membership.leave(club, player)
    return redirect("clubs")


@require_http_methods(["GET", "HEAD", "POST"])
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id, signed_in_player(request))
    if request.method == "POST":
        (organiser := required_player(request)).require_not_suspended()
        membership.require_organiser(club, organiser)
        fields = forms.MemberForm(request.POST).cleaned_or_refused()
        organising.act_on_member(club, organiser, fields["player"], fields["action"])
        answers = {
            MemberAction.APPROVE: _("They are a member now."),
            MemberAction.REJECT: _("The request is rejected. They can see that, and ask again."),
        }
        messages.success(request, answers.get(fields["action"], _("The change is saved.")))
        return redirect(request.get_full_path())
    context = club_context(request, club)
    context["page"] = page = page_in(request, membership.members_of(club))
    on_roster = {}
    if context["organises"]:
        context["bans"] = club.bans.select_related("player").order_by("-id")
        context["requests"] = club.waiting.select_related("player").order_by("id")
        listed = club.invitations.filter(player__in=[one.player_id for one in page])
        on_roster = {one.player_id: one.name or one.email for one in listed}
    context["members"] = [(one, on_roster.get(one.player_id)) for one in page]
    return render(request, "clubs/members.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def club_settings(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id, signed_in_player(request))
    membership.require_organiser(club, organiser := required_player(request))
    saved = {name: getattr(club, name) for name in (*forms.ClubDetailsForm.base_fields, "webhook")}
    classes = {"details": forms.ClubDetailsForm, "webhook": forms.WebhookForm}
    shown: dict[str, Form] = {name: form(initial=saved) for name, form in classes.items()}
    sent = None
    if request.method == "POST":
        organiser.require_not_suspended()
        name = forms.SettingsChoiceForm(request.POST).cleaned_or_refused()["form"]
        shown[name] = sent = classes.get(name, Form)(request.POST)
        if sent.is_valid():
            with sent.catching_refusals():
                if name == "invitation":
                    organising.replace_invitation(club, organiser)
                    messages.success(request, _("Only the new link works now."))
                elif name == "test":
                    organising.send_test_message(club, organiser, request.POST.get("webhook", ""))
                    messages.success(request, _("A test message is on its way."))
                else:
                    organising.edit_club(club, organiser, **sent.cleaned_data)
                    messages.success(request, _("The change is saved."))
                return redirect("club-settings", club.id)
    context = club_context(request, club)
    context |= {"forms": shown, "hosts": ", ".join(settings.FREECELL_WEBHOOK_HOSTS)}
    return render_form_page(request, "clubs/settings.html", context, sent)


def club_context(request: HttpRequest, club: Club) -> dict[str, Any]:
    role = membership.role_in(club, signed_in_player(request))
    organises = role in membership.ORGANISING_ROLES and not club.closed
    link = request.build_absolute_uri(reverse("club", args=[club.id]))
    return {
        "club": club,
        "size": club.memberships.count(),
        "role": role,
        "owns": role is ClubRole.OWNER,
        "organises": organises,
        "waiting_count": organises and club.waiting.count(),
        "link": f"{link}?invite={club.invite}" if organises and club.private else link,
    }


def _leaders(club: Club, viewer: Player | None) -> dict[str, list[LeaderboardRow]]:
    shown = {
        "daily_leaders": specs.daily(today(), Order.TIME),
        "month_leaders": specs.monthly(today()),
    }
    return {name: leaderboard(spec, viewer, club).page(_LEADERS) for name, spec in shown.items()}


def page_in(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return page_of(rows, _PAGE_SIZE, PageForm(request.GET).cleaned_or_refused()["page"])
