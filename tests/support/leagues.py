"""Leagues in the test database, made through the API, on deals that need no solver."""

from games.jobs.running import do_due_work
from games.leagues.models import League
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.tournaments import play_next


def new_league(organiser, club, deal=DEAL, **options):
    """Each round has one deal. `WIN` wins `DEAL`."""
    body = {"name": "Winter league", "club": club.id, "rounds": 3, "deals": 1} | options
    answer = Api(organiser).post("/leagues", body)
    assert answer.status_code == 201, answer.text
    league = League.objects.get(pk=answer.json()["id"])
    for one in league.schedule:
        one.tournament.deals.create(number=1, deal=deal, variant="freecell")
    return league


def round_of(league, number):
    """Its tournament, as it is now."""
    return league.rounds.get(number=number).tournament


def play_round(league, number, *players, actions=WIN):
    """They finish in this order."""
    return [
        play_next(round_of(league, number), player, actions, ms_each=1000 + 100 * place)
        for place, player in enumerate(players)
    ]


def close_round(time_machine, league, number):
    time_machine.move_to(round_of(league, number).closes_at)
    do_due_work()


def standings(league, viewer=None, query=""):
    do_due_work()
    return Api(viewer).get(f"/leagues/{league.id}/standings?{query}").json()


def table(league, viewer=None, query=""):
    entries = standings(league, viewer, query)["entries"]
    return [(one["rank"], one["player"]["name"], one["points"]) for one in entries]
