"""Leagues in the test database, on deals that need no solver."""

from games.jobs.running import do_due_work
from games.leagues.organising import LeagueDraft, create
from games.tournaments.drafts import Draft, any_deals
from games.tournaments.models import Format
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.tournaments import play_next


def new_league(organiser, club, deal=DEAL, rounds=3, **options):
    """Each round has one deal. `WIN` wins `DEAL`."""
    own = options.keys() & {"counted", "divisions", "handicaps"}
    of_league = {name: options.pop(name) for name in own}
    usual = {"name": "Winter league", "format": Format.SET, "closes_at": None, "plan": any_deals(1)}
    draft = LeagueDraft(each_round=Draft(**usual | options, club=club), rounds=rounds, **of_league)
    league = create(organiser, "127.0.0.1", draft)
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
