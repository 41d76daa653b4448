from typing import Any

from django.utils.translation import gettext_lazy as _

from frontend.table.presenting import Presentation
from frontend.tournaments.schemas import deal_title
from games.access import VisibleGame
from games.challenges.ending import all_played
from games.challenges.models import Challenge
from games.log import GameState
from games.modes import CHALLENGE
from games.tournaments.entering import progress_of
from leaderboards.challenges.activities import verdict
from leaderboards.challenges.outcomes import outcome_of


class ChallengeGame(Presentation):
    """A moderator can see such a game, but not its challenge."""

    mode = CHALLENGE
    start_page = "new-challenge"
    running_reminder = _("Your challenge game is running.")
    resign_warning = _("There is no second attempt at this deal.")
    result_template = "challenges/result_panel.html"


class GameInChallenge(ChallengeGame):
    within = Challenge

    def title(self, visible: VisibleGame) -> str:
        challenge = _challenge(visible)
        number = deal_title(challenge, visible.game.tournament_game.number)
        return challenge.title if challenge.last_number == 1 else f"{challenge.title} · {number}"

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        challenge, viewer = _challenge(visible), visible.viewer
        outcome, own = outcome_of(challenge), progress_of(challenge, viewer)
        return {
            "challenge": challenge,
            "opponent": challenge.rival_of(viewer),
            "challenge_verdict": outcome.ending and verdict(challenge, outcome, viewer),
            "has_next_deal": challenge.is_running and own and own.next_number,
            "awaits_more": not outcome.ending and all_played(challenge),
        }


def _challenge(visible: VisibleGame) -> Challenge:
    assert isinstance(visible.competition, Challenge)
    return visible.competition


PRESENTATIONS = [ChallengeGame(), GameInChallenge()]
