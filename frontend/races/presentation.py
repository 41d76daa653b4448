from datetime import date
from typing import Any

from django.utils.translation import gettext_lazy as _

from frontend.daily.presentation import Daily
from frontend.practice.presentation import Practice
from frontend.table import initial_state
from frontend.table.presenting import Presentation, presentation_for
from games.access import VisibleGame
from games.competitions.entry import require_admitted
from games.daily.days import day_at
from games.log import GameState
from games.modes import COMPUTER, RACE
from games.races.computer_rivals import rivals_in
from games.races.models import Race, Racer
from games.refusal import refusal_from
from games.store.models import Game
from leaderboards.races.standings import awaits_rating, awaits_result, place_of
from leaderboards.ratings.rating import rating_changes


class RaceGame(Presentation):
    mode = RACE
    start_page = "races"
    running_reminder = _("Your race is running.")
    deadline_note = _("Moves count only if they reach the server before the race’s time limit.")
    sealed_note = _("Sealed until your own game in this race has ended.")
    sealed_template = "races/sealed.html"
    result_template = "races/result_panel.html"

    def first_state(self, visible: VisibleGame) -> dict[str, Any]:
        return _rivals(visible.competition.id) if visible.competition else {}

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        return _place_and_rating(visible)


class DailyRaceGame(Daily):
    within = Race
    deadline_note = _(
        "Moves count for the race only if they reach the server before its time limit, and for the "
        "daily until an hour after its day ends."
    )
    result_template = "races/result_panel.html"

    def day_of(self, game: Game) -> date:
        """It needs no query, since 200 racers may start at once."""
        return day_at(game.started_at)

    def first_state(self, visible: VisibleGame) -> dict[str, Any]:
        return _rivals(visible.game.competition_id)

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        daily = super().result_context(visible, state) | {"base_template": Daily.result_template}
        return daily | _place_and_rating(visible)


class ComputerRace(Practice):
    mode = COMPUTER
    running_reminder = _("Your race against the computer is running.")
    result_template = "races/computer_result_panel.html"

    def first_state(self, visible: VisibleGame) -> dict[str, Any]:
        rivals = [
            {"name": name, "pace": list(map(list, pace))} for name, pace in rivals_in(visible.game)
        ]
        return {"companion": "race/computer-rivals.js", "computer_rivals": rivals}

    def result_context(self, visible: VisibleGame, state: GameState) -> dict[str, Any]:
        rivals = rivals_in(visible.game)
        return {"rivals": rivals, "beaten": sum(rival.lost_to(state) for rival in rivals)}


def dealt_state(racer: Racer) -> dict[str, Any]:
    """What a racer's page needs to start their game. It makes no query."""
    assert racer.game is not None
    visible = VisibleGame.own(racer.game)
    title = presentation_for(racer.game.kind, Race).title(visible)
    return initial_state.at_start(visible, racer.first_state, title) | _rivals(racer.race_id)


def _rivals(race_id: str | None) -> dict[str, Any]:
    return {"companion": "race/rivals.js", "race": race_id}


def _place_and_rating(visible: VisibleGame) -> dict[str, Any]:
    if not isinstance(race := visible.competition, Race):
        return {}
    game, rated = visible.game, visible.game.racer.rated
    # Each step is read before the one that follows from it, so that none is missed.
    awaits_place, may_be_rating = awaits_result(race), rated and awaits_rating(race)
    rating = rating_changes(race.id, game.player_id).get(game.player_id) if rated else None
    return {
        "race": race,
        "place": place_of(race, game),
        "rating": rating,
        "awaits_more": awaits_place or (may_be_rating and rating is None),
        "may_race_again": visible.is_own and not refusal_from(require_admitted, race, game.player),
    }


PRESENTATIONS = [RaceGame(), DailyRaceGame(), ComputerRace()]
