"""Watching a line that is not a stored game: a daily's par, the solver's, or a pasted one."""

from collections.abc import Mapping
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import date as format_date
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.handler import release_request_slot
from games import notation, rules
from games.daily.days import parse_day
from games.daily.pars import daily_with_par
from games.notation.moves import write_move
from games.notation.solutions import too_many_moves
from games.notation.text import fault_at
from games.refusal import Malformed, Message, Refusal, gettext_noop
from games.store.reading import find_game
from games.watching.reviews import review_game

# fc-solve can print a board after every move. Form-encoded, this still fits a request's body.
MAX_PASTED_BYTES = 128 * 2**10
# So many moves can be tried in every reading within a second.
MAX_PASTED_MOVES = 5_000


@require_safe
def of_daily(request: HttpRequest, date: str) -> HttpResponse:
    daily, line = daily_with_par(parse_day(date), signed_in_player(request))
    names = {"day": format_date(daily.date, "j F"), "deal": daily.deal}
    return _watch(request, line, _("Par line, %(day)s #%(deal)s") % names)


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    if (
        line := review_game(game, signed_in_player(request), release_request_slot).solver_line
    ) is None:
        raise Refusal("not_found", gettext_noop("The solver has no win for this deal"))
    return _watch(request, line, _("The solver’s line #%(deal)s") % {"deal": game.deal})


@require_http_methods(["GET", "HEAD", "POST"])
def pasted(request: HttpRequest) -> HttpResponse:
    """Sealed deals are allowed: anyone can deal any number, and refusing would reveal the daily."""
    if request.method != "POST":
        return render(request, "paste.html")
    form = {name: request.POST.get(name, "") for name in ("solution", "start")}
    try:
        deal, checked = _check(form["solution"], form["start"])
    except Malformed as refusal:
        unreadable = {"error": refusal.worded(translation)}
        return render(request, "paste.html", form | unreadable, status=HTTPStatus.BAD_REQUEST)
    error, note = _worded(checked.translatable_error), _worded(checked.translatable_note)
    if not checked.won and "anyway" not in request.POST:
        fault = {"error": error, "note": note, "legal_moves": len(checked.line.moves)}
        return render(request, "paste.html", form | fault, status=HTTPStatus.BAD_REQUEST)
    title = _("Pasted solution #%(deal)s") % {"deal": deal} if deal else _("Pasted solution")
    reading = [_worded(sentence) for sentence in checked.reading.sentences()]
    verdict = {"wins": checked.won, "reading": reading, "ending": error or note}
    return _watch(request, checked.line, title, verdict)


def _worded(message: Message | None) -> str:
    return message.worded(translation) if message else ""


def _check(text: str, start_text: str) -> tuple[int | None, notation.Check]:
    solution, *others = notation.read_solutions(text, MAX_PASTED_BYTES)
    if others:
        second = Message(gettext_noop("A second solution starts — paste just one"))
        raise fault_at(others[0].line_number, second)
    if len(solution.moves) > MAX_PASTED_MOVES:
        raise fault_at(solution.line_number, too_many_moves(MAX_PASTED_MOVES))
    try:
        start = notation.read_deal_or_board(start_text) if start_text.strip() else None
    except Malformed as error:
        in_start = gettext_noop("In the deal or board: %(reason)s")
        raise Malformed(in_start, reason=error.translatable) from None
    if isinstance(start, int):
        return start, notation.check(solution, rules.deal(start))
    return None if start else solution.deal, notation.check(solution, start)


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
        "line": {"board": layout, "facts": facts, "words": words},
        "title": title,
        "verdict": verdict,
        "linkable": request.method != "POST",
    }
    return render(request, "table/line.html", context)
