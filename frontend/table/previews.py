"""A game's picture for link previews."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.previews.drawing import Preview
from frontend.previews.pictures import as_response, name_of
from frontend.table.initial_state import title_of
from frontend.templatetags.formatting import clock
from games.access import access, is_hidden
from games.log import Status
from games.races.finding import is_in_hidden_race
from games.rules import DECK, FREECELL
from games.store.models import Game, Snapshot
from games.store.reading import find_game
from games.store.summaries import verified_log
from games.tournaments.finding import is_in_hidden_tournament
from leaderboards.moderation.effects import ruling_against


@require_safe
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    return as_response(_of_game(find_game(game_id)))


def _of_game(game: Game) -> Preview:
    """It has the deal, not the position, so that a game in progress is drawn only once."""
    in_hidden_event = is_in_hidden_race() | is_in_hidden_tournament()
    if is_hidden(game, None) or Snapshot.objects.filter(in_hidden_event, game=game).exists():
        return Preview(str(game.mode.name), _("A FreeCell game"))
    state = verified_log(game).summary.state
    allowed, variant = access(game, None, ended=state.ended), state.layout.variant
    kicker = title_of(game) + (f" #{game.deal}" if allowed.log and game.deal else "")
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
        if ruling_against(game):
            lines.append(_("This result does not count"))
    return Preview(kicker, title, tuple(lines), cards=state.layout if allowed.cards else variant)
