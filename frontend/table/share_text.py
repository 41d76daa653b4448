"""A result as text to share. It reveals no card and no move."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.templatetags.formatting import clock
from games.log import GameState, Status
from games.log.history import ProgressPoint
from games.rules import DECK, FREECELL
from games.site.current import site_settings
from leaderboards.boards.result_ranks import ResultRank

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 10


def share_text(
    title: str,
    state: GameState,
    progress: Sequence[ProgressPoint],
    par: int | None,
    ranking: ResultRank | None,
    url: str,
) -> str:
    points = ngettext("%(score)s point", "%(score)s points", state.score) % {"score": state.score}
    details = [f"{_sparkline(progress)} {points}"]
    if state.hinted:
        details.append(_("with hints"))
    if state.was_paused:
        details.append(_("with pauses"))
    if ranking:
        place = {"rank": ranking.row.rank, "total": ranking.total}
        details.append(_("rank %(rank)s of %(total)s") % place)
    if (variant := state.layout.variant) != FREECELL:
        title = f"{title} · {variant.name}"
    heading = f"{site_settings().name} · {title}"
    return "\n".join([heading, _outcome(state, par), " · ".join(details), url])


def _outcome(state: GameState, par: int | None) -> str:
    if state.status is not Status.WON:
        return _("%(home)s of %(total)s cards home") % {
            "home": state.cards_home,
            "total": len(DECK),
        }
    if par:
        text = ngettext(
            "Solved in %(time)s · %(moves)s move (par %(par)s)",
            "Solved in %(time)s · %(moves)s moves (par %(par)s)",
            state.moves,
        )
    else:
        text = ngettext(
            "Solved in %(time)s · %(moves)s move",
            "Solved in %(time)s · %(moves)s moves",
            state.moves,
        )
    return text % {"time": clock(state.at_ms), "moves": state.moves, "par": par}


def _sparkline(progress: Sequence[ProgressPoint]) -> str:
    """Cards home after each tenth of the game's time."""
    instants = (progress[-1].at_ms * tenth / _WIDTH for tenth in range(1, _WIDTH + 1))
    counts = ([point.cards_home for point in progress if point.at_ms <= at][-1] for at in instants)
    return "".join(_BARS[count * (len(_BARS) - 1) // len(DECK)] for count in counts)
