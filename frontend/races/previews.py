"""A race's picture for link previews."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.previews.drawing import PodiumRow, Preview
from frontend.previews.lettering import drawable
from frontend.previews.pictures import as_response, name_of
from frontend.templatetags.formatting import clock
from games.activity.wording import time_of
from games.competitions.access import can_see
from games.races.access import find_race
from games.races.starting import state_of
from games.races.state import Phase, RaceState
from games.rules import FREECELL
from leaderboards.placings.engines import PODIUM_RANKS
from leaderboards.races.standings import race_standings


@require_safe
def picture(request: HttpRequest, race_id: str) -> HttpResponse:
    race = find_race(race_id, signed_in_player(request))
    return as_response(_of_race(state_of(race)))


def _of_race(race_state: RaceState) -> Preview:
    """Of a private club's race it has only the name."""
    race, count = race_state.race, len(race_state.racers)
    title = drawable(race.title, _("Race"))
    if not can_see(race, None):
        return Preview(_("Private club"), title)
    if race.called_off:
        return Preview(_("Called off"), title)
    racers = ngettext("%(count)s racer", "%(count)s racers", count) % {"count": count}
    lines = (racers,) if race.card_rules == FREECELL else (race.card_rules.name, racers)
    if race_state.phase is Phase.LOBBY and race.scheduled_at:
        return Preview(_("Starts %(time)s") % {"time": time_of(race.scheduled_at)}, title, lines)
    if race_state.phase is Phase.LOBBY:
        return Preview(_("Join the race"), title, lines)
    if race_state.phase is not Phase.FINISHED:
        return Preview(_("Racing now"), title, lines)
    standings = race_standings(race_state)
    placings = [
        PodiumRow(place, name_of(game.player), clock(done.time_ms) if done.won else "")
        for game in race_state.games
        if (place := standings.places.get(game.id)) and (done := standings.performances[game.id])
    ]
    podium = sorted(row for row in placings if row.place <= PODIUM_RANKS)
    kicker = _("Provisional results") if standings.provisional else _("Results")
    return Preview(kicker, title, lines, tuple(podium))
