import re
from datetime import UTC, datetime, timedelta

import pytest

from frontend.leaderboards import standings
from frontend.templatetags.formatting import clock
from games import log
from games.daily.attempts import start_attempt
from games.players.models import Player
from games.races.models import Race
from games.rules import deal
from games.store.models import Game
from tests.support.cases import DEAL, WIN
from tests.support.races import room_with
from tests.support.stored import daily, finish, guest, known_daily, practice, solo

PAGES = [
    "/",
    "/daily",
    "/leaderboards",
    "/leaderboards/solo",
    "/deals/1",
    "/deals/1/leaderboard",
    "/solutions",
    "/how-to-play",
    "/daily/attempt",
    "/solo",
    "/races",
    "/watch",
]


def test_browsing_makes_no_guest_and_starts_no_clock(client, db):
    for page in [*PAGES, "/robots.txt"]:
        assert client.get(page).status_code == client.head(page).status_code == 200
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_a_crawler_that_runs_scripts_starts_no_game_either(client, db):
    assert "data-start-at-once" in client.get("/deals/1").text
    crawler = {"User-Agent": "Mozilla/5.0 (compatible; Examplebot/2.1)"}
    assert "data-start-at-once" not in client.get("/deals/1", headers=crawler).text


def test_one_press_makes_a_guest_who_keeps_playing_as_that_guest(client, db):
    for start, kind in [("/daily/attempt", "daily"), ("/solo", "solo"), ("/deals/617", "practice")]:
        response = client.post(start)
        assert response.url == f"/games/{Game.objects.get(kind=kind).id}"
    assert Player.objects.get().games.count() == 3


@pytest.mark.parametrize(
    ("page", "status", "cause"),
    [
        ("/deals/0", 400, "numbered 1 to"),
        ("/deals?number=many", 400, "is not a deal"),
        ("/daily/yesterday", 400, "YYYY-MM-DD"),
        ("/daily/2999-01-01", 404, "not been dealt yet"),
        ("/games/nope", 404, "no such game"),
        ("/leaderboards?by=luck", 400, "time, score or moves"),
        ("/leaderboards/solo?period=year", 400, "must be today, week or all, not &#x27;year&#x27;"),
        ("/nowhere", 404, "nothing at this URL"),
    ],
)
def test_a_bad_url_says_what_is_wrong(client, db, page, status, cause):
    response = client.get(page)
    assert response.status_code == status
    assert cause in response.text


def test_a_race_form_names_the_value_that_it_refuses(client, ann):
    for page, fields, cause in [
        ("/races", {"minutes": "7"}, "must be 3, 5, 10, 20, 30 or 60, not &#x27;7&#x27;."),
        (f"/races/{room_with(ann)}/action", {"action": "fly"}, "computer, not &#x27;fly&#x27;."),
    ]:
        response = client.post(page, fields)
        assert (response.status_code, cause in response.text) == (400, True)


def test_a_room_gets_the_options_of_its_form_or_else_the_defaults(client, db):
    known_daily()
    for fields, expected in [
        ({}, (False, 600, True)),
        ({"daily": "", "minutes": "3", "autoplay": "false"}, (True, 180, False)),
    ]:
        race = Race.objects.get(id=client.post("/races", fields).url.rpartition("/")[2])
        assert (race.daily, race.limit_s, race.racers.get().autoplay) == expected


def test_a_leaderboard_tab_keeps_the_other_choices_and_starts_at_the_first_page(client, db):
    page = client.get("/leaderboards/solo?period=week&page=2&find_me=1").text
    assert 'href="?period=week&amp;by=score"' in page


def test_an_unknown_host_names_the_setting(client, db):
    response = client.get("/", headers={"Host": "cards.example"})
    assert response.status_code == 400
    assert "FREECELL_ALLOWED_HOSTS" in response.text


def test_an_empty_leaderboard_says_so(client, db):
    assert "First place is still open" in client.get("/leaderboards").text


def test_a_name_stays_text(client, db):
    known_daily()
    player = guest("<script>x</script>")
    game = finish(start_attempt(player, autoplay=True)[0], WIN)
    client.force_login(player)
    for page in ("/", "/leaderboards", f"/games/{game.id}"):
        html = client.get(page).text
        assert "&lt;script&gt;x" in html
        assert "<script>x" not in html


