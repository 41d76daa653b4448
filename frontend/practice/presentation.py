from typing import Any

from django.urls import reverse

from frontend.table.presenting import Presentation
from frontend.templatetags.formatting import variant_query
from games.access import VisibleGame
from games.daily.seal import daily_under_seal
from games.modes import PRACTICE
from games.seals import sealed_to_anyone
from leaderboards.boards.ghosts import shared_win_of


class Practice(Presentation):
    mode = PRACTICE
    start_page = "find-deal"
    result_template = "practice/result_panel.html"

    def first_state(self, visible: VisibleGame) -> dict[str, Any]:
        if not visible.is_own:
            return {}
        game, fields = visible.game, {}
        if game.deal is None:
            url, fields = reverse("play-position"), {"board": game.position}
        elif shared := shared_win_of(visible):
            url = reverse("beat", args=[shared.game_id])
        else:
            url = reverse("practice", args=[game.deal]) + variant_query(game.variant)
        return {"fresh_try": {"url": url, "fields": fields}}

    def invitation(self, visible: VisibleGame) -> str:
        """The deal's own page, unless a link to that would give away cards that are sealed."""
        game = visible.game
        if daily_under_seal(game.setup):
            return reverse("daily")
        if game.deal is None or sealed_to_anyone([game.deal]):
            return reverse("game", args=[game.id])
        return reverse("practice", args=[game.deal]) + variant_query(game.variant)


PRESENTATIONS = [Practice()]
