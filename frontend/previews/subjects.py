"""What each picture shows.

A picture ends up in front of people who are not signed in, whoever fetched it. So it shows only
what such a visitor may see.
"""

from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from frontend.previews.drawing import Placing, Preview
from frontend.previews.lettering import drawable
from frontend.schemas.initial_state import title_of
from frontend.templatetags.formatting import clock
from games.clubs.models import Club
from games.daily.models import Daily
from games.log import Status
from games.players.models import Player
from games.puzzles.models import Puzzle
from games.races.finding import hidden_from, is_in_hidden_race
from games.races.state import Phase, RaceState
from games.rules import DECK, FREECELL
from games.store.models import Game, Snapshot
from games.store.summaries import verified_log
from games.tournaments.finding import can_see, is_in_hidden_tournament
from games.tournaments.models import RankBy, Tournament, TournamentPhase
from games.visibility import access, is_hidden, is_sealed
from leaderboards.boards import specs
from leaderboards.boards.race_standings import race_standings
from leaderboards.boards.reading import leaderboard
from leaderboards.moderation.effects import ruling_against
from leaderboards.scoring.orders import Order
from leaderboards.tournaments.models import Standing
from leaderboards.tournaments.reading import Standings

_PODIUM = 3


def of_game(game: Game) -> Preview:
    """It has the deal, not the position, so that a game in progress is drawn only once."""
    in_hidden_event = is_in_hidden_race() | is_in_hidden_tournament()
    if is_hidden(game, None) or Snapshot.objects.filter(in_hidden_event, game=game).exists():
        return Preview(str(game.mode.name), _("A FreeCell game"))
    state = verified_log(game).summary.state
    allowed, variant = access(game, None, ended=state.ended), state.layout.variant
    kicker = title_of(game) + (f" #{game.deal}" if allowed.log and game.deal else "")
    lines = [_name(game.player)]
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


def of_daily(day: date) -> Preview:
    daily = Daily.objects.filter(date=day).first()
    winners = leaderboard(specs.daily(day, Order.TIME))
    podium = tuple(
        Placing(row.rank, _name(row.result.player), clock(row.result.time_ms))
        for row in winners.page(_PODIUM)
    )
    if count := winners.total():
        line = ngettext("%(count)s winner", "%(count)s winners", count) % {"count": count}
    else:
        line = _("One deal, the same for all")
    title = date_format(day, "DATE_FORMAT")
    if daily is None or is_sealed(daily.setup, None):
        return Preview(_("Daily challenge"), title, (line,), podium, FREECELL)
    kicker = f"{_('Daily challenge')} #{daily.deal}"
    return Preview(kicker, title, (line,), podium, daily.setup.board)


def of_puzzle(puzzle: Puzzle) -> Preview:
    return Preview(_("Puzzle"), puzzle.title, (_("Can you solve it?"),), cards=puzzle.setup.board)


def of_race(race_state: RaceState) -> Preview:
    """Of a private club's race it has only the name."""
    race, count = race_state.race, len(race_state.racers)
    title = drawable(race.title, _("Race"))
    if hidden_from(race, [None]):
        return Preview(_("Private club"), title)
    if race.called_off:
        return Preview(_("Called off"), title)
    racers = ngettext("%(count)s racer", "%(count)s racers", count) % {"count": count}
    lines = (racers,) if race.rules == FREECELL else (race.rules.name, racers)
    if race_state.phase is Phase.LOBBY and race.scheduled_at:
        return Preview(_("Starts %(time)s") % {"time": _time(race.scheduled_at)}, title, lines)
    if race_state.phase is Phase.LOBBY:
        return Preview(_("Join the race"), title, lines)
    if race_state.phase is not Phase.FINISHED:
        return Preview(_("Racing now"), title, lines)
    standings = race_standings(race_state)
    placings = [
        Placing(place, _name(game.player), clock(done.time_ms) if done.won else "")
        for game in race_state.games
        if (place := standings.places.get(game.id)) and (done := standings.performances[game.id])
    ]
    kicker = _("Provisional results") if standings.provisional else _("Results")
    return Preview(kicker, title, lines, tuple(sorted(placings)[:_PODIUM]))


def of_club(club: Club) -> Preview:
    """Of a hidden club it has only the name, which an invitation shows too."""
    title = drawable(club.name, _("A FreeCell club"))
    if club.hidden:
        return Preview(_("Private club"), title)
    count = club.memberships.count()
    members = ngettext("%(count)s member", "%(count)s members", count) % {"count": count}
    return Preview(_("Club"), title, (members,))


def of_tournament(tournament: Tournament) -> Preview:
    """Of a hidden one it has only what an invitation needs: the name, the format and the time."""
    title, count = drawable(tournament.name, _("A FreeCell tournament")), tournament.deal_count
    if count is None:
        kicker = _("Arena")
    else:
        kicker = ngettext("Tournament, %(count)s deal", "Tournament, %(count)s deals", count)
        kicker %= {"count": count}
    if not can_see(tournament, None) or tournament.cancelled:
        return Preview(kicker, title, (_when(tournament),))
    standings = Standings(tournament)
    entrants = ngettext("%(count)s entrant", "%(count)s entrants", standings.total)
    podium = tuple(
        Placing(row.rank, _name(row.player), _figure(tournament, row.standing))
        for row in standings.podium()[:_PODIUM]
        if row.rank
    )
    return Preview(
        kicker, title, (_when(tournament), entrants % {"count": standings.total}), podium
    )


def _when(tournament: Tournament) -> str:
    if tournament.cancelled:
        return _("Cancelled")
    if tournament.phase is TournamentPhase.FINISHED:
        return _("Finished")
    if tournament.phase is TournamentPhase.RUNNING:
        return _("Open until %(time)s") % {"time": _time(tournament.closes_at)}
    return _("Opens %(time)s") % {"time": _time(tournament.opens_at)}


def _time(instant: datetime) -> str:
    # Translators: A date format of Django, which gives "26 Dec, 18:30 CET".
    return date_format(timezone.localtime(instant), pgettext("date format", "j M, H:i T"))


def _figure(tournament: Tournament, standing: Standing) -> str:
    if tournament.is_arena or tournament.by == RankBy.SCORE:
        text = ngettext("%(count)s point", "%(count)s points", standing.rank_value)
    else:
        text = ngettext("%(count)s win", "%(count)s wins", standing.rank_value)
    return text % {"count": standing.rank_value}


def _name(player: Player) -> str:
    return drawable(player.display_name, _("A player"))
