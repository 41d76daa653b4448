"""A player's side of moderation: reporting, reading rulings, and appealing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import player_or_new_guest, required_player, signed_in_player
from frontend.http.errors import mark_refused, render_form_page, typed_text
from frontend.moderation.forms import AppealForm, ReportForm
from frontend.moderation.subjects import find_subject, page_of
from games.access import find_game
from games.competitions.models import Competition
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from leaderboards.moderation.effects import in_force, is_damaged, is_held
from leaderboards.moderation.models import APPEALABLE, Action, Ruling
from leaderboards.moderation.reports import appeal, report_game, report_subject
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
    return redirect("notices")


@require_http_methods(["GET", "HEAD", "POST"])
def notices(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    player, form = required_player(request), AppealForm(request.POST, auto_id=False)
    if form.is_valid():
        with form.catching_refusals():
            appeal(form.cleaned_data["ruling"], player, form.cleaned_data["reason"])
            messages.success(request, _("Your appeal is with the moderators."))
            return redirect("notices")
    return mark_refused(_page(request, form), form.refusal)


def _appeal_form(ruling: Ruling, refused: AppealForm | None) -> AppealForm | None:
    if not ruling.can_be_appealed:
        return None
    if refused and refused.cleaned_data.get("ruling") == ruling.pk:
        return refused
    return AppealForm(initial={"ruling": ruling.pk}, auto_id=False)


def _page(request: HttpRequest, refused: AppealForm | None = None) -> HttpResponse:
    context: dict[str, object] = {}
    if player := signed_in_player(request):
        if player.has_news:
            Player.objects.filter(pk=player.pk).update(has_news=False)
            player.has_news = False
        rulings = rulings_shown_to(player).filter(action__in=[Action.CLEAR, *APPEALABLE])
        rulings = rulings.select_related(
            "game", "reversal", "appeal__answer", "renaming", "competition"
        )
        reports = player.reports.select_related("game__player", "answer__reversal")
        forms = {
            ruling: _appeal_form(ruling, refused)
            for ruling in rulings.order_by("-id")[:_MAX_LISTED]
        }
        if refused and refused not in forms.values():
            # Its ruling can no longer be appealed, so the page has no form to put the text in.
            context = {"refused": refused, "typed": typed_text(request)}
        context |= {
            "held": player.results.filter(is_held()).order_by("-finished_at")[:_MAX_LISTED],
            "damaged": player.results.filter(is_damaged())[:_MAX_LISTED],
            "voidings": in_force(Action.VOID).filter(daily__attempts__player=player)[:_MAX_LISTED],
            "rulings": list(forms.items()),
            "reports": reports.order_by("-id")[:_MAX_LISTED],
        }
    return render(request, "moderation/notices.html", context)
