"""A player's side of moderation: reporting a game, reading rulings, and appealing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from frontend.errors import status_of
from frontend.visitors import player_or_new_guest, required_player, signed_in_player
from games.players.models import Player
from games.refusal import Malformed, Refusal
from games.store.reading import find_game
from leaderboards.moderation.effects import in_force, is_damaged, is_held
from leaderboards.moderation.models import Action
from leaderboards.moderation.reasons import MAX_REASON_LENGTH, clean_reason
from leaderboards.moderation.reports import appeal, report_game
from leaderboards.moderation.rulings import rulings_told_to

_SHOWN = 100


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    context = {"game": game, "max_reason_length": MAX_REASON_LENGTH}
    if request.method != "POST":
        return render(request, "players/report.html", context)
    try:
        reason = clean_reason(request.POST.get("reason", ""))
        filed = report_game(game, player_or_new_guest(request), reason)
    except Refusal as refusal:
        fault = {"fault": refusal.message}
        return render(request, "players/report.html", context | fault, status=status_of(refusal))
    if filed.answer_id:
        messages.warning(request, "You have reported that game before, and it has been decided.")
    else:
        messages.success(request, "Thank you. The outcome of your report will show here.")
    return redirect("notices")


@require_http_methods(["GET", "HEAD", "POST"])
def notices(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    player, ruling_id = required_player(request), request.POST.get("ruling", "")
    if not (ruling_id.isascii() and ruling_id.isdigit() and len(ruling_id) < 16):
        raise Malformed("An appeal must name its ruling")
    try:
        appeal(int(ruling_id), player, request.POST.get("reason", ""))
    except Refusal as refusal:
        return _page(request, status_of(refusal), fault=refusal.message, failed=int(ruling_id))
    messages.success(request, "Your appeal is with the moderators.")
    return redirect("notices")


def _page(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    if player := signed_in_player(request):
        if player.has_news:
            Player.objects.filter(pk=player.pk).update(has_news=False)
            player.has_news = False
        rulings = rulings_told_to(player).exclude(action__in=[Action.REVERSE, Action.UPHOLD])
        rulings = rulings.select_related("game", "reversal", "appeal__answer", "renaming")
        reports = player.reports.select_related("game__player", "answer__reversal")
        context |= {
            "held": player.results.filter(is_held()).order_by("-finished_at")[:_SHOWN],
            "damaged": player.results.filter(is_damaged())[:_SHOWN],
            "voidings": in_force(Action.VOID).filter(daily__attempts__player=player)[:_SHOWN],
            "rulings": rulings.order_by("-id")[:_SHOWN],
            "reports": reports.order_by("-id")[:_SHOWN],
            "max_reason_length": MAX_REASON_LENGTH,
        }
    return render(request, "players/notices.html", context, status=status)
