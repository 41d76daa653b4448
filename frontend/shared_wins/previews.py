"""A shared win's picture for link previews. Its cards are always face down."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.previews.drawing import Preview
from frontend.previews.pictures import name_of
from frontend.table.previews import picture_of_game
from frontend.templatetags.formatting import clock
from games.access import VisibleGame
from games.rules import FREECELL
from games.store.summaries import verified_log
from leaderboards.boards.ghosts import why_no_ghost


@require_safe
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    return picture_of_game(request, game_id, _of_win)


def _of_win(visible: VisibleGame) -> Preview:
    win = visible.game
    state, variant = verified_log(win).state, win.setup.variant
    if not state.board.won or why_no_ghost(win):
        return Preview(_("FreeCell"), _("A FreeCell game"), cards=variant)
    moves = ngettext("%(moves)s move", "%(moves)s moves", state.moves) % {"moves": state.moves}
    lines = [name_of(win.player), f"{moves} · {_('with hints')}" if state.hinted else moves]
    if variant != FREECELL:
        lines.append(variant.name)
    return Preview(_("Beat my time"), clock(state.at_ms), tuple(lines), cards=variant)
