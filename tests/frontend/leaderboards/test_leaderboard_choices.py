"""Leaderboards by variant, difficulty and moves, within a club, and of bots."""

import csv
import re
from html import unescape
from io import StringIO

import pytest

from games import log
from games.clubs import membership
from games.daily.days import today
from games.daily.models import Daily
from games.jobs.running import do_due_work
from games.modes import DAILY, PRACTICE, SOLO
from games.play.lifecycle import start_game
from games.rules import FREECELL, Setup, find_variant
from games.solver import Difficulty
from leaderboards.boards.ghosts import deal_with_ghosts, wins_on
from leaderboards.moderation.models import Action
from tests.support.api import Api, refusal
from tests.support.cases import DEAL
from tests.support.clubs import club_of
from tests.support.stored import bot, finish, guest, known_daily, made_up_result, rule

DAY = "2027-02-10"
PAGES = [
    f"/daily/{DAY}?",
    "/deals/7/leaderboard?by=moves",
    "/leaderboards/solo?period=week",
    "/leaderboards/season/2027-02?",
    "/leaderboards/streaks?of=daily",
    "/leaderboards/streaks?of=solo",
]


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to(f"{DAY}T12:00Z")


def route_of(page):
    return page.replace(f"/daily/{DAY}", f"/daily/{DAY}/leaderboard")


@pytest.fixture
def listed(client, db):
    """The names and figures on a leaderboard. Its page, JSON and CSV must agree."""

    def read(page, viewer=None):
        do_due_work()
        if viewer:
            client.force_login(viewer)
        entries = Api(viewer).get(route_of(page)).json()["entries"]
        names = [entry["player"]["name"] for entry in entries]
        assert [entry["rank"] for entry in entries] == list(range(1, len(names) + 1))
        html = client.get(page).text
        assert re.findall(r'class="name"><a[^>]*><bdi>(?:BOT )?([^<]+)', html) == names
        if names:
            sheet = client.get(unescape(re.search(r'href="([^"]+format=csv[^"]+)"', html)[1]))
            rows = csv.DictReader(StringIO(sheet.getvalue().decode("utf-8-sig")))
            assert [row["player"].removeprefix("BOT ") for row in rows] == names
        return [(entry["player"]["name"], entry["figure"]) for entry in entries]

    return read


def win_everything(player, time_ms):
    made_up_result(player, DAILY, day=known_daily().date, time_ms=time_ms)
    made_up_result(player, PRACTICE, deal=7, time_ms=time_ms)
    made_up_result(player, SOLO, time_ms=time_ms)


def test_the_fewest_moves_entry_is_the_shortest_win_whichever_is_fastest(listed, ann, bob):
    for player, moves, time_ms in [(ann, 56, 100), (ann, 30, 900), (bob, 30, 800)]:
        made_up_result(player, PRACTICE, moves=moves, time_ms=time_ms)
    made_up_result(guest(), PRACTICE, moves=3, status="resigned")
    assert listed(f"/deals/{DEAL}/leaderboard?by=moves") == [("Bob", 30), ("Ann", 30)]
    assert listed(f"/deals/{DEAL}/leaderboard?by=time") == [("Ann", 100), ("Bob", 800)]


def test_a_daily_by_moves_shows_each_win_against_par(listed, client, ann, bob):
    for player, moves in [(ann, 45), (bob, 38), (guest("Cy"), 40)]:
        made_up_result(player, DAILY, day=known_daily().date, moves=moves)
    assert listed(f"/daily/{DAY}?by=moves") == [("Bob", 38), ("Cy", 40), ("Ann", 45)]
    Daily.objects.update(par=40)
    html = client.get(f"/daily/{DAY}?by=moves").text
    assert "Par 40</th>" in html
    assert re.findall(r'class="figure faint">([+−]\d+|0)<', html) == ["−2", "0", "+5"]


