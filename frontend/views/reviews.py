"""The review of an ended game."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.handler import reviewer
from games.rules import FREECELL, HOME, Move, Variant
from games.store.reading import find_game
from games.watching.reviews import review_game


class Row(NamedTuple):
    number: int
    label: str
    seq: int
    spent_ms: int
    undone: int


@require_safe
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    found = review_game(game, reviewer(request, signed_in_player(request)))
    variant = game.setup.variant
    rows = [
        Row(number, _describe(move, variant), seq, spent_ms, undone)
        for number, (move, seq, spent_ms, undone) in enumerate(found.moves, 1)
    ]
    losing_move, solver_line = found.loss.losing_move, found.solver_line
    context = {
        "game": game,
        "variant": None if variant == FREECELL else variant,
        "moves": rows,
        "losing": rows[losing_move - 1] if losing_move else None,
        "slowest_ms": max([1, *(row.spent_ms for row in rows)]),
        "longest": max(1, len(rows), len(solver_line.moves) if solver_line else 0),
    }
    return render(request, "review.html", found._asdict() | context)


def _describe(move: Move, variant: Variant) -> str:
    if move.to == HOME:
        text = _("%(card)s home")
    elif move.to in variant.cell_places:
        text = _("%(card)s to cell %(place)s")
    else:
        text = _("%(card)s to column %(place)s")
    return text % {"card": move.card.label, "place": move.to}
