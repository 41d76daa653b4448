from typing import Any

from django.utils.translation import gettext_lazy as _

from frontend.table.presenting import Presentation
from frontend.tournaments.schemas import deal_title
from games.access import VisibleGame
from games.log import GameState
from games.modes import TOURNAMENT
from games.tournaments.models import Tournament, TournamentPhase
from leaderboards.scoring.orders import Order


class TournamentGame(Presentation):
    """For a former member of a private club, who sees their own game but not its tournament."""

    mode = TOURNAMENT
    start_page = "tournaments"
    running_reminder = _("Your tournament game is running.")
    resign_warning = _("There is no second attempt at this deal.")
    deadline_note = _("Moves count only if they reach the server before this game’s time is up.")
    sealed_note = _("Sealed until you have won this deal, or the tournament has closed.")
    sealed_template = "tournaments/sealed.html"
    result_template = "tournaments/result_panel.html"


class GameInTournament(TournamentGame):
    within = Tournament

    def title(self, visible: VisibleGame) -> str:
        return deal_title(_tournament(visible), visible.game.tournament_game.number)

    def first_state(self, visible: VisibleGame) -> dict[str, Any]:
        tournament = _tournament(visible)
        timing = {"started_at": visible.game.started_at, "time_limit_s": tournament.time_limit_s}
        return {"companion": "tournament/place.js", "tournament": {"id": tournament.id, **timing}}

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        tournament, played = _tournament(visible), visible.game.tournament_game
        is_open = tournament.phase is TournamentPhase.RUNNING and not played.entrant.removed
        # An old game's replay must not have a button that starts a clock by surprise.
        is_latest = is_open and not played.entrant.games.filter(number__gt=played.number).exists()
        has_next_deal = is_latest and played.number < tournament.last_number
        return {"tournament": tournament, "has_next_deal": has_next_deal}

    def ranked_by(self, visible: VisibleGame) -> Order:
        return Order(_tournament(visible).rank_by or Order.TIME)

    def shared_title(self, visible: VisibleGame) -> str:
        return f"{_tournament(visible).title} · {self.title(visible)}"

    def invitation(self, visible: VisibleGame) -> str:
        return _tournament(visible).get_absolute_url()


def _tournament(visible: VisibleGame) -> Tournament:
    assert isinstance(visible.competition, Tournament)
    return visible.competition


PRESENTATIONS = [TournamentGame(), GameInTournament()]