def test_a_leaderboard_has_pages_and_shows_the_viewer_on_each(client, db, monkeypatch):
    monkeypatch.setattr(standings, "PAGE_SIZE", 2)
    players = [guest(f"Player{ms_each}") for ms_each in range(1, 6)]
    for ms_each, player in enumerate(players, 1):
        finish(practice(player), WIN, ms_each)
    client.force_login(players[2])

    def ranks(page):
        html = client.get(f"/deals/{DEAL}/leaderboard?page={page}").text
        body, _, foot = html.partition("<tfoot>")
        return [list(map(int, re.findall(r'class="rank">(\d+)', part))) for part in (body, foot)]

    assert [ranks(page) for page in (1, 2, "9" * 30)] == [[[1, 2], [3]], [[3, 4], []], [[5], [3]]]


def test_no_cache_may_keep_a_response_but_any_may_keep_a_static_file(client, db, settings):
    assert "no-store" in client.get("/api/v1/daily")["Cache-Control"]
    static = client.head(f"{settings.STATIC_URL}css/site.css")
    assert "max-age=31536000" in static["Cache-Control"]


@pytest.mark.parametrize(
    ("time_ms", "shown"), [(0, "0:00.0"), (62_399, "1:02.3"), (3_723_000, "1:02:03.0")]
)
def test_clock(time_ms, shown):
    assert clock(time_ms) == shown


def test_only_a_form_that_warned_of_the_open_solo_game_resigns_it(client, db):
    first = client.post("/solo").url
    assert client.post("/solo").url == first
    open_game = client.get("/solo").context["open_game"]
    assert client.post("/solo", {"resigns": open_game.id}).url != first
    assert Game.objects.get(id=open_game.id).snapshot.status == "resigned"


def test_a_start_page_gets_its_cards_or_its_refusal_as_json(client, db):
    known_daily()
    as_json = {"headers": {"Accept": "application/json"}}
    started = client.post("/daily/attempt", {"autoplay": "false"}, **as_json).json()
    assert started["state"]["layout"] == [list(column) for column in deal(DEAL).columns]
    assert (started["state"]["game"]["deal"], started["state"]["game"]["autoplay"]) == (None, False)
    assert client.get("/daily/attempt").url == started["url"]
    assert client.post(f"/deals/{DEAL}", **as_json).json()["code"] == "sealed"


def test_a_page_preloads_every_module_that_it_imports(client, db, settings):
    preloaded = re.findall(r'modulepreload" href="([^"]+)', client.get("/solo").text)
    assert f"{settings.STATIC_URL}js/rules/cards.js" in preloaded
    assert {client.head(url).status_code for url in preloaded} == {200}


def test_the_api_page_has_every_route(client, db):
    page = client.get("/api/v1/docs").text
    for path, operations in client.get("/api/v1/openapi.json").json()["paths"].items():
        for method in operations:
            assert f"{method.upper()} {path}<" in page
    assert "<code>deal?</code></dt><dd>1 to 8,589,934,591 or null" in page


def test_the_api_page_and_openapi_explain_error_codes_and_defaults(client, db):
    page = client.get("/api/v1/docs").text
    assert "<code>attempt_spent</code></dt><dd>409. You have used today" in page
    assert "<code>bots?</code></dt><dd>boolean, by default false. List bots" in page
    error = client.get("/api/v1/openapi.json").json()["components"]["schemas"]["Error"]
    assert "- `attempt_spent` (409): You have used" in error["properties"]["code"]["description"]


def test_the_offline_notice_of_a_race_names_its_time_limit(client, ann):
    client.force_login(ann)
    for is_daily, deadline in [(False, "the race’s time limit"), (True, "before its time limit")]:
        assert deadline in client.get(f"/races/{room_with(ann, daily=is_daily)}").text


def test_the_daily_table_names_the_streak_that_resigning_would_end(client, ann, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)

    def streak(path):
        client.force_login(ann)
        return re.findall(r"This ends your streak of (.*?)\.", client.get(path).text)

    for _ in range(2):
        daily(ann)
        time_machine.shift(timedelta(days=1))
    assert streak("/daily/attempt") == ["2 daily wins"]
    time_machine.shift(timedelta(days=1))
    assert streak("/daily/attempt") == []


def test_a_hinted_solo_game_has_no_streak_left_to_warn_of(client, ann):
    client.force_login(ann)
    solo(ann)
    game = solo(ann, WIN[:1])
    assert "streak of 1 solo win" in client.get(f"/games/{game.id}").text
    assert "streak of 1 solo win" in client.get("/solo").text
    finish(game, [log.Hint()])
    assert "streak of" not in client.get("/solo").text
