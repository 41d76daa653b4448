from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from frontend.puzzles import schemas
from frontend.table.presenting import Commentator, Presentation
from games.access import VisibleGame
from games.log import Event
from games.modes import PUZZLE
from games.puzzles.tries import judge_of
from games.store.models import Game


class Puzzle(Presentation):
    mode = PUZZLE
    start_page = "puzzles"
    result_template = "puzzles/result_panel.html"

    def commentator(self, game: Game, so_far: Sequence[Event]) -> Commentator | None:
        """Each frame tells the player how the puzzle stands, unless the puzzle is withheld."""
        if (judge := judge_of(game, so_far)) is None:
            return None
        return lambda events, state: {
            "judgement": schemas.judgement(judge.read(events), ended=state.ended)
        }

    def api_fields(self, visible: VisibleGame) -> dict[str, Any]:
        return {"puzzle": schemas.summary(visible.game.puzzle_try.puzzle)}

    def played_at(self, game: Game) -> str:
        return reverse("puzzle", args=[game.puzzle_try.puzzle_id])

    def invitation(self, visible: VisibleGame) -> str:
        return reverse("game", args=[visible.game.id])


PRESENTATIONS = [Puzzle()]
