"""How each way to play is shown. The table asks this, and so need not know any of them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from frontend import features
from frontend.templatetags.formatting import variant_query
from games.access import VisibleGame
from games.competitions.models import Competition
from games.log import Event, GameState
from games.modes import Mode
from games.store.models import Game
from leaderboards.boards.result_ranks import order_of
from leaderboards.scoring.orders import Order

Commentator = Callable[[Sequence[Event], GameState], dict[str, Any]]
"""Given a frame's events and the state after them, returns more fields for that frame."""


class Presentation:
    """A feature subclasses it, and lists an instance in its `presentation.py`, as `PRESENTATIONS`.

    Only `mode` and `start_page` have no default. No method is asked to check access: a
    `VisibleGame` has passed that, and its `competition` is None if the viewer may not see it.
    """

    mode: Mode
    start_page: str
    """The name of the page that starts such a game."""
    within: type[Competition] | None = None
    """If set, it takes over from the mode's usual one for games in this kind of competition."""

    running_reminder: StrOrPromise = _("Your game is running.")
    """Every page links to a player's game with this, while it is on a clock."""
    resign_warning: StrOrPromise = ""
    restart_warning: StrOrPromise = ""
    deadline_note: StrOrPromise = _("Moves count only once they reach the server.")
    sealed_note: StrOrPromise = _("Sealed until your own attempt at this deal has ended.")
    """For a small table whose cards the viewer may not see."""
    sealed_template = "table/sealed.html"
    """The same for the game's own page."""
    shares_one_deal = False
    """All of its live games are on one deal, so one that is sealed means that all are."""
    result_template = "table/result_panel.html"
    """Extend that one, and fill its blocks from `result_context`."""

    commentator: Callable[[Game, Sequence[Event]], Commentator | None] | None = None
    """Makes one for the player's socket, from the events so far. It may query the database."""

    def title(self, visible: VisibleGame) -> str:
        return str(self.mode.name)

    def first_state(self, visible: VisibleGame) -> dict[str, Any]:
        """More fields for the game's script.

        `companion` names a module under `static/js`. While the player's game runs, the table calls
        its `accompany(link, state)` to draw something beside the cards. `fresh_try` has the `url`
        and `fields` of a form that starts the same game again.
        """
        return {}

    def api_fields(self, visible: VisibleGame) -> dict[str, Any]:
        """More fields for the game in the API."""
        return {}

    def played_at(self, game: Game) -> str | None:
        """The page on which its player plays it, if that is not the game's own."""
        return None

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        """While it has a true `awaits_more`, the page keeps fetching the panel's `place` block."""
        return {}

    def ranked_by(self, visible: VisibleGame) -> Order:
        """For a win with no pause. The table, the result panel and the review lead with it."""
        return Order.MOVES if visible.game.deal is None else Order.TIME

    def shared_title(self, visible: VisibleGame) -> str:
        return self.title(visible)

    def invitation(self, visible: VisibleGame) -> str:
        """The path in a shared result: where a friend can play such a game."""
        return reverse(self.start_page) + variant_query(visible.game.variant)

    def streak_warning(self, wins: int) -> str:
        """Shown before an action that would end the player's streak."""
        return ngettext(
            "This ends your streak of %(wins)s solo win.",
            "This ends your streak of %(wins)s solo wins.",
            wins,
        ) % {"wins": wins}


def presentation_of(visible: VisibleGame) -> Presentation:
    competition = visible.competition
    return presentation_for(visible.game.kind, type(competition) if competition else None)


def leading_figure(visible: VisibleGame, ended: GameState) -> Order:
    """What an ended game is ranked by."""
    order = order_of(won=ended.board.won, paused=ended.was_paused)
    return presentation_of(visible).ranked_by(visible) if order is Order.TIME else order


def presentation_for(kind: str, within: type[Competition] | None = None) -> Presentation:
    return _registered().get((kind, within)) or _registered()[kind, None]


@cache
def _registered() -> dict[tuple[str, type[Competition] | None], Presentation]:
    modules = features.modules_named("presentation")
    return {(one.mode.key, one.within): one for module in modules for one in module.PRESENTATIONS}
