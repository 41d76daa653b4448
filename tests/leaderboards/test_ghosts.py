"""A daily's ghosts: its leader and its median, as the leaderboard has them now."""

from games.daily.days import today
from leaderboards.boards import reading
from leaderboards.boards.ghosts import daily_ghosts
from leaderboards.moderation.models import Action
from tests.support.cases import WIN
from tests.support.stored import daily, guest, rule


def ghosts():
    return [(ghost.role, ghost.result.game) for ghost in daily_ghosts(today())]


def test_the_median_follows_each_win(db):
    wins = []
    assert ghosts() == []
    for ms_each in range(100, 600, 100):
        wins.append(daily(guest(), WIN, ms_each))
        expected = [("leader", wins[0]), ("median", wins[len(wins) // 2])]
        assert ghosts() == expected[: len(wins)]


def test_a_kept_median_is_never_a_struck_or_voided_win(mod, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(reading, "_LONG_FROM", 4)
    wins = [daily(guest(), WIN, ms_each) for ms_each in range(100, 600, 100)]
    assert ghosts() == [("leader", wins[0]), ("median", wins[2])]
    with django_assert_num_queries(3):
        daily_ghosts(today())
    rule(Action.STRIKE, wins[0], mod)
    rule(Action.STRIKE, wins[2], mod)
    assert ghosts() == [("leader", wins[1]), ("median", wins[3])]
    rule(Action.VOID, wins[1].attempt.daily, mod)
    assert ghosts() == []


def test_the_answer_to_a_start_has_the_ghosts_that_the_api_gives(client, ann):
    daily(ann)
    started = client.post("/daily/attempt", headers={"Accept": "application/json"}).json()
    game_id = started["state"]["game"]["id"]
    assert started["ghosts"] == client.get(f"/api/v1/games/{game_id}/ghosts").json() != []
