"""The leaderboards and profiles, as pages, JSON and CSV."""

import csv
import re
from html import unescape
from io import StringIO

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import log
from games.daily.attempts import start_attempt
from games.daily.days import today
from games.daily.models import Daily
from games.jobs.running import do_due_work
from leaderboards.moderation.models import Action
from leaderboards.moderation.reports import appeal, report_game
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, WIN
from tests.support.races import move_to, public
from tests.support.stored import (
    account,
    daily,
    finish,
    guest,
    known_daily,
    play,
    practice,
    rule,
    solo,
)


def every_leaderboard():
    """Each leaderboard's page, with its route in the API."""
    same = [
        f"/deals/{DEAL}/leaderboard?by=score",
        f"/leaderboards/season/{today():%Y-%m}?",
        "/leaderboards/ratings?",
    ]
    same += [
        f"/leaderboards/solo?period={when}&by={by}"
        for when in ("today", "week", "all")
        for by in ("time", "score")
    ]
    same += [
        f"/leaderboards/streaks?of={of}&span={span}"
        for of in ("daily", "solo")
        for span in ("current", "longest")
    ]
    return [(f"/daily/{today()}?", f"/daily/{today()}/leaderboard?"), *zip(same, same, strict=True)]


def rows_of(response):
    return list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"))))


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to("2027-02-10T12:00Z")


def test_an_empty_leaderboard_says_so_and_invents_nobody(client, db):
    for page, route in every_leaderboard():
        assert "First place is still open" in client.get(page).text
        assert Api().get(route).json() == {"total": 0, "offset": 0, "entries": [], "me": None}
        assert rows_of(Api().get(f"{route}&format=csv")) == []


def test_a_kind_of_leaderboard_gets_its_tab_once_somebody_is_on_it(client, ann):
    def tabs(path="/leaderboards"):
        cache.clear()
        links = re.search(r'aria-label="Leaderboards">(.*?)</nav>', client.get(path).text, re.S)[1]
        return re.findall(r">(\w+)</a>", links)

    assert tabs() == ["Daily", "Solo"]
    assert tabs("/leaderboards/ratings") == ["Daily", "Solo", "Ratings"]
    solo(ann)
    assert tabs() == ["Daily", "Solo", "Streaks"]
    daily(ann)
    assert tabs() == tabs("/archive") == ["Daily", "Month", "Solo", "Streaks"]


@pytest.mark.parametrize(
    ("path", "choice"),
    [
        ("solo", ("freecell", None, False)),
        ("solo?variant=bakers&difficulty=hard", ("bakers", "hard", False)),
        ("streaks?of=strict&variant=seahaven", ("seahaven", None, True)),
    ],
)
def test_an_empty_leaderboard_offers_a_game_that_counts_on_it(client, db, path, choice):
    page = client.get(f"/leaderboards/{path}").text
    link = unescape(re.search(r'href="([^"]+)">Play a solo game', page)[1])
    offered = client.get(link).context["choice"]
    assert (offered.variant.key, offered.difficulty, offered.strict) == choice


def test_a_row_leads_with_what_it_is_ranked_by_which_opens_the_game(client, ann):
    result = daily(ann).result
    for by, figure in [("time", "1:19.0"), ("moves", result.moves), ("score", result.score)]:
        rows = client.get(f"/leaderboards?by={by}").text.partition("<tbody>")[2]
        link = re.search(r'class="figure[^>]*><a href="([^"]+)"[^>]*>([^<]+)', rows)
        assert link.groups() == (f"/games/{result.pk}", str(figure))
        assert (f">{result.score}<" in rows) == (by == "score")


def test_every_leaderboard_has_pages_find_me_percentiles_csv_and_links(
    client, db, time_machine, draws
):
    first, second = players = [account("First"), account("Second")]
    race_id, games = public(time_machine, draws, *players)
    for slowness, (player, game) in enumerate(zip(players, games, strict=True), 1):
        (
            finish(game, WIN, 100 * slowness),
            daily(player, WIN, 100 * slowness),
            solo(player, WIN, 100 * slowness),
        )
        finish(practice(player), WIN, 100 * slowness)
    move_to(time_machine, race_id, 300)
    client.force_login(second)
    for page, route in every_leaderboard():
        found = Api(second).get(f"{route}&limit=1&find_me=true").json()
        assert (found["total"], found["offset"], found["entries"]) == (2, 1, [found["me"]]), route
        [top] = Api(first).get(f"{route}&limit=1").json()["entries"]
        assert (top["player"]["id"], top["percentile"], found["me"]["percentile"]) == (
            first.id,
            100,
            0,
        )

        html = client.get(f"{page}&page=999").text
        assert "2 of 2" in html
        sheet = rows_of(client.get(unescape(re.search(r'href="([^"]+format=csv[^"]+)"', html)[1])))
        assert [row["player"] for row in sheet] == ["First", "Second"]
        assert f'href="{sheet[0]["replay"].removeprefix("http://testserver")}"' in html
        assert client.get(sheet[0]["log"]).resolver_match.url_name == "log"
        assert (
            log.verify(client.get(sheet[0]["log"]).json()).hash == sheet[0]["hash"] == top["hash"]
        )


