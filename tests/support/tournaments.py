"""Tournaments in the test database, on deals that need no solver."""

from datetime import time, timedelta

from django.utils import timezone

from games import log
from games.daily.days import today
from games.tournaments import entering, organising
from games.tournaments.drafts import Draft
from games.tournaments.models import Format, Series
from leaderboards.tournaments.reading import Standings
from tests.support.cases import DEAL, WIN
from tests.support.stored import finish

ANY_DEAL = {"variant": "freecell", "difficulty": None}
RESIGN = [log.Resign()]


def in_seconds(seconds):
    return timezone.now() + timedelta(seconds=seconds)


def new_set(organiser, deals=(DEAL, DEAL, DEAL), **options):
    """`WIN` wins `DEAL`."""
    return _new(organiser, deals, format=Format.SET, plan=[ANY_DEAL] * len(deals), **options)


def new_arena(organiser, **options):
    return _new(organiser, [DEAL] * 8, format=Format.ARENA, plan=[ANY_DEAL], **options)


def next_game(tournament, player):
    return entering.next_game(tournament, player, autoplay=True)[0]


def play_next(tournament, player, actions=WIN, ms_each=1000):
    return finish(next_game(tournament, player), actions, ms_each)


def ranks(tournament):
    return [(row.rank, row.player.username) for row in Standings(tournament).page(99)]


def _new(organiser, deals, **options):
    draft = Draft(**{"name": "Winter cup", "closes_at": in_seconds(3600)} | options)
    tournament = organising.create(organiser, "127.0.0.1", draft)
    for number, deal in enumerate(deals, 1):
        tournament.deals.create(number=number, deal=deal, variant="freecell")
    return tournament


def site_arena():
    """A daily arena at 19:00, as an admin could add one."""
    fields = {"format": "arena", "plan": [{"variant": "freecell", "difficulty": None}]}
    fields |= {"repeat": "daily", "first_day": today(), "local_time": time(19), "time_zone": "UTC"}
    return Series.objects.create(id="arena", name="Arena", length=timedelta(hours=1), **fields)
