"""The inbox, the choice of mail, the page that stops it, and a club's announcements."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import required_player, signed_in_player
from frontend.clubs.views import club_context, page_in
from frontend.http.errors import render_form_page
from frontend.http.forms import Form
from frontend.inbox.forms import MAIL_LABELS, AnnouncementForm
from frontend.moderation.forms import AppealForm
from frontend.moderation.views import own_record
from games.clubs import membership
from games.inbox import announcements, mail, reading
from games.inbox.models import ItemKind
from leaderboards.moderation.reports import appeal

_SHOWN_AT_FIRST = 20
_ICONS = {
    ItemKind.CHALLENGED: "swords",
    ItemKind.CHALLENGE_FINISHED: "swords",
    ItemKind.DAILY_RESULT: "calendar",
    ItemKind.ANNOUNCEMENT: "people",
    ItemKind.RULING: "shield",
    ItemKind.REPORT_ANSWERED: "shield",
    ItemKind.CASE_OPENED: "shield",
}


@require_http_methods(["GET", "HEAD", "POST"])
def inbox(request: HttpRequest) -> HttpResponse:
    """Looking at it marks its items as read. A POST appeals against a ruling."""
    form = AppealForm(request.POST, auto_id=False) if request.method == "POST" else None
    player = required_player(request) if form else signed_in_player(request)
    if player is None:
        return render(request, "inbox/inbox.html")
    if form and form.is_valid():
        with form.catching_refusals():
            appeal(form.cleaned_data["ruling"], player, form.cleaned_data["reason"])
            messages.success(request, _("Your appeal is with the moderators."))
            return redirect("inbox")
    unread = reading.unread_ids(player)
    limit = None if "all" in request.GET else max(_SHOWN_AT_FIRST, len(unread))
    items = reading.inbox_of(player, limit)
    if request.method == "GET" and unread:
        reading.mark_read(player, unread)
    context = own_record(request, player, form) | {
        "items": [(item, _ICONS.get(item.kind, "trophy")) for item in items],
        "has_older": limit and player.inbox.count() > limit,
        "has_mail": bool(settings.EMAIL_HOST),
    }
    return render_form_page(request, "inbox/inbox.html", context, form)


@require_http_methods(["GET", "HEAD", "POST"])
def mail_choices(request: HttpRequest) -> HttpResponse:
    player = required_player(request)
    form = Form(request.POST if request.method == "POST" else None)
    chosen = request.POST.getlist("kinds") if form.is_bound else mail.chosen_by(player)
    if form.is_valid():
        with form.catching_refusals():
            mail.choose(player, chosen)
            messages.success(request, _("The change is saved."))
            return redirect("mail-choices")
    context = {
        "form": form,
        "has_mail": bool(settings.EMAIL_HOST),
        "address": mail.address_of(player),
        "choices": [(kind, label, kind in chosen) for kind, label in MAIL_LABELS.items()],
    }
    return render_form_page(request, "inbox/mail.html", context, form)


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def stop_mail(request: HttpRequest, code: str) -> HttpResponse:
    """A mail program posts here by itself, with no cookie (RFC 8058).

    A GET only asks, because programs that scan mail open all of its links.
    """
    player = mail.player_to_stop(code)
    if request.method == "POST":
        mail.choose(player, [])
    return render(request, "inbox/stop_mail.html", {"is_stopped": not mail.chosen_by(player)})


@require_http_methods(["GET", "HEAD", "POST"])
def club_announcements(request: HttpRequest, club_id: str) -> HttpResponse:
    club = membership.find_club(club_id, signed_in_player(request))
    membership.require_member(club, member := required_player(request))
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        member.require_not_suspended()
        membership.require_organiser(club, member)
    if "delete" in request.POST:
        announcements.delete(club, member, request.POST["delete"])
        messages.success(request, _("The announcement is deleted."))
        return redirect(request.path)
    if form.is_valid():
        with form.catching_refusals():
            announcements.announce(club, member, form.cleaned_data["text"])
            messages.success(request, _("It is on its way to every member’s inbox."))
            return redirect(request.path)
    context = club_context(request, club) | {
        "form": form,
        "page": page_in(request, announcements.shown_to(member).filter(club=club)),
        "max_per_day": announcements.MAX_PER_DAY,
    }
    return render_form_page(request, "inbox/announcements.html", context, form)
