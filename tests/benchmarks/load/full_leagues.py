"""Fills a site for the scene of leagues, or keeps changing its largest table.

The rounds' standings and placings are made up, and have no games.
"""

import json
import random
import sys
import time
from datetime import timedelta

from tests.benchmarks import filling  # isort: skip

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import F

from games.competitions.changes import PLACE
from games.competitions.models import Competition
from games.infra.bulk import Rows, insert
from games.jobs.models import Job
from games.jobs.queue import enqueue, waiting
from games.jobs.running import do_due_work
from games.leagues.changes import UPDATE_TABLE
from games.leagues.models import Assignment, League
from games.players.models import Player
from leaderboards.placings.models import Placing
from tests.support.accounts import browser_of
from tests.support.clubs import club_of
from tests.support.leagues import new_league
from tests.support.stored import guest

SIZES = {"small": (60, 10), "large": (5000, 52)}
"""Members and rounds."""


def add_league(members, rounds):
    """Its last round is open, and four in five have played each of the others."""
    club, chance = club_of(owner := guest()), random.Random(1)
    joined = {"club_id": club.id, "role": "member", "joined_at": filling.STAMP}
    filling.fill("clubs_membership", "player_id", ([one] for one in members), **joined)
    league = new_league(owner, club, rounds=rounds, counted=rounds - 2, divisions=2)
    top = [(league.id, one, 1) for one in members[::2]]
    insert(Rows(Assignment, ("league", "player", "division"), top))
    back = timedelta(weeks=rounds - 1)
    parts = Competition.objects.filter(part_of=league) | Competition.objects.filter(pk=league.pk)
    parts.update(opens_at=F("opens_at") - back, closes_at=F("closes_at") - back)
    fields = "competition", "player", "rank", "out_of", "scored", "final"
    for one in league.schedule[:-1]:
        played = chance.sample(members, len(members) * 4 // 5)
        rows = [
            (one.pk, each, rank, len(played), True, True) for rank, each in enumerate(played, 1)
        ]
        insert(Rows(Placing, fields, rows))
    return league, owner


def fill():
    settings.FREECELL_RATE_LIMITS = False
    players, facts = filling.add_players(5058), {}
    with transaction.atomic():
        for name, (size, rounds) in SIZES.items():
            members, players = players[: size - 1], players[size - 1 :]
            league, owner = add_league(members, rounds)
            viewers = {"member": Player.objects.get(pk=members[0]), "owner": owner}
            facts[name] = {
                who: browser_of(one).cookies["sessionid"].value for who, one in viewers.items()
            }
            facts[name] |= {"league": league.id, "club": league.club_id}
        # Placing the rounds would replace what was made up.
        Job.objects.filter(kind=PLACE).delete()
        enqueue(UPDATE_TABLE, *League.objects.values_list("pk", flat=True))
    do_due_work()
    print(json.dumps(facts))


def change():
    """Five times, five rounds lose their winner, which changes nearly every row."""
    league = League.objects.order_by("counted").last()
    for _ in range(5):
        for one in league.schedule[-6:-1]:
            Placing.objects.filter(competition=one.pk).order_by("rank").first().delete()
        enqueue(UPDATE_TABLE, league.id)
        while waiting(UPDATE_TABLE).exists():
            time.sleep(0.2)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    {"fill": fill, "change": change}[sys.argv[1]]()
