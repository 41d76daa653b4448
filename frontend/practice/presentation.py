from django.urls import reverse

from frontend.table.presenting import Presentation
from frontend.templatetags.formatting import variant_query
from games.access import VisibleGame
from games.daily.seal import daily_under_seal
from games.modes import PRACTICE
from games.seals import sealed_to_anyone


class Practice(Presentation):
    mode = PRACTICE
    start_page = "find-deal"
    result_template = "practice/result_panel.html"

    def invitation(self, visible: VisibleGame) -> str:
        """The deal's own page, unless a link to that would give away cards that are sealed."""
        game = visible.game
        if daily_under_seal(game.setup):
            return reverse("daily")
        if game.deal is None or sealed_to_anyone([game.deal]):
            return reverse("game", args=[game.id])
        return reverse("practice", args=[game.deal]) + variant_query(game.variant)


PRESENTATIONS = [Practice()]