def test_player_137_of_200_finds_their_rank_and_percentile_on_a_day_long_past(client, db, later):
    day, players = known_daily().date, [guest() for _ in range(200)]
    for place, player in enumerate(players, 1):
        play(start_attempt(player, autoplay=True)[0], WIN, 500 + place)
    do_due_work()
    later(40 * 86_400)
    client.force_login(players[136])
    first_page, found = client.get(f"/daily/{day}"), client.get(f"/daily/{day}?find_me=1")
    assert "137 of 200</strong>, ahead of 31%" in first_page.text
    assert (found.context["page"].number, found.text.count('id="me"')) == (3, 1)
    [listed] = Api().get(f"/archive/{day:%Y-%m}").json()
    assert (listed["winners"], sum(listed["spread"]["counts"])) == (200, 200)
    assert listed["leader"]["player"]["id"] == players[0].id
    assert players[0].username in client.get(f"/archive/{day:%Y-%m}").text
    assert client.get(f"/daily/{day}/practice").url == f"/deals/{DEAL}"


def test_a_pages_queries_do_not_grow_with_its_leaderboard(client, ann):
    def queries():
        cache.clear()
        with CaptureQueriesContext(connection) as asked:
            for page in (
                "/leaderboards?find_me=1",
                "/leaderboards/season?find_me=1",
                "/players/Ann",
            ):
                client.get(page)
        return len(asked)

    # Enough for a typical time, which takes a few queries more.
    daily(guest()), daily(ann), [solo(ann) for _ in range(4)]
    client.force_login(ann)
    few = queries()
    for slowness in range(1, 9):
        daily(guest(), WIN, slowness), solo(ann)
    assert queries() == few


def test_todays_deal_cannot_be_practised_before_ones_attempt(client, ann):
    daily(ann)
    assert client.get(f"/daily/{today()}/practice").status_code == 403
    assert client.get("/daily/2001-01-01/practice").status_code == 404


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("/leaderboards/season/2027-13", 400),
        ("/leaderboards/season/0000-01", 400),
        ("/leaderboards/season/2027-03", 404),
        ("/leaderboards/solo?period=year", 400),
        ("/leaderboards/streaks?of=race", 400),
        ("/archive/soon", 400),
    ],
)
def test_a_leaderboard_that_does_not_exist_is_refused(client, db, route, status):
    assert refusal(Api().get(route))[0] == client.get(route).status_code == status


def test_a_voided_daily_says_why_on_its_pages(client, ann, mod):
    game = daily(ann)
    rule(Action.VOID, Daily.objects.get(), mod, "The deal had leaked")
    client.force_login(ann)
    for page in ("/", "/daily", "/inbox", "/leaderboards", f"/games/{game.id}/result"):
        assert "The deal had leaked" in client.get(page).text
    assert "Voided" in client.get("/archive").text


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+A1", "-2;=3", "@SUM(A1)", '"><i>x&amp;', "a/../b?c#d%41", "李白", "مريم"],
    ids=range(8),
)
def test_names_reasons_and_appeals_stay_text_everywhere(client, mod, bob, name):
    player, words = guest(name), "<i>words</i>"
    game = daily(player)
    [row] = rows_of(Api().get(f"/daily/{today()}/leaderboard?format=csv"))
    assert row["player"] == (f"'{name}" if name[0] in "=+-@" else name)
    profile = unescape(re.search(r'href="(/players/[^"]+)"', client.get("/leaderboards").text)[1])
    assert "/" not in profile.removeprefix("/players/")
    assert client.get(profile).context["player"] == player

    pages = [
        client.get(page).text
        for page in (profile, "/leaderboards", "/archive", f"/games/{game.id}/report")
    ]
    report_game(game, player, words)
    appeal(rule(Action.STRIKE, game, mod, words).id, player, words)
    for viewer, paths in [
        (player, ["/inbox", "/account", "/daily", f"/games/{game.id}/result"]),
        (
            mod,
            [
                "/admin/moderation/ruling/",
                "/admin/moderation/case/",
                f"/admin/moderation/case/{player.cases.get().id}/change/",
            ],
        ),
    ]:
        client.force_login(viewer)
        pages += [client.get(path).text for path in paths]
    assert not any("<i>" in page for page in pages)
    assert all(name in unescape(page) or words in unescape(page) for page in pages)