def test_each_variant_has_its_own_leaderboards_and_ghosts(listed, ann, bob):
    for mode in (SOLO, PRACTICE):
        made_up_result(ann, mode, time_ms=200)
        made_up_result(bob, mode, time_ms=100, variant="seahaven")
    made_up_result(ann, SOLO, status="resigned", variant="seahaven")
    made_up_result(bob, PRACTICE, time_ms=50, variant="13x0")
    for page in ("/leaderboards/solo?", f"/deals/{DEAL}/leaderboard?"):
        assert listed(page) == listed(f"{page}&variant=8x4") == [("Ann", 200)]
        assert listed(f"{page}&variant=seahaven") == [("Bob", 100)]
    assert listed(f"/deals/{DEAL}/leaderboard?variant=13x0") == [("Bob", 50)]
    assert listed("/leaderboards/streaks?of=solo") == [("Ann", 1)]
    assert listed("/leaderboards/streaks?of=solo&variant=seahaven") == [("Bob", 1)]
    for variant, winner in [(FREECELL, ann), (find_variant("seahaven"), bob)]:
        assert {win.player for win in wins_on(Setup.from_deal(DEAL, variant), None)} == {winner}


def test_a_ghost_race_needs_a_classic_win(ann):
    made_up_result(ann, PRACTICE, variant="bakers")
    assert deal_with_ghosts(None) is None


def test_a_time_on_a_chosen_difficulty_is_compared_only_within_it(listed, ann, bob):
    made_up_result(ann, time_ms=900)
    made_up_result(ann, time_ms=100, difficulty="easy")
    made_up_result(bob, time_ms=50, difficulty="easy", strict=True)
    made_up_result(bob, time_ms=500, difficulty="very_hard", variant="eight-off")
    assert listed("/leaderboards/solo?") == [("Ann", 900)]
    assert listed("/leaderboards/solo?difficulty=easy") == [("Bob", 50), ("Ann", 100)]
    longest_key = "period=today&by=score&variant=eight-off&difficulty=very_hard"
    assert listed(f"/leaderboards/solo?{longest_key}") == [("Bob", 1800)]


def test_an_easy_game_is_in_no_streak_and_a_strict_game_in_its_own(listed, ann):
    def streaks(*games):
        for game in games:
            made_up_result(ann, **game)
        pages = [f"/leaderboards/streaks?of={of}" for of in ("solo", "strict")]
        return [dict(listed(page)).get("Ann", 0) for page in pages]

    easy, lost = {"difficulty": "easy"}, {"status": "resigned"}
    strict = easy | {"strict": True}
    assert streaks({}, easy, easy | lost, {"difficulty": "hard"}) == [2, 0]
    assert streaks(strict, strict, strict, strict | lost | {"variant": "8x2"}) == [2, 3]
    assert streaks(strict | lost) == [2, 0]
    assert streaks(strict, lost) == [0, 1]
    assert listed("/leaderboards/streaks?of=strict&span=longest") == [("Ann", 3)]


def test_a_struck_game_is_mentioned_only_on_its_own_leaderboards(client, ann, mod):
    game = made_up_result(ann, variant="bakers", difficulty="easy", strict=True).game
    rule(Action.STRIKE, game, mod)
    client.force_login(ann)
    pages = [
        f"/leaderboards/{page}&variant={variant}&bots={bots}"
        for page in ("solo?", "solo?difficulty=easy", "streaks?of=solo", "streaks?of=strict")
        for variant, bots in [("freecell", "false"), ("bakers", "false"), ("bakers", "true")]
    ]
    assert [page for page in pages if 'id="not-listed"' in client.get(page).text] == [
        pages[4],
        pages[10],
    ]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("/leaderboards/solo?by=moves", "score"),
        ("/leaderboards/solo?difficulty=fiendish", "very_hard"),
        ("/leaderboards/solo?variant=13x0", "practice only"),
        ("/leaderboards/streaks?of=strict&variant=8x0", "practice only"),
        ("/leaderboards/streaks?variant=bakers", "only classic FreeCell"),
        (f"/daily/{DAY}?variant=bakers", "only classic FreeCell"),
        ("/deals/7/leaderboard?variant=spider", "is not a variant"),
        ("/leaderboards/ratings?bots=perhaps", "bots"),
    ],
)
def test_a_choice_that_no_leaderboard_has_is_refused_with_its_cause(client, db, page, cause):
    for answer in (client.get(page), Api().get(route_of(page))):
        assert (answer.status_code, cause in answer.text) == (400, True)


