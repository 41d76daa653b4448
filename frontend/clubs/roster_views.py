"""A club's roster, and the page that a personal invitation leads to."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import acting_player, required_player, signed_in_player, signing_up
from frontend.clubs import forms
from frontend.clubs.views import club_context, page_in
from frontend.http.errors import render_form_page
from frontend.http.forms import as_sentence
from frontend.http.handler import client_ip
from frontend.pages.spreadsheets import as_text, csv_download
from games.clubs import invitations, membership
from games.clubs.models import Club, Invitation
from games.clubs.rosters import read_roster
from games.players.mail import can_send_mail_for
from games.players.models import Player
from games.players.names import MAX_NAME_LENGTH
from games.refusal import Malformed, Refusal, gettext_noop


@require_http_methods(["GET", "HEAD", "POST"])
def roster(request: HttpRequest, club_id: str) -> HttpResponseBase:
    club = membership.find_club(club_id, signed_in_player(request))
    membership.require_organiser(club, organiser := required_player(request))
    form = forms.RosterForm()
    if request.method == "POST":
        organiser.require_not_suspended()
        action, code = forms.RosterActionForm(request.POST).cleaned_or_refused().values()
        if action == "download":
            return _download(request, club)
        if action == "invite":
            form = _invite(request, club, organiser)
        else:
            _act(request, club, organiser, action, code)
        if not form.errors:
            return redirect(request.get_full_path())
    context = club_context(request, club) | {
        "form": form,
        "page": page_in(request, invitations.roster_of(club)),
        "joined": club.invitations.exclude(player=None).count(),
        "invited": club.invitations.count(),
        "unsent": invitations.open_invitations(club).filter(mailed=False).count(),
        "has_mail": bool(settings.EMAIL_HOST),
        "can_mail": can_send_mail_for(organiser),
        "brings_newcomers": invitations.can_bring_newcomers(organiser),
        "origin": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render_form_page(request, "clubs/roster.html", context, form)


def _invite(request: HttpRequest, club: Club, organiser: Player) -> forms.RosterForm:
    """Returns the form to show next. Only the rows that could not be read are left in it."""
    form = forms.RosterForm(request.POST)
    form.full_clean()
    with form.catching_refusals():
        people, bad_rows, heading, repeats = read_roster(form.cleaned_data["roster"])
        new = invitations.invite(club, organiser, people)
        if new:
            note = ngettext("%(count)d person is invited.", "%(count)d people are invited.", new)
            messages.success(request, note % {"count": new})
        if known := len(people) + repeats - new:
            note = ngettext(
                "%(count)d was on the roster already.",
                "%(count)d were on the roster already.",
                known,
            )
            messages.info(request, note % {"count": known})
        rows = [heading, *(row.text for row in bad_rows)]
        form = forms.RosterForm({"roster": "\n".join(filter(None, rows))})
        for row in bad_rows:
            form.add_error(None, f"“{' '.join(row.text.split())[:200]}”: {as_sentence(row.cause)}")
    return form


def _act(request: HttpRequest, club: Club, organiser: Player, action: str, code: str) -> None:
    try:
        if action == "mail":
            invitations.mail_invitations(club, organiser, client_ip(request))
            messages.success(request, _("The invitations are on their way."))
        elif action == "renew":
            invitations.renew(club, organiser, code)
            messages.success(request, _("Only the new link works now."))
        else:
            invitations.withdraw(club, organiser, code)
            messages.success(request, _("The change is saved."))
    except Refusal as refusal:
        messages.error(request, as_sentence(refusal))


def _download(request: HttpRequest, club: Club) -> HttpResponseBase:
    rows = [
        [
            as_text(one.name),
            as_text(one.email),
            request.build_absolute_uri(one.get_absolute_url()) if one.is_open else "",
            as_text(one.player.username) if one.player else "",
        ]
        for one in invitations.roster_of(club)
    ]
    return csv_download(request, "roster", "local", [["name", "email", "link", "player"], *rows])


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    """A POST joins the club, with a new account if it has a password."""
    invitation, player = invitations.find_invitation(code), signed_in_player(request)
    club = invitation.club
    if invitation.player_id:
        if player is None or player.id != invitation.player_id:
            raise invitations.used_invitation()
        return redirect("club", club.id)
    initial = {"name": invitation.name[:MAX_NAME_LENGTH] or (player and player.username)}
    form = forms.AcceptForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with form.catching_refusals():
            _accept(request, invitation, **form.cleaned_data)
            messages.success(request, _("Welcome to %(club)s.") % {"club": club.name})
            return redirect("club", club.id)
    context = {
        "club": club,
        "invitation": invitation,
        "form": form,
        "is_member": membership.is_member(club, player),
        "needs_account": _needs_account(club),
        "can_make_account": invitations.can_bring_newcomers(invitation.made_by),
    }
    return render_form_page(request, "clubs/invitation.html", context, form)


def _needs_account(club: Club) -> bool:
    return (
        club.needs_account or settings.FREECELL_MEMBERS_ONLY or not settings.FREECELL_GUEST_EVENTS
    )


def _accept(
    request: HttpRequest, invitation: Invitation, name: str | None, password: str | None
) -> None:
    has_account = request.user.is_authenticated and request.user.is_account
    if has_account or not (password or _needs_account(invitation.club)):
        joining = acting_player(request, name)
    elif not invitations.can_bring_newcomers(invitation.made_by):
        raise Refusal("needs_account", gettext_noop("Sign in first"))
    elif not password:
        raise Malformed(gettext_noop("Choose a password, or sign in first"))
    else:
        joining = signing_up(request, name, password)
    with joining as player:
        player.require_not_suspended()
        invitations.accept(invitation, player)