def test_a_profile_has_a_players_stats_plots_calendar_and_games(client, ann, mod, later):
    games = []
    for actions, ms_each in [(WIN, 900), (WIN, 500), ([log.Resign()], 1), (WIN, 700), (WIN, 1)]:
        games.append(daily(ann, actions, ms_each))
        later(86_400)
    rule(Action.STRIKE, games[-1], mod)
    finish(practice(ann, DEAL), WIN, 2)
    stats = Api().get(f"/players/{ann.id}").json()
    assert (stats["played"], stats["won"], stats["daily_streak"]) == (
        5,
        3,
        {"current": 0, "longest": 2},
    )
    assert [best["game"] for best in stats["best_times"]] == [games[at].id for at in (1, 3, 0)]
    page = client.get("/players/aNN")
    assert "60%" in page.text
    assert [y for _, y in page.context["times"].dots] == [0, 100, 50]
    assert re.findall(r'<td [^>]*data-outcome="([\w ]+)"', page.text) == [
        "won",
        "won",
        "not won",
        "won",
        "not won",
    ]
    assert all(f"/games/{game.id}" in page.text for game in ann.games.all())
    assert client.get("/players/nobody").status_code == 404


def test_a_profile_says_why_a_win_does_not_count(client, ann, mod, settings):
    settings.FREECELL_REVIEW_PACE = 8
    daily(ann), solo(ann, WIN, 10)
    rule(Action.VOID, known_daily(), mod)
    rule(Action.STRIKE, solo(ann), mod)
    solo(ann, [log.Hint(), *WIN])
    page = client.get("/players/Ann").text
    assert 'id="best-times"' not in page
    notes = re.findall(r"<td>Won(?:<small>([^<]+))?", page)
    assert sorted(notes) == [
        "held for review",
        "removed from the leaderboards",
        "used hints",
        "voided",
    ]


def test_the_calendar_does_not_call_a_struck_win_a_loss(client, ann, mod):
    rule(Action.STRIKE, daily(ann), mod)
    assert 'title="Won but not counted' in client.get("/players/Ann").text


def test_another_players_profile_links_to_a_report(client, ann):
    link = f'href="/report/{ann.id}"'
    assert link in client.get("/players/Ann").text
    client.force_login(ann)
    assert link not in client.get("/players/Ann").text


@pytest.mark.parametrize("action", [Action.STRIKE, Action.UNRANK])
def test_every_leaderboard_tells_a_player_why_their_row_is_gone(
    client, mod, time_machine, draws, action
):
    player, rival = account(), account()
    race_id, raced = public(time_machine, draws, player, rival)
    for slowness, game in enumerate(raced, 1):
        finish(game, WIN, slowness)
    move_to(time_machine, race_id, 300)
    games = [raced[0], daily(player), solo(player), finish(practice(player), WIN)]

    def pages_with_a_note(viewer):
        client.force_login(viewer)
        return [
            page for page, _ in every_leaderboard() if 'id="not-listed"' in client.get(page).text
        ]

    assert pages_with_a_note(player) == []
    for game in games:
        rule(action, game, mod)
    assert pages_with_a_note(player) == [page for page, _ in every_leaderboard()]
    assert pages_with_a_note(rival) == []


def test_a_leaderboard_mentions_held_wins_and_voided_days_only_for_its_own_games(
    client, ann, mod, settings
):
    settings.FREECELL_REVIEW_PACE = 8
    daily(ann), solo(ann, WIN, 10)
    rule(Action.VOID, known_daily(), mod)
    client.force_login(ann)
    assert "held for review" in client.get("/leaderboards/solo").text
    assert "was voided" in client.get("/leaderboards/season").text
    for page in ("/leaderboards/ratings", "/leaderboards/season/2021-03", "/deals/1/leaderboard"):
        assert 'id="not-listed"' not in client.get(page).text
