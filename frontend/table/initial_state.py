"""What a page needs to show a game: its state, its URL and its title."""

from datetime import date
from typing import Any

from django.template.defaultfilters import date as format_date
from django.urls import reverse
from django.utils.translation import gettext, pgettext

from frontend.table import schemas
from frontend.tournaments import schemas as tournament_schemas
from games import log
from games.access import VisibleGame
from games.daily.attempts import day_of
from games.daily.days import day_at
from games.races.computer_rivals import rivals_in
from games.races.models import Race, Racer
from games.store.models import Game
from games.store.summaries import verified_log
from games.tournaments.models import Tournament


def of_game(visible: VisibleGame) -> dict[str, Any]:
    game = visible.game
    events, state = verified_log(game).history
    frame = schemas.state_frame(game, events, state, visible.access(ended=state.ended))
    race = race_of(visible)
    initial = _initial_state(game, title_of(game), race.id if race else None, frame)
    return initial | _tournament(visible) | _computer_rivals(game)


def of_new_game(game: Game, *, autoplay: bool) -> dict[str, Any]:
    """For the player of a game that has just been started outside a race. Makes no query."""
    state = log.start(game.id, game.setup, autoplay=autoplay, strict=game.strict)
    allowed = VisibleGame.own(game).access(ended=False)
    frame = schemas.state_frame(game, [state.event], state, allowed)
    return _initial_state(game, title_of(game), None, frame)


def for_race_start(racer: Racer) -> dict[str, Any]:
    """For the racer only, before their first move. Makes no query, as 200 may start at once."""
    game = racer.game
    assert game is not None
    state = racer.first_state
    allowed = VisibleGame.own(game).access(ended=False)
    frame = schemas.state_frame(game, [state.event], state, allowed)
    day = day_at(game.started_at) if game.mode.one_attempt_per_day else None
    return _initial_state(game, _title(game, day), racer.race_id, frame)


def title_of(game: Game) -> str:
    return _title(game, day_of(game))


def race_of(visible: VisibleGame) -> Race | None:
    """None unless the game is part of a race that the viewer can see."""
    return visible.competition if isinstance(visible.competition, Race) else None


def _tournament(visible: VisibleGame) -> dict[str, Any]:
    """Nothing for a private club's tournament, unless the viewer is a member."""
    if not isinstance(tournament := visible.competition, Tournament):
        return {}
    game, played = visible.game, visible.game.tournament_game
    return {
        "title": tournament_schemas.deal_title(tournament, played.number),
        "tournament": {
            "id": tournament.id,
            "started_at": game.started_at,
            "time_limit_s": tournament.time_limit_s,
        },
    }


def _computer_rivals(game: Game) -> dict[str, Any]:
    rivals = [{"name": name, "pace": list(map(list, pace))} for name, pace in rivals_in(game)]
    return {"computer_rivals": rivals} if rivals else {}


def _title(game: Game, day: date | None) -> str:
    if day is None:
        return str(game.mode.name)
    # Translators: The format of a day and month, as for Django's date filter. "j F" is "1 March".
    day_and_month = format_date(day, pgettext("date format", "j F"))
    return gettext("Daily, %(date)s") % {"date": day_and_month}


def _initial_state(game: Game, title: str, race_id: str | None, frame: object) -> dict[str, Any]:
    return {"url": reverse("game", args=[game.id]), "title": title, "race": race_id, "state": frame}
