"""An open page says at once why a game ended, why it cannot go on, or why one cannot enter."""

import json
import re
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from games import solver
from tests.support.site import Client
from tests.support.table import PHONE, board_on, drag, game_id, press, resign

pytestmark = pytest.mark.usefixtures("outage")

RULE = """
from games.players.models import Player
from games.store.models import Game
from games.tournaments.models import Tournament
from leaderboards.moderation.models import Action
from tests.support.stored import moderator, rule
rule(Action.{action}, {model}.objects.get(pk="{id}"), moderator())
"""


END_SESSIONS = "from django.contrib.sessions.models import Session; Session.objects.all().delete()"


@pytest.fixture
def site(shared_site):
    return shared_site


@pytest.fixture
def person(site, visit):
    """A guest's page, and the API as that guest."""

    def new():
        page = visit(f"{site.url}/deals/1")
        page.wait_for_url("**/games/*")
        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies["csrftoken"],
            "Origin": site.url,
        }
        api = Client(site, headers)
        api.id = api.get("/me").json()["id"]
        return page, api

    return new


def rule(site, action, model, row_id):
    site.manage("shell", "-c", RULE.format(action=action, model=model, id=row_id))


def new_room(host, **options):
    return f"/races/{host.post('/races', **options).json()['id']}"


def new_cup(organiser):
    closes_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    made = organiser.post("/tournaments", name="Cup", format="arena", closes_at=closes_at)
    return f"/tournaments/{made.json()['id']}"


def join_lobby(page, site, room):
    page.goto(site.url + room)
    press(page, "Join")
    expect(page.locator("#press-leave")).to_be_visible()


def test_a_cancelled_tournaments_game_is_not_called_resigned(site, person):
    (page, player), organiser = person(), site.guest()
    cup = new_cup(organiser)
    page.goto(f"{site.url}/games/{player.post(f'{cup}/next').json()['id']}")
    expect(page.locator("#lanes-title")).to_contain_text("left")
    organiser.post(f"{cup}/cancel")
    expect(page.locator("#ending-title")).to_have_text("Event cancelled")
    expect(page.get_by_role("log").locator("p").last).to_have_text("Event cancelled.")
    expect(page.locator("#stopped")).to_contain_text("does not count as a loss")
    page.reload()
    expect(page.locator("#ending-title")).to_have_text("Event cancelled")
    expect(page.get_by_text("Resigned")).to_have_count(0)


def test_an_entrant_is_told_that_a_moderator_closed_the_tournament(site, person, expected_errors):
    expected_errors.append("status of 404")
    page, player = person()
    cup = new_cup(site.guest())
    page.goto(f"{site.url}/games/{player.post(f'{cup}/next').json()['id']}")
    expect(page.locator("#lanes-title")).to_contain_text("left")
    rule(site, "CLOSE", "Tournament", cup.rpartition("/")[2])
    expect(page.locator("#lanes-title")).to_have_text("The standings are no longer available.")
    page.goto(site.url + cup)
    expect(page.get_by_text("A moderator has closed this event")).to_be_visible()


def test_a_former_member_keeps_their_game_and_loses_the_race(site, person):
    (page, member), (watcher, other), host = person(), person(), site.guest()
    club = host.post("/clubs", name="Owls", private=True).json()
    for joiner in (member, other):
        joiner.post(f"/clubs/{club['id']}/join", invite=club["invite"])
    join_lobby(page, site, room := new_room(host, club=club["id"]))
    host.post(f"{room}/start")
    board_on(page)
    hosts_game = host.get(room).json()["racers"][0]["game"]["id"]
    watcher.goto(site.url + room)
    page.clock.install()
    member.post(f"/clubs/{club['id']}/leave")
    expect(page.locator("#ending-title")).to_have_text("No longer in the club")
    expect(page.locator("#stopped")).to_be_visible()
    page.clock.run_for(5000)
    expect(watcher.locator("#racers")).to_contain_text("not a member")
    assert "/games/" in page.url
    expect(page.locator("#reconnecting")).to_be_hidden()

    watcher.goto(f"{site.url}/games/{hosts_game}")
    expect(watcher.locator("#connection-words")).to_have_text("Connected")
    other.post(f"/clubs/{club['id']}/leave")
    expect(watcher.locator("#closed")).to_contain_text("no such game")
    expect(watcher.get_by_text("Reconnecting").locator("visible=true")).to_have_count(0)


