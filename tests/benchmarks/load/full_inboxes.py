"""Fills a site for the scene of announcements, or makes the announcements."""

import json
import sys
import time

from tests.benchmarks import filling  # isort: skip

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from games.activity.models import Activity
from games.clubs.models import Club
from games.inbox import announcements, delivering
from games.jobs.queue import waiting
from games.jobs.running import do_due_work
from games.players.models import Player
from leaderboards.moderation.telling import REPORT_ANSWERED
from tests.support.accounts import browser_of
from tests.support.challenges import new_challenge, play_challenge
from tests.support.clubs import club_of
from tests.support.stored import guest
from tests.support.tournaments import RESIGN


@transaction.atomic
def fill():
    settings.FREECELL_RATE_LIMITS = False
    club, members = club_of(guest("Owner")), filling.add_players(4999)
    rows = ([one] for one in members)
    filling.fill(
        "clubs_membership",
        "player_id",
        rows,
        club_id=club.id,
        role="member",
        joined_at=filling.STAMP,
    )
    old = Activity.objects.bulk_create(Activity(kind=REPORT_ANSWERED) for _ in range(100))
    items = ((one, activity.pk) for activity in old for one in members)
    filling.fill("inbox_item", "player_id activity_id", items, params="{}", read=False)
    players, latest = {"keen": guest(), "new": guest()}, {}
    for who, count in (("keen", 500), ("new", 1)):
        rival = guest()
        for _ in range(count):
            challenge = new_challenge(rival, players[who])
            for player in (rival, players[who]):
                play_challenge(challenge, player, RESIGN)
            do_due_work()
        latest[who] = challenge.get_absolute_url()
    sessions = {who: browser_of(one).cookies["sessionid"].value for who, one in players.items()}
    print(json.dumps({"sessions": sessions, "challenges": latest}))


def announce():
    for number in range(announcements.MAX_PER_DAY):
        announcements.announce(
            Club.objects.get(), Player.objects.get(username="Owner"), str(number)
        )
        while waiting(delivering.DELIVER).exists():
            time.sleep(0.2)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    {"fill": fill, "announce": announce}[sys.argv[1]]()
