"""A room's options and result, through the API and the pages."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games import log
from games.clubs import membership
from games.clubs.models import Club
from games.jobs.running import do_due_work
from games.players.rate_limits import NEW_ROOMS, NEW_ROOMS_PER_IP
from games.races import rooms
from games.races.models import Race
from games.races.starting import current_race_state
from games.store.models import StockedDeal
from leaderboards.moderation.models import Action
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.news import news_of
from tests.support.races import move_to, public, room_with, running
from tests.support.stored import account, finish, guest, play, rule


def make(player, **body):
    return Api(player).post("/races", json.dumps(body))


def listed(viewer=None, query=""):
    return [race["id"] for race in Api(viewer).get(f"/races{query}").json()]


def bot():
    (player := guest()).change(is_bot=True)
    return player


@pytest.fixture(autouse=True)
def _known_deals(draws):
    draws(*[DEAL] * 30)


def test_a_room_and_its_rematch_deal_the_chosen_variant_and_difficulty(ann, bob, time_machine):
    for deal in (1_000_005, 1_000_006):
        StockedDeal.objects.create(variant="seahaven", difficulty="very_hard", deal=deal)
    race = make(ann, variant="seahaven", difficulty="very_hard", name=" Late  show ").json()
    for deal in (1_000_005, 1_000_006):
        chosen = race["variant"], race["difficulty"], race["name"]
        assert chosen == ("seahaven", "very_hard", "Late show")
        rooms.join(race["id"], bob)
        rooms.start(race["id"], ann)
        games = move_to(time_machine, race["id"], 0).games
        assert {(game.setup.variant.key, game.deal, game.difficulty) for game in games} == {
            ("seahaven", deal, "very_hard")
        }
        assert len(Api(ann).get(f"/games/{games[0].id}").json()["board"]["columns"]) == 10
        for game in games:
            finish(game, [log.Resign()])
        if deal == 1_000_005:
            race = Api(ann).post(f"/races/{race['id']}/rematch").json()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"variant": "spider"}, "spider"),
        ({"variant": "4x10"}, "for practice only"),
        ({"difficulty": "brutal"}, "brutal"),
        ({"daily": True, "variant": "8x3"}, "day's deal"),
        ({"daily": True, "difficulty": "easy"}, "day's deal"),
        ({"name": "x" * 61}, "1 to 60"),
        ({"starts_at": "2020-01-01T00:00:00Z"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59:59-12:00"}, "31 days"),
        ({"starts_at": "2100-01-01T00:00:00"}, "starts_at"),
        ({"starts_at": 1}, "starts_at"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(ann, body, cause):
    answer = make(ann, **body)
    assert refusal(answer) == (400, "malformed")
    assert cause in answer.json()["message"]
    assert not Race.objects.exists()


def test_the_form_reads_the_start_in_the_browsers_zone_and_keeps_what_was_typed(
    client, db, time_machine
):
    time_machine.move_to(datetime(2027, 3, 20, tzinfo=UTC))
    fields = {"name": "<b>Lunch</b>", "listed": "on", "minutes": 5, "time_zone": "Europe/Oslo"}
    for typed, cause in [("2027-03-28T02:30", "Europe/Oslo"), ("2027-03-19T12:00", "has passed")]:
        page = client.post("/races", fields | {"starts_at": typed})
        assert page.status_code == 400
        for kept in (cause, typed, "&lt;b&gt;Lunch", '<option value="5" selected>'):
            assert kept in page.text
    fields["starts_at"] = "2027-03-29T12:00"
    assert "Mars/Base" in client.post("/races", fields | {"time_zone": "Mars/Base"}).text
    assert "sessionid" not in client.cookies
    room = client.post("/races", fields, follow=True)
    assert Race.objects.get().scheduled_at == datetime(2027, 3, 29, 10, tzinfo=UTC)
    for page in (room, client.get("/races")):
        assert "&lt;b&gt;Lunch" in page.text
        assert "<b>Lunch" not in page.text


def test_only_listed_rooms_that_are_waiting_or_running_are_listed(ann, bob, time_machine, draws):
    race_id, _ = running(time_machine, draws, ann, bob, listed=True, limit_s=60)
    running(time_machine, draws, ann, bob)
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    lobby, scheduled, _ = (
        make(ann, **body).json()["id"]
        for body in ({"listed": True}, {"listed": True, "starts_at": tomorrow}, {})
    )
    assert listed() == [race_id, scheduled, lobby]
    move_to(time_machine, race_id, 61)
    assert listed() == [scheduled, lobby]
    move_to(time_machine, race_id, 700)
    assert listed() == [scheduled]
    ann.change(suspended=True)
    assert listed() == []


def test_the_host_removes_a_racer_from_the_lobby_for_good(ann, bob, time_machine):
    race_id = room_with(ann, bob, third := guest())

    def remove(caller, player):
        return Api(caller).post(f"/races/{race_id}/remove", {"player": player.id})

    assert refusal(remove(bob, third)) == (403, "not_maker")
    assert refusal(remove(ann, ann)) == (403, "not_allowed")
    for _ in range(2):
        assert [one["player"]["id"] for one in remove(ann, bob).json()["racers"]] == [
            ann.id,
            third.id,
        ]
    assert refusal(Api(bob).post(f"/races/{race_id}/join")) == (403, "not_allowed")
    rooms.start(race_id, ann)
    assert refusal(remove(ann, third)) == (409, "race_started")


def test_a_bot_joins_only_a_room_that_allows_bots(ann):
    program = Api(bot())
    assert refusal(program.post("/races/now")) == (403, "not_allowed")
    for race_id in (make(ann).json()["id"], Api(ann).post("/races/now").json()["id"]):
        assert refusal(program.post(f"/races/{race_id}/join")) == (403, "not_allowed")
    welcoming = make(ann, allows_bots=True).json()["id"]
    assert len(program.post(f"/races/{welcoming}/join").json()["racers"]) == 2
    assert program.post("/races").json()["allows_bots"]


def test_an_open_clubs_room_can_be_watched_by_all_but_raced_only_by_members(
    ann, bob, client, time_machine
):
    leaver, outsider = guest(), guest()
    club = club_of(ann, bob, leaver)
    assert refusal(make(outsider, club=club.id)) == (403, "not_member")
    assert refusal(make(outsider, club=club_of(ann, private=True).id)) == (404, "not_found")
    race_id = make(ann, club=club.id, listed=True).json()["id"]
    make(ann, listed=True)
    assert listed(outsider, f"?club={club.id}") == [race_id]
    assert race_id in client.get(f"/clubs/{club.id}").text
    assert "You cannot join. Only the club&#x27;s members" in client.get(f"/races/{race_id}").text
    assert refusal(Api(outsider).post(f"/races/{race_id}/join")) == (403, "not_member")
    for member in (bob, leaver):
        rooms.join(race_id, member)
    membership.leave(club, leaver)
    rooms.start(race_id, ann)
    assert [game.player for game in move_to(time_machine, race_id, 0).games] == [ann, bob]


def test_a_player_makes_30_rooms_a_minute_and_an_address_600_an_hour(ann, bob, client, later):
    client.force_login(ann)
    for _ in range(28):
        NEW_ROOMS.count(ann.id)
    assert (make(ann).status_code, client.post("/races").status_code) == (201, 302)
    assert (refusal(make(ann)), client.post("/races").status_code) == ((429, "too_fast"), 429)
    assert Api(ann).post("/games", {"deal": 1}).status_code == 201
    later(61)
    for _ in range(597):
        NEW_ROOMS_PER_IP.count("127.0.0.1")
    assert make(ann).status_code == 201
    assert "600 rooms in an hour" in make(bob).json()["message"]
    assert Race.objects.count() == 3


def test_a_clubs_webhook_hears_of_a_listed_room_and_once_of_its_final_places(
    ann, bob, time_machine, draws
):
    club = club_of(ann, bob)
    Club.objects.update(webhook="https://discord.com/api/webhooks/never-called")
    club.refresh_from_db()
    room_with(ann, club=club)
    _, games = running(time_machine, draws, ann, bob, club=club, listed=True, name="Cup")
    for pace, game in zip((2000, 1000), games, strict=True):
        do_due_work()
        finish(game, WIN, pace)
    for _ in range(2):
        do_due_work()
    assert news_of(club) == ["Cup is open to join.", "Cup has finished.\n1. Bob\n2. Ann"]


def test_a_result_shows_the_place_and_the_rating_change_or_tells_a_guest_why_not(
    db, client, mod, time_machine, draws
):
    players, points = [account(), account(), guest()], [1500, 1500]

    def panel(index):
        client.force_login(players[index])
        return client.get(f"/games/{games[index].id}/result").text

    for _ in range(2):
        race_id, games = public(time_machine, draws, *players)
        finish(games[0], WIN, 100)
        assert "Place 1</strong>" in panel(0)
        finish(games[1], WIN, 200)
        finish(games[2], [WIN[0], log.Resign()])
        move_to(time_machine, race_id, 100)
        *rated, unrated = Api().get(f"/races/{race_id}").json()["racers"]
        assert unrated["rating_change"] is None
        for index, racer in enumerate(rated):
            now = racer["rating"]["points"]
            change, points[index] = now - points[index], now
            assert racer["rating_change"] == {"points": now, "change": change, "provisional": True}
            assert f"Rating: {now}, {change:+}, provisional" in panel(index)
    assert points[0] > 1500 > points[1]
    assert "a rating needs" not in panel(1)
    for expected in ("Place 3</strong>", "a rating needs", "Race again"):
        assert expected in panel(2)
    rule(Action.STRIKE, games[0], mod)
    assert "Place 1</strong>" in panel(1)


def test_race_again_leads_to_the_next_public_race_or_else_to_the_rematch(
    ann, bob, client, time_machine, draws
):
    def again(race_id):
        url = client.post(f"/races/{race_id}/action", {"action": "again"}).url
        return current_race_state(url.rpartition("/")[2])

    client.force_login(ann)
    race_id, games = public(time_machine, draws, ann, bob)
    finish(games[0], WIN)
    draws(DEAL)
    following = again(race_id)
    assert (following.race.public, following.phase) == (True, "lobby")

    race_id, games = running(time_machine, draws, ann, bob)
    finish(games[0], WIN)
    assert again(race_id).race.id == race_id
    play(games[1], [log.Resign()])
    do_due_work()
    assert again(race_id).race == Race.objects.get(id=race_id).rematch


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_clubs_page_keeps_a_listed_race_with_its_winner(
    ann, bob, client, time_machine, draws, is_listed
):
    club = club_of(ann, bob, rival := guest())
    options = {"club": club, "name": "The final", "listed": is_listed, "host_plays": False}
    race_id, (won, lost) = running(time_machine, draws, ann, bob, rival, **options)
    finish(won, WIN)
    finish(lost, [log.Resign()])
    move_to(time_machine, race_id, 3600)
    do_due_work()
    page = client.get(f"/clubs/{club.id}").text
    assert ("The final" in page, "Winner: <bdi>Bob</bdi>" in page) == (is_listed, is_listed)
