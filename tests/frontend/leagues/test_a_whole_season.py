"""A club of 60 plays ten weeks in two divisions. The expected table uses none of the product."""

from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.db import connection

from games.clubs import membership
from games.jobs.running import do_due_work
from leaderboards.leagues.models import LeagueRow
from leaderboards.placings.models import Placing
from tests.support.api import Api
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.leaderboards import audit
from tests.support.leagues import close_round, new_league, round_of, standings
from tests.support.stored import guest, play
from tests.support.tournaments import RESIGN, next_game

BERLIN = ZoneInfo("Europe/Berlin")
# The clocks go forward on 28 March, in the fourth round.
START = datetime(2027, 3, 1, 19, tzinfo=BERLIN)
LOST = float("inf")


def expected_table(weeks, division, left):
    """`weeks` has each round's paces by name. Returns rank, name, total and each round's points."""
    points, firsts = {}, {}
    for number, week in enumerate(weeks):
        field = {name: pace for name, pace in week.items() if name in division}
        for name, pace in field.items():
            behind = sum(other < pace for other in field.values())
            share = 80 * (len(field) - 1 - behind) // (len(field) - 1)
            points.setdefault(name, [None] * len(weeks))[number] = 20 + share
            firsts[name] = firsts.get(name, 0) + (behind == 0)
    merit = {
        name: (sum(sorted(filter(None, each))[-8:]), firsts[name])
        for name, each in points.items()
        if name != left
    }
    rank = {name: 1 + sum(other > own for other in merit.values()) for name, own in merit.items()}
    return sorted((rank[name], name, merit[name][0], points[name]) for name in merit)


def found_table(league, owner, division):
    answer = standings(league, owner, f"division={division}&limit=100")
    assert not answer["provisional"]
    return sorted(
        (
            one["rank"],
            one["player"]["name"],
            one["points"],
            [each and each["points"] for each in one["rounds"]],
        )
        for one in answer["entries"]
    )


@pytest.mark.slow
def test_a_season_of_sixty_players_gives_the_table_worked_out_separately(
    db, time_machine, settings
):
    settings.FREECELL_RATE_LIMITS = False
    time_machine.move_to(START - timedelta(days=1))
    random = Random(28)
    owner, *others = players = [guest(f"Player{number:02}") for number in range(60)]
    late, leaver, cheat = players[59], players[3], players[1]
    club = club_of(owner, *others[:-1], private=True)
    options = {"opens_at": START, "time_zone": "Europe/Berlin", "divisions": 2}
    league, api = new_league(owner, club, rounds=10, counted=8, **options), Api(owner)
    assigned = {"players": {player.id: 1 for player in players[:30]}}
    assert api.post(f"/leagues/{league.id}/divisions", assigned).status_code == 200
    divisions = [{one.username for one in half} for half in (players[:30], players[30:])]

    time_machine.move_to(START)
    weeks = []
    for number in range(1, 11):
        tournament, week = round_of(league, number), {}
        assert tournament.opens_at.astimezone(BERLIN).strftime("%a %H:%M") == "Mon 19:00"
        if number == 4:
            assert tournament.closes_at - tournament.opens_at == timedelta(days=7, hours=-1)
            membership.join(club, late, club.invite)
        for skill, player in enumerate(players):
            is_keen = player in (late, leaver, cheat)
            if membership.is_member(club, player) and (is_keen or random.random() < 0.85):
                # Few paces, so that there are ties.
                pace = 900 if player is cheat else 1000 + 100 * (skill // 10 + random.randrange(12))
                won = is_keen or random.random() < 0.9
                play(next_game(tournament, player), WIN if won else RESIGN, pace)
                week[player.username] = pace if won else LOST
        if number == 6:
            membership.leave(club, leaver)
            del week[leaver.username]
        weeks.append(week)
        if connection.vendor == "postgresql":
            # Autovacuum cannot see this transaction's rows, and leaves each table known as empty.
            connection.cursor().execute("ANALYZE")
        close_round(time_machine, league, number)
        if number == 8:
            removal = {"player": cheat.id, "reason": "Used a solver"}
            assert (
                api.post(f"/tournaments/{round_of(league, 2).id}/remove", removal).status_code
                == 200
            )
            del weeks[1][cheat.username]

    expected = [expected_table(weeks, division, leaver.username) for division in divisions]
    assert [len(one) for one in expected] == [29, 30]
    assert [found_table(league, owner, number) for number in (1, 2)] == expected
    described = api.get(f"/leagues/{league.id}").json()
    assert (described["phase"], described["champion"]["name"]) == ("finished", expected[0][0][1])

    assert audit() == []
    LeagueRow.objects.all().delete()
    Placing.objects.all().delete()
    call_command("rebuild")
    do_due_work()
    assert [found_table(league, owner, number) for number in (1, 2)] == expected
    assert api.get(f"/leagues/{league.id}").json() == described
