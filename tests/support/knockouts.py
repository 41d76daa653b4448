"""Knockouts in the test database, on deals that need no solver."""

from django.test import Client

from games.jobs.running import do_due_work
from games.tournaments.models import Tournament
from leaderboards.knockouts import organising
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.tournaments import play_next


def new_knockout(club, players, best_of=1, **options):
    ids = [one.id for one in players]
    draft = organising.Draft(name="Cup", club=club, player_ids=ids, best_of=best_of, **options)
    return organising.create(organiser_of(club), "127.0.0.1", draft)


def organiser_of(club):
    return club.memberships.get(role="owner").player


def read(knockout, number=None):
    """It or one of its matches, as the API gives it once the background work is done."""
    do_due_work()
    path = f"/knockouts/{knockout.id}" + (f"/matches/{number}" if number else "")
    return Api(organiser_of(knockout.club)).get(path).json()


def set_of(knockout, number):
    """`WIN` wins each of its deals."""
    tournament = Tournament.objects.get(pk=read(knockout, number)["tournament"])
    for each in range(1, tournament.last_number + 1):
        tournament.deals.get_or_create(number=each, deal=DEAL, variant="freecell")
    return tournament


def play_in(knockout, number, player, actions=WIN, ms_each=1000):
    return play_next(set_of(knockout, number), player, actions, ms_each)


def beat(knockout, number, winner, loser):
    """One deal, which both win. Returns the faster game."""
    play_in(knockout, number, loser, ms_each=3000)
    return play_in(knockout, number, winner, ms_each=2000)


def names(match):
    return [one and one["name"] for one in match["players"]]


def signed_in(player):
    (browser := Client()).force_login(player)
    return browser
