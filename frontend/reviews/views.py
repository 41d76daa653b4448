"""The review of an ended game."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.analysis.views import analysis_url
from frontend.auth.sessions import signed_in_player
from frontend.http.handler import reviewer
from frontend.table import schemas as game_schemas
from frontend.table.presenting import leading_figure
from games.access import find_game
from games.analysis.review_jobs import MoveCost
from games.rules import FREECELL, HOME, Board, Move, Setup, Variant
from games.watching.reviews import Review, ended_log, review_game, win_awaits_solver
from leaderboards.comparing.time_reviews import review_time
from leaderboards.scoring.orders import Order

_COSTLIEST_SHOWN = 3


class Row(NamedTuple):
    number: int
    label: str
    seq: int
    spent_ms: int
    undone: int
    cost: MoveCost | None

    @property
    def wasted(self) -> int:
        return self.cost.wasted if self.cost else 0


class Moment(NamedTuple):
    """A position to learn from, with the move that was played there and a better one."""

    board: Board
    row: Row | None
    """None unless a move that was played there is to blame."""
    played: Move | None
    better: Move

    @property
    def key(self) -> str:
        return Setup.from_position(self.board).key

    @property
    def analysis_url(self) -> str:
        return analysis_url(self.board, [self.played] if self.played else [], at=0)

    @property
    def better_label(self) -> str:
        return describe_move(self.better, self.board.variant)

    def as_json(self) -> dict[str, Any]:
        board = self.board
        return {
            "variant": board.variant.key,
            "position": {"columns": board.columns, "cells": board.cells, "home": board.home},
            "played": game_schemas.move(self.played) if self.played else None,
            "better": game_schemas.move(self.better),
        }


@require_safe
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """A win that is ranked by time does not wait for the solver, unless `?wait` asks for that."""
    visible = find_game(game_id, signed_in_player(request))
    game, ended = visible.game, ended_log(visible)
    variant, times = game.setup.variant, review_time(visible, ended)
    leads_with_time = leading_figure(visible, ended.state) is Order.TIME
    context = times._asdict() | {
        "game": game,
        "state": ended.state,
        "is_player": visible.is_own,
        "variant": None if variant == FREECELL else variant,
        "analysis_url": analysis_url(game.setup),
        "leads_with_time": leads_with_time,
        "longest_think": next(iter(times.timing.thinks), None),
    }
    if leads_with_time and "wait" not in request.GET and win_awaits_solver(visible):
        context["awaits_solver"] = True
    else:
        context |= _findings(review_game(visible, reviewer(request, visible.viewer)), variant)
    return render(request, "reviews/review.html", context)


def _findings(found: Review, variant: Variant) -> dict[str, Any]:
    rows = [
        Row(at + 1, describe_move(move, variant), seq, spent_ms, undone, found.costs[at])
        for at, (move, seq, spent_ms, undone) in enumerate(found.moves)
    ]
    losing_move, solver_line = found.loss.losing_move, found.solver_line
    moments = _way_out(found, rows) or _costliest(found, rows)
    shown = [moment.row for moment in moments if moment.row]
    return found._asdict() | {
        "moves": rows,
        "losing": rows[losing_move - 1] if losing_move else None,
        "moments": moments,
        "moments_data": [moment.as_json() for moment in moments],
        "wasted": sum(row.wasted for row in rows),
        "shown_waste": sum(row.wasted for row in shown),
        "other_wasteful": sum(1 for row in rows if row.wasted and row not in shown),
        "slowest_ms": max([1, *(row.spent_ms for row in rows)]),
        "longest": max(1, len(rows), len(solver_line.moves) if solver_line else 0),
    }


def _way_out(found: Review, rows: list[Row]) -> list[Moment]:
    """The next move is blamed only if it is proved to lose."""
    if (line := found.saving_line) is None:
        return []
    if (number := found.loss.losing_move) is None:
        return [Moment(line.start, None, None, line.moves[0])]
    return [Moment(line.start, rows[number - 1], found.moves[number - 1].move, line.moves[0])]


def _costliest(found: Review, rows: list[Row]) -> list[Moment]:
    """Of equally costly moves the later ones are shown, where the solver is the most exact."""
    worst = sorted(rows, key=lambda row: (row.wasted, row.number))[-_COSTLIEST_SHOWN:]
    return [
        Moment(found.boards[row.number - 1], row, found.moves[row.number - 1].move, row.cost.better)
        for row in sorted(worst)
        if row.cost and row.cost.better
    ]


def describe_move(move: Move, variant: Variant) -> str:
    if move.to == HOME:
        text = _("%(card)s home")
    elif move.to in variant.cell_places:
        text = _("%(card)s to cell %(place)s")
    else:
        text = _("%(card)s to column %(place)s")
    return text % {"card": move.card.label, "place": move.to}
