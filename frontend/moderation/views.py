"""A player's side of moderation: reporting, and their own record of rulings and reports."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import render_form_page, typed_text
from frontend.moderation.forms import AppealForm, ReportForm
from frontend.moderation.subjects import find_subject, page_of
from games.access import find_game
from games.competitions.access import visible_among
from games.competitions.models import Competition
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from leaderboards.moderation.activities import HEADLINES
from leaderboards.moderation.effects import in_force, is_damaged, is_held
from leaderboards.moderation.models import APPEALABLE, Action, Ruling
from leaderboards.moderation.reports import report_game, report_subject
from leaderboards.moderation.rulings import rulings_shown_to

_MAX_LISTED = 100


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id, signed_in_player(request)).game
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.catching_refusals():
            filed = report_game(game, player_or_new_guest(request), form.cleaned_data["reason"])
            if filed.answer_id:
                raise Refusal(
                    "decided",
                    gettext_noop("You have reported this game before, and it was decided"),
                )
            return _thank(request)
    return render_form_page(request, "moderation/report.html", {"game": game, "form": form}, form)


@require_http_methods(["GET", "HEAD", "POST"])
def report_other(request: HttpRequest, **ids: str) -> HttpResponse:
    subject = find_subject(signed_in_player(request), request.GET.get("invite"), **ids)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.catching_refusals():
            report_subject(subject, player_or_new_guest(request), form.cleaned_data["reason"])
            return _thank(request)
    context = {
        "form": form,
        "name": subject.title if isinstance(subject, Competition) else str(subject),
        "url": page_of(subject),
        "is_player": isinstance(subject, Player),
    }
    return render_form_page(request, "moderation/report_other.html", context, form)


def _thank(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Thank you. The outcome of your report will show here."))
    return redirect("inbox")


def _appeal_form(ruling: Ruling, refused: AppealForm | None) -> AppealForm | None:
    if not ruling.can_be_appealed:
        return None
    if refused and refused.cleaned_data.get("ruling") == ruling.pk:
        return refused
    return AppealForm(initial={"ruling": ruling.pk}, auto_id=False)


def own_record(request: HttpRequest, player: Player, refused: AppealForm | None) -> dict[str, Any]:
    """The context of `moderation/own_record.html`. Unlike the inbox's items, it never expires."""
    rulings = rulings_shown_to(player).filter(action__in=[Action.CLEAR, *APPEALABLE])
    rulings = rulings.select_related(
        "game", "reversal", "appeal__answer", "renaming", "competition"
    )
    reports = player.reports.select_related("game__player", "answer__reversal", "target_type")
    forms = {one: _appeal_form(one, refused) for one in rulings.order_by("-id")[:_MAX_LISTED]}
    context: dict[str, Any] = {
        "held": player.results.filter(is_held()).order_by("-finished_at")[:_MAX_LISTED],
        "damaged": player.results.filter(is_damaged())[:_MAX_LISTED],
        "voidings": in_force(Action.VOID).filter(daily__attempts__player=player)[:_MAX_LISTED],
        "rulings": [(one, HEADLINES[Action(one.action)], form) for one, form in forms.items()],
        "visible_events": visible_among(
            player, [one.competition_id for one in forms if one.competition_id]
        ),
        "reports": reports.order_by("-id")[:_MAX_LISTED],
    }
    if refused and refused not in forms.values():
        # Its ruling can no longer be appealed, so the page has no form to put the text in.
        context |= {"refused": refused, "typed": typed_text(request)}
    return context