def test_every_leaderboard_can_be_narrowed_to_a_club(listed, client, ann, bob):
    club = club_of(ann)
    membership.join(club, bob)
    for time_ms, player in enumerate([guest("Out"), ann, bob], 1):
        win_everything(player, time_ms)
    for page in PAGES:
        everyone = listed(page)
        assert listed(f"{page}&club={club.id}", bob) == everyone[1:], page
        assert "<strong>2 of 2</strong>" in client.get(f"{page}&club={club.id}").text
    membership.leave(club, bob)
    assert listed(f"{PAGES[0]}&club={club.id}") == [("Ann", 2)]


def test_a_private_clubs_leaderboards_are_not_found_by_anyone_else(listed, client, ann, bob):
    club = club_of(ann, private=True)
    win_everything(ann, 1)
    for page in [*PAGES, "/leaderboards/ratings?"]:
        # The member's visit leaves the rows in the cache.
        assert len(listed(f"{page}&club={club.id}", ann)) == (page in PAGES)
        for viewer in (None, bob):
            client.force_login(viewer) if viewer else client.logout()
            unknown = refusal(Api(viewer).get(f"{route_of(page)}&club=none"))
            for more in ("", "&format=csv", f"&invite={club.invite}"):
                assert refusal(Api(viewer).get(f"{route_of(page)}&club={club.id}{more}")) == unknown
            for headers in ({}, {"X-Refresh": "1"}):
                answer = client.get(f"{page}&club={club.id}", headers=headers)
                assert (answer.status_code, unknown[0], "Ann" in answer.text) == (404, 404, False)


def test_bots_have_leaderboards_of_their_own_and_change_nothing_for_people(listed, ann, bob):
    for time_ms, player in enumerate([bot("Fast"), ann, bot("Slow"), bob], 1):
        win_everything(player, time_ms)
    for page in PAGES:
        assert [name for name, _ in listed(page)] == ["Ann", "Bob"], page
        assert [name for name, _ in listed(f"{page}&bots=true")] == ["Fast", "Slow"], page
    for bots in ("false", "true"):
        assert list(dict(listed(f"/leaderboards/season/2027-02?bots={bots}")).values()) == [100, 20]
    [day] = Api().get(f"/archive/{today():%Y-%m}").json()
    assert (day["winners"], day["leader"]["player"]["name"]) == (2, "Ann")


def test_the_solo_page_warns_of_the_streak_that_its_choice_puts_at_stake(client, ann):
    def warned(query):
        do_due_work()
        return re.findall(r"ends your streak of (\d)", client.get(f"/solo?{query}").text)[:1]

    for fields in [{}, *[{"variant": "bakers"}] * 2, *[{"strict": True}] * 3]:
        made_up_result(ann, **fields)
    client.force_login(ann)
    queries = ["variant=freecell", "variant=bakers", "strict=on", "difficulty=easy", "variant=8x2"]
    assert list(map(warned, queries)) == [["1"], ["2"], ["3"], [], []]


def test_a_result_panel_ranks_a_game_on_its_own_leaderboard_and_links_there(client, db):
    player, setup = bot("Robot"), Setup.from_deal(1, find_variant("bakers"))
    game = start_game(player, SOLO, setup, autoplay=True, difficulty=Difficulty.VERY_HARD)
    panel = client.get(f"/games/{finish(game, [log.Resign()]).id}/result").text
    link = unescape(re.search(r'href="([^"]+)">Leaderboard<', panel)[1])
    assert link == "/leaderboards/solo?by=score&variant=bakers&difficulty=very_hard&bots=true"
    assert "Rank 1 of 1" in panel
    assert "Robot" in client.get(link).text
