"""Watching a line that is no stored game: a daily's par, the solver's, or a pasted one."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import date as format_date
from django.views.decorators.http import require_http_methods, require_safe

from frontend.handler import step_aside
from frontend.visitors import signed_in_player
from games import notation, rules
from games.daily.days import parse_day
from games.notation.moves import write_move
from games.notation.pasted import fault_at
from games.notation.solutions import too_many_moves
from games.refusal import Malformed, Refusal
from games.review import daily_with_par, review_game
from games.store.reading import find_game

# fc-solve can print a board after every move. Form-encoded, this still fits a request's body.
MAX_PASTED_BYTES = 128 * 2**10
# So many moves can be tried in every reading within a second.
MAX_PASTED_MOVES = 5_000


@require_safe
def of_daily(request: HttpRequest, date: str) -> HttpResponse:
    daily, line = daily_with_par(parse_day(date), signed_in_player(request))
    return _watch(request, line, f"Par line, {format_date(daily.date, 'j F')} #{daily.deal}")


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    if (line := review_game(game, signed_in_player(request), step_aside).solver_line) is None:
        raise Refusal("not_found", "The solver has no win for this deal")
    return _watch(request, line, f"The solver’s line #{game.deal}")


@require_http_methods(["GET", "HEAD", "POST"])
def pasted(request: HttpRequest) -> HttpResponse:
    """The seal is not asked: anyone can lay out any number, and a refusal would name the day's."""
    if request.method != "POST":
        return render(request, "paste.html")
    form = {name: request.POST.get(name, "") for name in ("solution", "start")}
    try:
        deal, checked = _check(form["solution"], form["start"])
    except Malformed as error:
        return render(request, "paste.html", form | {"error": error}, status=HTTPStatus.BAD_REQUEST)
    if not checked.won and "anyway" not in request.POST:
        fault = {
            "error": checked.error,
            "note": checked.note,
            "legal_moves": len(checked.line.moves),
        }
        return render(request, "paste.html", form | fault, status=HTTPStatus.BAD_REQUEST)
    title = f"Pasted solution #{deal}" if deal else "Pasted solution"
    remark = f"Read with {checked.reading}."
    ending = checked.error or checked.note
    return _watch(request, checked.line, title, remark, ending, wins=checked.won)


def _check(text: str, start_text: str) -> tuple[int | None, notation.Check]:
    solution, *others = notation.read_solutions(text, MAX_PASTED_BYTES)
    if others:
        raise Malformed(f"Line {others[0].line_number}: A second solution starts — paste just one")
    if len(solution.moves) > MAX_PASTED_MOVES:
        raise fault_at(solution.line_number, too_many_moves(MAX_PASTED_MOVES))
    try:
        start = notation.read_deal_or_board(start_text) if start_text.strip() else None
    except Malformed as error:
        raise Malformed(f"In the deal or board: {error}") from None
    if isinstance(start, int):
        return start, notation.check(solution, rules.deal(start))
    return None if start else solution.deal, notation.check(solution, start)


def _watch(
    request: HttpRequest,
    line: rules.Line,
    title: str,
    remark: str = "",
    ending: str | None = None,
    *,
    wins: bool | None = None,
) -> HttpResponse:
    """`wins` is the verdict on a pasted solution. The site's own lines need none."""
    start = line.start
    facts, words, board = [], [], start
    for move, turn in zip(line.moves, line.turns(), strict=True):
        facts.append({"type": "moved", "card": move.card, "to": move.to, "auto": turn.auto})
        words.append(str(write_move(board, move)))
        board = turn.board
    layout = {"columns": start.columns, "cells": start.cells, "home": start.home}
    shown = {"board": layout, "facts": facts, "words": words}
    context: dict[str, object] = {"line": shown, "title": title, "remark": remark, "ending": ending}
    context |= {"wins": wins, "linkable": request.method != "POST"}
    return render(request, "table/line.html", context)
