"""A game's picture for link previews."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.previews.drawing import Preview
from frontend.previews.pictures import as_response, name_of
from frontend.table.presenting import presentation_of
from frontend.templatetags.formatting import clock, status_label
from games.access import VisibleGame, find_game, seen_by
from games.competitions.stops import why_stopped
from games.log import Status
from games.refusal import Refusal
from games.rules import DECK, FREECELL
from games.seals import sealed_to_anyone
from games.store.summaries import verified_log
from leaderboards.moderation.effects import ruling_against


@require_safe
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    return picture_of_game(request, game_id, _of_game)


def picture_of_game(
    request: HttpRequest, game_id: str, describe: Callable[[VisibleGame], Preview]
) -> HttpResponse:
    """`describe` gets the game as a signed-out visitor sees it."""
    game = None
    try:
        game = find_game(game_id, signed_in_player(request)).game
        return as_response(describe(seen_by(None, game)))
    except Refusal as refusal:
        # Whoever may open a game's page gets a picture, even if it can show nothing of the game.
        if game is None and refusal.code == "not_found":
            raise
        return as_response(Preview(_("FreeCell"), _("A FreeCell game")))


def _of_game(visible: VisibleGame) -> Preview:
    """It has the deal, not the position, so that a game in progress is drawn only once."""
    game = visible.game
    state = verified_log(game).summary.state
    allowed, variant = visible.access(ended=state.ended), state.layout.variant
    names_deal = allowed.log and game.deal and not sealed_to_anyone([game.deal])
    kicker = presentation_of(visible).title(visible) + (f" #{game.deal}" if names_deal else "")
    lines = [name_of(game.player)]
    if variant != FREECELL:
        lines.append(variant.name)
    if state.status is Status.WON:
        title = _("Solved in %(time)s") % {"time": clock(state.at_ms)}
    elif state.ended:
        title = _("%(home)s of %(total)s cards home") % {
            "home": state.cards_home,
            "total": len(DECK),
        }
    else:
        title = _("Playing now")
    if state.ended:
        moves = ngettext("%(moves)s move", "%(moves)s moves", state.moves) % {"moves": state.moves}
        lines.append(f"{moves} · {_('with hints')}" if state.hinted else moves)
        if state.was_paused:
            lines.append(_("with pauses"))
        if stopped := why_stopped(game, state.status):
            lines.append(str(status_label(stopped)))
        if ruling_against(game):
            lines.append(_("This result does not count"))
    return Preview(kicker, title, tuple(lines), cards=state.layout if allowed.cards else variant)
