"""A puzzle's picture for link previews."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.previews.drawing import Preview
from frontend.previews.pictures import as_response
from games.puzzles.models import Puzzle
from games.puzzles.tries import find_puzzle


@require_safe
def picture(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return as_response(_of_puzzle(find_puzzle(puzzle_id)))


def _of_puzzle(puzzle: Puzzle) -> Preview:
    return Preview(_("Puzzle"), puzzle.title, (_("Can you solve it?"),), cards=puzzle.setup.board)
