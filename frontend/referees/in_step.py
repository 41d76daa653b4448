"""Two games on one deal, or a game and the solver's line, played side by side."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import required_player, signed_in_player
from frontend.reviews.views import describe_move
from frontend.templatetags.formatting import clock
from games.access import VisibleGame, find_game
from games.competitions.access import moderates
from games.refusal import Refusal, gettext_noop
from games.rules import Board, Move
from games.seals import require_unsealed
from games.store.summaries import VerifiedLog
from games.watching.reviews import ended_log
from leaderboards.comparing.comparisons import logs_on_one_deal
from leaderboards.fair_play.lines import closest_solver_line
from leaderboards.moderation.disqualifications import require_referee
from leaderboards.scoring.copied_lines import step_of

# Lining up takes time in proportion to the square of this.
_MOST_MOVES = 400


class Side(NamedTuple):
    name: str
    boards: Sequence[Board]
    moves: Sequence[Move]
    notes: Sequence[str]
    """One for each move."""

    def steps(self) -> list[str]:
        return list(map(step_of, self.boards, self.moves[:_MOST_MOVES]))

    def as_json(self) -> dict[str, Any]:
        boards = self.boards[: _MOST_MOVES + 1]
        return {
            "boards": [
                {"columns": one.columns, "cells": one.cells, "home": one.home} for one in boards
            ],
            "cards": [move.card for move in self.moves[:_MOST_MOVES]],
            "notes": self.notes[:_MOST_MOVES],
        }


@require_safe
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    """`?with=` names the other game. The seal holds here as anywhere."""
    visible = find_game(game_id, signed_in_player(request))
    viewer, game = required_player(request), visible.game
    if not moderates(viewer):
        if visible.competition is None:
            raise Refusal("not_allowed", gettext_noop("This page is for the site’s moderators"))
        require_referee(visible.competition, viewer)
    if other_id := request.GET.get("with"):
        other = find_game(other_id, viewer)
        ours, theirs = map(_of_game, (visible, other), logs_on_one_deal(visible, other))
    else:
        ours = _of_game(visible, ended_log(visible))
        require_unsealed(game.setup.board, viewer)
        theirs = _of_solver(visible)
    turns = list(_in_step(ours.steps(), theirs.steps()))
    context = {
        "sides": [ours, theirs],
        "same": sum(is_same for *_, is_same in turns),
        "turns": turns,
        "data": {
            "variant": game.variant,
            "sides": [ours.as_json(), theirs.as_json()],
            "turns": turns,
        },
    }
    return render(request, "referees/in_step.html", context)


def _of_game(visible: VisibleGame, verified: VerifiedLog) -> Side:
    variant, kept = visible.game.setup.variant, verified.kept_moves()
    notes = [f"{describe_move(one.move, variant)} · +{clock(one.spent_ms)}" for one in kept]
    name = visible.game.player.display_name
    return Side(name, verified.kept_boards(), [one.move for one in kept], notes)


def _of_solver(visible: VisibleGame) -> Side:
    if (line := closest_solver_line(visible.game)) is None:
        raise Refusal("not_found", gettext_noop("The solver has no win for this deal"))
    notes = [describe_move(move, line.start.variant) for move in line.moves]
    return Side(_("The solver"), line.boards(), line.moves, notes)


def _in_step(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int, bool]]:
    """How many moves each side has made after each turn, and whether both made the same one.

    One side waits while the other makes a detour.
    """
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    for change, our_from, our_to, their_from, their_to in matcher.get_opcodes():
        for one, other in zip_longest(range(our_from, our_to), range(their_from, their_to)):
            yield (
                our_to if one is None else one + 1,
                their_to if other is None else other + 1,
                change == "equal",
            )
