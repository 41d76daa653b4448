"""A prepared query returns what the queryset itself would."""

from datetime import timedelta

import pytest
from django.db.models import Exists, OuterRef

from games.infra.prepared import prepared
from games.store.models import Game
from leaderboards.results.models import Result
from tests.support.stored import at_once, daily, guest, practice


def models(player_id, since):
    has_result = Exists(Result.objects.filter(game=OuterRef("pk"), player_id=player_id))
    games = Game.objects.filter(started_at__gte=since, player_id=player_id)
    return games.select_related("player", "result").annotate(has_result=has_result).order_by("id")


def tuples(player_id, since):
    return models(player_id, since).values_list("started_at", "has_result", "result__day")


def ids(player_id, since):
    return models(player_id, since).values_list("id", flat=True)


@pytest.mark.parametrize("build", [models, tuples, ids])
def test_each_call_has_its_own_arguments(ann, bob, build):
    first, *_ = daily(ann), practice(ann, 1), practice(bob, 1)
    query = prepared(build)
    just_after = first.started_at + timedelta(microseconds=1)
    for arguments, count in [
        ((ann.id, first.started_at), 2),
        ((ann.id, just_after), 1),
        ((bob.id, first.started_at), 1),
        (("' OR 1=1 --", first.started_at), 0),
    ]:
        assert query(*arguments) == list(build(*arguments))
        assert len(query(*arguments)) == count
    assert query(None, first.started_at) == []


def test_related_rows_come_with_the_one_query(ann, django_assert_num_queries):
    game = daily(ann)
    with django_assert_num_queries(1):
        [found] = prepared(models)(ann.id, game.started_at)
        assert (found.player.username, found.result.won, found.has_result) == ("Ann", True, True)


def test_threads_use_their_own_connections(committed_db):
    game, query = practice(guest()), prepared(ids)
    assert query(game.player_id, game.started_at) == [game.id]
    assert at_once(lambda: query(game.player_id, game.started_at)) == [[game.id]] * 4


def test_a_tuple_of_any_length_suits_an_in_lookup(ann):
    games = [practice(ann, deal) for deal in (1, 2, 3)]
    query = prepared(lambda ids, deal: Game.objects.filter(id__in=ids, deal__gte=deal))
    for chosen in (games[:2], games, games[1:], games[2:]):
        assert set(query(tuple(game.id for game in chosen), 2)) == set(chosen) - {games[0]}


def test_an_argument_that_does_not_reach_the_sql_is_an_error(db):
    with pytest.raises(TypeError, match="not a parameter"):
        prepared(lambda player_id: Game.objects.filter(id=f"{player_id}"))("ann")
