"""What can be reported besides a game, and how each is found for the one who reports it."""

from django.urls import reverse

from frontend.templatetags.formatting import profile_url
from games.clubs.membership import find_club
from games.clubs.models import Club
from games.competitions.models import Competition
from games.knockouts.access import find_knockout
from games.leagues.access import find_league
from games.players.models import Player
from games.races.access import find_race
from games.tournaments.access import find_tournament
from leaderboards.profiles.statistics import player_with_id

Subject = Player | Club | Competition


def find_subject(viewer: Player | None, invite: str | None, **ids: str) -> Subject:
    """`ids` has one of the URL's parameters. Raises `not_found` for what is hidden from them."""
    match ids:
        case {"club_id": club_id}:
            return find_club(club_id, viewer, invite)
        case {"knockout_id": knockout_id}:
            return find_knockout(knockout_id, viewer)
        case {"race_id": race_id}:
            race = find_race(race_id, viewer)
            return race.whole or race
        case {"tournament_id": tournament_id}:
            tournament = find_tournament(tournament_id, viewer, invite)
            return tournament.whole or tournament
        case {"league_id": league_id}:
            return find_league(league_id, viewer, invite)
    return player_with_id(ids["player_id"])


def page_of(subject: Subject) -> str:
    if isinstance(subject, Player):
        return profile_url(subject)
    if isinstance(subject, Club):
        return reverse("club", args=[subject.id])
    return subject.get_absolute_url()
