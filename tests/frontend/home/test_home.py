"""The pages that greet a player, and the header above all pages."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from frontend.templatetags.navigation import MENU
from games import log
from games.daily.attempts import start_attempt
from games.daily.days import end_of, today
from games.daily.models import Daily
from games.play.ranked_deals import RANKED_DEALS
from games.tournaments import entering
from leaderboards.deals.records import CLASSIC_DEALS
from tests.support.cases import HARD_DEAL, LOSS, WIN
from tests.support.clubs import club_of
from tests.support.puzzles import stored_puzzle
from tests.support.stored import account, daily, guest, known_daily, play, practice, solo
from tests.support.tournaments import in_seconds, new_set


@pytest.fixture
def next_day(time_machine):
    time_machine.move_to(datetime(2027, 3, 10, 12, tzinfo=UTC), tick=False)
    return lambda: time_machine.shift(timedelta(days=1))


def part(html, start, end):
    return html[(at := html.index(start)) : html.index(end, at)]


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", f"<{html}").split())


def week_on(page):
    """Each day's link, if it has one, and its look."""
    days = part(page, 'class="week"', "</ol>").split("<li>")[1:]
    return [
        ("".join(re.findall(r'href="([^"]+)', day)), re.search(r'<b class="(\w*)', day)[1])
        for day in days
    ]


def test_a_new_site_offers_games_and_does_not_say_that_it_is_empty(client, db):
    known_daily()
    for path in ("/", "/daily", "/races", "/watch", "/tournaments", "/clubs", "/leaderboards"):
        assert "Nobody" not in client.get(path).text
    home = client.get("/").text
    assert 'href="/deals/1"' in part(home, 'id="play-now"', ">")
    assert f'action="{reverse("computer-race")}"' in home


def test_the_cards_on_the_home_page_are_never_those_of_a_ranked_deal(client, ann):
    Daily.objects.create(date=today(), deal=RANKED_DEALS[0], closes_at=end_of(today()))
    client.force_login(ann)
    page = client.get("/").text
    assert re.findall(r'data-deal="(\d+)', page) == ["1"]
    assert str(RANKED_DEALS[0]) not in page
    assert CLASSIC_DEALS[-1] < RANKED_DEALS[0]


def test_the_home_page_knows_the_players_result_rank_streaks_games_and_clubs(
    client, ann, bob, next_day
):
    daily(ann)
    next_day()
    daily(bob, WIN, 500)
    daily(ann)
    solo(ann)
    unfinished = play(practice(ann, HARD_DEAL), LOSS[:2])
    club_of(bob, ann, name="Night Owls")
    club_of(bob, name="Early Larks")
    client.force_login(ann)
    page = client.get("/").text

    time = f"{len(WIN) // 60}:{len(WIN) % 60:02}.0"
    for shown in (page, client.get("/daily").text):
        result = words(part(shown, 'id="own-daily"', "</dl>"))
        assert result == f"Your time {time} Rank 2 of 2"
        assert "2 days in a row" in shown
    assert ">1 solo win in a row<" in page
    assert f"/games/{unfinished.id}" in part(page, 'id="unfinished"', "</section>")
    assert re.findall("<bdi>(.*?)<", part(page, 'id="fastest"', "</section>")) == ["Bob", "Ann"]
    assert ("Night Owls" in page, "Early Larks" in page) == (True, False)
    assert f'data-left-ms="{12 * 3600 * 1000}"' in page


def test_the_home_page_names_the_days_puzzle_once_the_site_has_one(client, db):
    def offer():
        return part(client.get("/").text, 'id="todays-puzzle"', "</a>")

    known_daily()
    assert 'href="/puzzles"' in offer()
    puzzle = stored_puzzle()
    assert f'href="{reverse("puzzle-of-the-day")}"' in offer()
    assert words(offer()) == f"Puzzle of the day {puzzle.title}"


def test_a_lost_daily_has_no_rank_and_no_streak(client, ann):
    daily(ann, [log.Resign()])
    client.force_login(ann)
    page = client.get("/").text
    assert words(part(page, 'id="own-daily"', "</dl>")) == "Cards home 0"
    assert "in a row" not in page


def test_a_past_daily_is_one_tap_away_once_its_seal_is_lifted(client, ann, next_day, time_machine):
    daily(ann)
    next_day()
    next_day()
    known_daily()
    time_machine.move_to(end_of(today()) + timedelta(minutes=30), tick=False)
    known_daily()
    client.force_login(ann)
    assert week_on(client.get("/").text) == [
        *[("", "")] * 3,
        ("/daily/2027-03-10/practice", "won"),
        ("", ""),
        ("/daily/2027-03-12", "dealt"),
        ("/daily/attempt", "dealt"),
    ]
    time_machine.shift(timedelta(minutes=30))
    assert week_on(client.get("/daily").text)[-2] == ("/daily/2027-03-12/practice", "dealt")


def test_the_watch_page_offers_no_replay_of_a_daily_that_is_sealed(client, ann, next_day):
    earlier = daily(ann)
    next_day()
    sealed = daily(ann)
    page = client.get("/watch").text
    assert (earlier.id in page, sealed.id in page) == (True, False)


def test_coming_up_is_in_time_order_and_leaves_out_a_private_tournament(client, ann, bob, next_day):
    known_daily()
    new_set(bob, name="Open cup", club=club_of(bob, ann), closes_at=in_seconds(13 * 3600))
    new_set(bob, name="Secret cup", club=club_of(bob, private=True))
    entering.join(new_set(bob, name="Later cup", opens_at=in_seconds(600)), ann)

    def listed():
        return re.findall("<bdi>(.*?)<", part(client.get("/").text, 'id="coming-up"', "</ul>"))

    assert listed() == ["Tomorrow’s deal"]
    client.force_login(ann)
    assert listed() == ["Later cup", "Tomorrow’s deal", "Open cup"]


def test_the_home_page_takes_a_fixed_number_of_queries(client, ann, next_day):
    def queries():
        client.get("/")
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return len(made)

    stored_puzzle()
    for round_ in range(3):
        next_day()
        daily(guest())
        daily(ann)
        new_set(ann, club=club_of(ann, name=f"Club {round_}"), closes_at=in_seconds(10**6))
    play(practice(ann, HARD_DEAL), LOSS[:2])
    as_a_visitor = queries()
    client.force_login(ann)
    assert (as_a_visitor, queries()) == (9, 25)


def test_the_header_tells_a_visitor_a_guest_and_an_account_apart(client, ann):
    def header(path="/how-to-play"):
        return words(part(client.get(path).text, 'class="whoami', "</a>"))

    assert header() == "Sign in"
    client.force_login(ann)
    assert header() == "Ann Guest"
    client.force_login(account("cleo"))
    assert header() == "C cleo"
    assert header("/nowhere") == "Your account"


def test_the_navigation_marks_the_place_that_a_page_belongs_to(client, ann):
    known_daily()
    game, _ = start_attempt(ann, autoplay=True)
    places = {
        reverse(place.route): reverse(place.route) for group in MENU for place in group.sections
    }
    places |= {
        "/": "/",
        "/archive": "/daily",
        "/daily/attempt": "/daily",
        f"/daily/{today()}": "/leaderboards",
        "/deals/1/leaderboard": "/leaderboards",
        "/tournaments/new": "/tournaments",
        f"/games/{game.id}": None,
        "/account": None,
    }
    for path, place in places.items():
        navigation = part(client.get(path).text, 'class="places"', "</nav>")
        marked = set(re.findall(r'href="([^"]+)" aria-current', navigation))
        assert marked == ({place} if place else set()), path
