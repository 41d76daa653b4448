"""The analysis board, and the form that opens it. Its link holds all that it shows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import signed_in_player
from frontend.http.errors import mark_refused
from frontend.http.forms import as_sentence
from frontend.table.board_input import read_setup
from games import notation
from games.refusal import Malformed, Refusal, excerpt, gettext_noop
from games.rules import (
    FREECELL,
    Board,
    Line,
    Move,
    Setup,
    all_variants,
    find_variant,
    parse_deal_number,
    take_turn,
)
from games.seals import require_unsealed, sealed_to_anyone

# At four or five characters each, these fit the 8 KiB that proxies allow a URL.
MAX_LINKED_MOVES = 1000


def analysis_url(
    start: Setup | Board,
    moves: Sequence[Move] = (),
    *,
    at: int | None = None,
    autoplay: bool = True,
) -> str:
    """The link to a line, showing the board after `at` of its moves, or else after all.

    If the line is too long for a link, the link has only that board.
    """
    setup = Setup.from_position(start) if isinstance(start, Board) else start
    at = len(moves) if at is None else at
    if len(moves) > MAX_LINKED_MOVES:
        return analysis_url(Line(setup.board, tuple(moves[:at]), autoplay).boards()[-1])
    query = {
        "position": _key_for_links(setup),
        "moves": "-".join(move.card + move.to for move in moves),
        "autoplay": "" if autoplay else "off",
        # Always last, because a key can end in dashes, which chat programs leave out of a link.
        "at": str(at),
    }
    given = {name: value for name, value in query.items() if value}
    return f"{reverse('analysis')}?{urlencode(given, safe=':')}"


def _key_for_links(setup: Setup) -> str:
    """A link is made to be passed on, so it never has the number of a deal that is sealed."""
    is_sealed = setup.deal is not None and sealed_to_anyone([setup.deal])
    return (Setup.from_position(setup.board) if is_sealed else setup).key


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    fields = request.POST if request.method == "POST" else request.GET
    if request.method != "POST" and not fields.keys() & {"board", "deal", "position"}:
        return _form_page(request, fields)
    try:
        setup = _read_start(fields)
        require_unsealed(setup.board, signed_in_player(request))
        if request.method == "POST":
            return redirect(analysis_url(setup))
        line = _read_line(setup.board, fields)
        at = _read_at(fields.get("at"), len(line.moves))
    except Refusal as refusal:
        # The cards of a link may be new to the viewer, unlike those that they typed.
        is_secret = refusal.code == "sealed" and request.method != "POST"
        shown = QueryDict() if is_secret else fields
        return mark_refused(_form_page(request, shown, refusal), refusal)
    context = {
        "analysis": _initial_state(setup, line, at),
        "deal": setup.deal,
        "variant": setup.variant,
        "variants": all_variants(),
        "is_player": True,
    }
    return render(request, "analysis/board.html", context)


def _form_page(
    request: HttpRequest, fields: QueryDict, refusal: Refusal | None = None
) -> HttpResponse:
    board = fields.get("board", fields.get("position", ""))
    if "position" in fields:
        # A position that can be read is shown in the form that people can edit.
        with suppress(Malformed):
            board = _as_text(Setup.from_key(board))
    context = {
        "board": board,
        "deal": fields.get("deal", ""),
        "chosen": fields.get("variant", ""),
        "variants": all_variants(),
        "fault": refusal and as_sentence(refusal),
    }
    return render(request, "analysis/open.html", context)


def _as_text(setup: Setup) -> str:
    named = "" if setup.variant == FREECELL else setup.variant.key
    if setup.deal:
        return f"#{setup.deal} {named}".strip()
    return (named and f"# {named}\n") + notation.write_board(setup.board)


def _read_start(fields: QueryDict) -> Setup:
    if "position" in fields:
        return Setup.from_key(fields.get("position", ""))
    key = fields.get("variant") or None
    if "deal" in fields:
        variant = find_variant(key) if key else FREECELL
        return Setup.from_deal(parse_deal_number(fields.get("deal", "")), variant)
    return read_setup(fields.get("board", "").replace("\r\n", "\n"), key)


def _read_line(start: Board, fields: QueryDict) -> Line:
    if (autoplay := fields.get("autoplay", "on")) not in ("on", "off"):
        not_a_switch = gettext_noop("The link’s “autoplay” must be on or off, not %(value)s")
        raise Malformed(not_a_switch, value=excerpt(autoplay))
    words = text.split("-") if (text := fields.get("moves")) else []
    if len(words) > MAX_LINKED_MOVES:
        too_many = gettext_noop("The link has more than the limit of %(limit)s moves")
        raise Malformed(too_many, limit=MAX_LINKED_MOVES)
    board, moves = start, []
    for number, word in enumerate(words, 1):
        try:
            moves.append(Move(word[:2], word[2:], start.variant))
            board = take_turn(board, moves[-1], autoplay=autoplay == "on").board
        except Refusal as refusal:
            illegal = gettext_noop("Move %(number)s of the link cannot be played: %(reason)s")
            raise Malformed(illegal, number=number, reason=refusal.translatable) from None
    return Line(start, tuple(moves), autoplay == "on")


def _read_at(text: str | None, last: int) -> int:
    if text is None:
        return last
    if text not in map(str, range(last + 1)):
        beyond = gettext_noop("The link’s “at” must be from 0 to %(last)s, not %(value)s")
        raise Malformed(beyond, last=last, value=excerpt(text))
    return int(text)


def _initial_state(setup: Setup, line: Line, at: int) -> dict[str, Any]:
    start = line.start
    return {
        "key": _key_for_links(setup),
        "variant": setup.variant.key,
        "board": {"columns": start.columns, "cells": start.cells, "home": start.home},
        "moves": [{"card": move.card, "to": move.to} for move in line.moves],
        "autoplay": line.autoplay,
        "at": at,
    }