def test_a_removed_player_is_told_so_and_offered_no_way_in(site, person):
    (page, player), host = person(), site.guest()
    join_lobby(page, site, room := new_room(host))
    host.post(f"{room}/remove", player=player.id)
    for _ in range(2):
        expect(page.locator("#barred")).to_contain_text("The host has removed you")
        expect(page.locator("#barred")).to_be_visible()
        expect(page.locator("#press-join")).to_be_hidden()
        page.reload()

    player.post(f"{(cup := new_cup(host))}/join")
    page.goto(site.url + cup)
    expect(page.locator("#entries tr")).to_have_count(1)
    host.post(f"{cup}/remove", player=player.id)
    expect(page.get_by_text("The organiser has removed you")).to_be_visible()


def test_a_full_room_offers_no_join(site, person):
    (page, _), host = person(), site.guest()
    page.goto(site.url + (room := new_room(host)))
    expect(page.locator("#press-join")).to_be_visible()
    page.locator("#room-page").evaluate("room => room.dataset.maxRacers = 2")
    site.guest().post(f"{room}/join")
    expect(page.locator("#room-full")).to_be_visible()
    expect(page.locator("#press-join")).to_be_hidden()


def test_a_suspension_in_a_lobby_is_no_lost_connection(site, person):
    page, player = person()
    join_lobby(page, site, new_room(site.guest()))
    rule(site, "SUSPEND", "Player", player.id)
    for _ in range(2):
        expect(page.locator("#room-headline")).to_have_text("You are suspended")
        expect(page.locator("#suspended-notice")).to_be_visible()
        expect(page.locator("#reconnecting")).to_be_hidden()
        expect(page.locator("#press-leave")).to_be_hidden()
        expect(page.locator(".racers")).to_be_hidden()
        page.reload()
    page.goto(f"{site.url}/races")
    expect(page.locator("#cannot-play")).to_be_visible()
    expect(page.locator("main button:visible")).to_have_count(0)


def test_a_lobby_says_that_its_player_was_signed_out(site, person):
    page, _ = person()
    join_lobby(page, site, new_room(site.guest()))
    site.manage("shell", "-c", END_SESSIONS)
    expect(page.locator("#signed-out-notice")).to_be_visible()
    expect(page.locator("#press-leave")).to_be_hidden()


def test_a_race_whose_only_win_is_struck_says_so(site, person):
    (page, _), (rival, host) = person(), person()
    join_lobby(page, site, room := new_room(host))
    rival.goto(site.url + room)
    press(rival, "Start")
    drag(page, *solver.solve(board_on(page)).line.moves)
    won = game_id(page)
    resign(rival)
    expect(rival.locator("#race-place")).to_have_text("Place 2 in the race")
    expect(page.locator("#room-headline")).to_contain_text("wins")
    rule(site, "STRIKE", "Game", won)
    expect(page.locator("#room-headline")).to_have_text("No win counts")
    expect(page.locator("#own-result")).to_contain_text("your game does not count")
    expect(page.locator("#racers")).to_contain_text("does not count")


def test_both_podiums_have_everyone_who_shares_first_place(site, visit):
    host = site.guest()
    room, cup = new_room(host), new_cup(host)
    for _ in range(4):
        site.guest().post(f"{room}/join")
    race, tournament = host.get(room).json(), host.get(cup).json()
    # Real games hardly ever take the same time to the millisecond, so the frames are made up.
    places = [1, 1, 1, 1, 5]
    finish = {"won": True, "time_ms": 61_000, "score": 1500}
    racers = [
        racer | {"place": place, "finish": finish}
        for racer, place in zip(race["racers"], places, strict=True)
    ]
    totals = {"wins": 1, "time_ms": 61_000, "moves": 80, "points": 2, "results": []}
    entries = [{"rank": one["place"], "player": one["player"], **totals} for one in racers]
    page = visit(site.url, **PHONE)
    page.route("**/paces?*", lambda route: route.fulfill(json=[]))
    standings = {"type": "standings", "total": 5, "entries": entries, "me": None, "playing": []}
    frames = {
        room: {"type": "race", "race": race | {"phase": "finished", "racers": racers}},
        cup: standings | {"tournament": tournament | {"phase": "finished"}},
    }
    for path, frame in frames.items():
        text = json.dumps(frame)
        page.route_web_socket(re.compile(path), partial(greet, text))
        page.goto(site.url + path + ("/screen" if path == cup else ""))
        expect(page.locator("#podium b")).to_have_text(["1"] * 4)


def greet(text, socket):
    socket.send(text)
