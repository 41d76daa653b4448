"""Watching a line that is not a stored game: a daily's par, the solver's, or a pasted one."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.errors import render_form_page
from frontend.http.handler import reviewer
from frontend.reviews.paste_form import PasteForm
from games import rules
from games.access import find_game
from games.daily.days import parse_day
from games.daily.pars import daily_with_par
from games.notation.moves import write_move
from games.refusal import Refusal, gettext_noop
from games.seals import sealed
from games.watching.reviews import review_game


@require_safe
def daily_solution(request: HttpRequest, date: str) -> HttpResponse:
    daily, line = daily_with_par(parse_day(date), signed_in_player(request))
    names = {"day": date_format(daily.date, "MONTH_DAY_FORMAT"), "deal": daily.deal}
    return _watch(request, line, _("Par line, %(day)s #%(deal)s") % names)


@require_safe
def game_solution(request: HttpRequest, game_id: str) -> HttpResponse:
    """With `?saving`, the win from where a lost game could last be won."""
    visible = find_game(game_id, signed_in_player(request))
    game = visible.game
    found = review_game(visible, reviewer(request, visible.viewer), with_costs=False)
    if found.sealed_until:
        raise sealed()
    if "saving" in request.GET and found.saving_line:
        return _watch(request, found.saving_line, _("How it could have been won"))
    if (line := found.solver_line) is None:
        raise Refusal("not_found", gettext_noop("The solver has no win for this deal"))
    if game.deal is None:
        return _watch(request, line, _("The solver’s line"))
    return _watch(request, line, _("The solver’s line #%(deal)s") % {"deal": game.deal})


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    form = PasteForm(request.POST if request.method == "POST" else None, signed_in_player(request))
    if not form.is_valid():
        context = {"form": form, "variants": rules.all_variants()}
        return render_form_page(request, "reviews/paste.html", context, form)
    deal, checked = form.cleaned_data["deal"], form.cleaned_data["checked"]
    title = _("Pasted solution #%(deal)s") % {"deal": deal} if deal else _("Pasted solution")
    end_message = checked.translatable_error or checked.translatable_note
    verdict = {
        "wins": checked.won,
        "reading": [sentence.worded(translation) for sentence in checked.reading.sentences()],
        "end_message": end_message and end_message.worded(translation),
    }
    return _watch(request, checked.line, title, verdict)


def _watch(
    request: HttpRequest, line: rules.Line, title: str, verdict: Mapping[str, object] | None = None
) -> HttpResponse:
    """Only a pasted solution has a `verdict`. The site's own lines always win."""
    start = line.start
    facts, words, board = [], [], start
    for move, turn in zip(line.moves, line.turns(), strict=True):
        facts.append({"type": "moved", "card": move.card, "to": move.to, "auto": turn.auto})
        words.append(str(write_move(board, move)))
        board = turn.board
    layout = {"columns": start.columns, "cells": start.cells, "home": start.home}
    context = {
        "line": {"board": layout, "variant": start.variant.key, "facts": facts, "words": words},
        "variant": start.variant,
        "title": title,
        "verdict": verdict,
        "linkable": request.method != "POST",
    }
    return render(request, "reviews/line.html", context)
