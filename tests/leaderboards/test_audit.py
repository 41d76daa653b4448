"""The `audit` command, which checks results and rankings against the logs."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.races.starting import current_race_state
from games.store.models import Snapshot
from leaderboards.boards.models import Entry
from leaderboards.races.standings import race_standings
from leaderboards.ratings.models import Rating
from leaderboards.results.models import Finish, Result
from tests.support.cases import WIN
from tests.support.leaderboards import audit, is_open, winners
from tests.support.races import move_to, public, running
from tests.support.stored import (
    account,
    daily,
    finish,
    guest,
    practice,
)


@pytest.fixture
def game(ann):
    return daily(ann)


def test_the_audit_catches_a_forged_snapshot_rating_or_month(time_machine, draws, db):
    race_id, games = public(time_machine, draws, account(), account())
    for pace, game in enumerate(games, 1):
        finish(game, WIN, 1000 * pace)
    move_to(time_machine, race_id, 300)
    honest, shown = daily(guest()), daily(guest(), WIN, 2000)

    def values():
        return sorted(Entry.objects.values_list("leaderboard", "player", "value"))

    Snapshot.objects.filter(game=shown).update(at_ms=1)
    assert (len(audit()), winners()) == (1, [honest])
    before = values()
    Rating.objects.filter(player=games[1].player).update(mu=99)
    Entry.objects.filter(leaderboard__startswith="season").update(value=9999)
    assert (len(audit()), values()) == (3, before)


@pytest.mark.parametrize(
    "change", [{"time_ms": 1}, {"score": 2140}, {"moves": 1}, {"hash": "0"}, {"kind": "solo"}]
)
def test_the_audit_finds_a_changed_result_and_unranks_it(game, bob, change):
    other = daily(bob, WIN, 2000)
    practice(bob)
    assert audit() == []
    Result.objects.filter(game=game).update(**change)
    assert audit() == [f"Game {game.id}: Its result differs from its log in {next(iter(change))}"]
    assert (winners(), is_open(game)) == ([other], True)
    assert not Entry.objects.filter(player=game.player).exists()
    call_command("rebuild", stdout=StringIO())
    assert (winners(), audit()) == ([game, other], [])


def test_the_audit_finds_a_changed_event(game, tamper):
    tamper(game, 9, '"at_ms":9000', '"at_ms":8999')
    [problem] = audit()
    assert ("fails at event 9" in problem, winners()) == (True, [])


def test_the_audit_finds_a_changed_rank_and_a_missing_result(game, bob):
    other = daily(bob, WIN, 2000)
    Entry.objects.filter(player=bob, leaderboard__startswith="daily").update(key=b"")
    assert winners() == [other, game]
    assert (len(audit()), winners()) == (1, [game, other])
    Result.objects.filter(game=game).delete()
    assert (len(audit()), winners(), audit()) == (2, [game, other], [])


def test_the_audit_finds_a_changed_finish_in_a_race(ann, bob, time_machine, draws):
    race_id, games = running(time_machine, draws, ann, bob)
    for pace, game in enumerate(games, 1):
        finish(game, WIN, pace)
    Finish.objects.filter(game=games[1]).update(time_ms=1)
    assert len(audit()) == 1
    assert race_standings(current_race_state(race_id)).places == {games[0].id: 1}
