"""Making a knockout, and playing its matches as sets."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clubs.membership import join, leave
from games.jobs.running import do_due_work
from games.knockouts.models import Knockout
from tests.support.api import Api, refusal
from tests.support.cases import DEAL
from tests.support.challenges import inbox_of
from tests.support.clubs import club_of
from tests.support.knockouts import beat, names, new_knockout, play_in, read, set_of, signed_in
from tests.support.news import news_of
from tests.support.outages import outage
from tests.support.stored import guest
from tests.support.tournaments import RESIGN, in_seconds, new_set, next_game, play_next

WEEK_S = 7 * 24 * 3600


def make(player, club, **body):
    return Api(player).post("/knockouts", {"name": "Cup", "club": club.id} | body)


def test_four_play_to_a_champion(club, olga, four):
    ann, bob, cat, dan = four
    club.webhook = "https://chat.example.org/hook"
    club.save()
    made = make(olga, club, players=[one.id for one in four], best_of=1).json()
    assert [[names(one) for one in each] for each in made["bracket"]] == [
        [["Ann", "Dan"], ["Bob", "Cat"]],
        [[None, None]],
    ]
    assert [bool(one["tournament"]) for each in made["bracket"] for one in each] == [1, 1, 0]
    cup = Knockout.objects.get()
    beat(cup, 1, dan, ann)
    assert (names(read(cup, 3)), read(cup, 3)["tournament"]) == (["Dan", None], None)
    beat(cup, 2, bob, cat)
    beat(cup, 3, bob, dan)
    assert (read(cup)["phase"], read(cup)["champion"]["name"]) == ("finished", "Bob")
    placings = cup.placings.order_by("rank", "player__username")
    assert list(placings.values_list("rank", "player__username")) == [
        *[(1, "Bob"), (2, "Dan"), (3, "Ann"), (3, "Cat")]
    ]
    assert news_of(club)[1:] == [
        "Cup · Semi-final: Dan beat Ann 1–0.",
        "Cup · Semi-final: Bob beat Cat 1–0.",
        "Cup · Final: Bob beat Dan 1–0.",
        "Cup has finished.\n1. Bob\n2. Dan",
    ]
    assert inbox_of(dan)[-2:] == [
        "Cup · Final: Bob won against you.",
        "Cup has finished. Your place is 2 of 4.",
    ]
    assert "Champion: <bdi>Bob</bdi>" in Client().get(f"/clubs/{club.id}").text
    assert Api().get("/knockouts").json() == [read(cup)]
    assert Api().get("/tournaments").json() == []


def test_two_with_byes_play_at_once(club, olga, four):
    [first, second, _] = read(new_knockout(club, [*four, olga]))["bracket"]
    assert [(one["decided_by"], bool(one["tournament"])) for one in first] == [
        *[("bye", False), (None, True), ("bye", False), ("bye", False)]
    ]
    assert [(names(one), bool(one["tournament"])) for one in second] == [
        *[(["Ann", None], False), (["Bob", "Cat"], True)]
    ]


def test_a_bracket_of_64_takes_no_more_queries_to_read_than_one_of_2(club, four):
    for player in (crowd := [guest() for _ in range(64)]):
        join(club, player)
    counts = []
    for players in (four[:2], four[:2], crowd):
        cup = new_knockout(club, players)
        with CaptureQueriesContext(connection) as queries:
            for path in ("/api/v1/knockouts/{}", "/knockouts/{}", "/knockouts/{}/broadcast"):
                assert Client().get(path.format(cup.id)).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert [len(each) for each in read(cup)["bracket"]] == [32, 16, 8, 4, 2, 1]


def test_a_match_is_blind_and_closes_as_soon_as_it_is_decided(club, olga, ann, bob):
    cup = new_knockout(club, [ann, bob], best_of=3)
    game = beat(cup, 1, bob, ann)
    assert (read(cup, 1)["wins"], read(cup, 1)["deals"]) == ([0, 0], [])
    assert game.id not in signed_in(ann).get(f"/knockouts/{cup.id}/matches/1").text
    assert refusal(Api(olga).get(f"/games/{game.id}")) == (403, "sealed")
    play_in(cup, 1, bob)
    third = next_game(set_of(cup, 1), bob)
    play_in(cup, 1, ann, RESIGN)
    assert (read(cup, 1)["wins"], read(cup)["champion"]["name"]) == ([0, 2], "Bob")
    assert Api().get(f"/games/{third.id}").json()["stopped_because"] == "decided"
    assert Api().get(f"/tournaments/{third.competition_id}").json()["phase"] == "finished"
    assert game.id in Client().get(f"/tournaments/{third.competition_id}", follow=True).text


def test_deals_decide_a_match_and_not_the_total_time(club, ann, bob):
    cup = new_knockout(club, [ann, bob], best_of=3)
    for ms_each in (1000, 1000, 9000):
        play_in(cup, 1, bob, ms_each=ms_each)
    for ms_each in (500, 1100, 9100):
        play_in(cup, 1, ann, ms_each=ms_each)
    assert [deal["winner"] for deal in read(cup, 1)["deals"]] == [0, 1, 1]


def test_only_its_two_players_can_play_a_match_and_neither_can_leave_it(club, olga, four):
    path = f"/tournaments/{set_of(new_knockout(club, four), 1).id}"
    for outsider in (olga, four[1]):
        assert refusal(Api(outsider).post(f"{path}/next")) == (403, "not_allowed")
    assert refusal(Api(four[0]).post(f"{path}/leave")) == (403, "not_allowed")
    assert Api(four[0]).post(f"{path}/next").status_code == 201


def test_a_level_match_plays_one_more_deal(club, ann, bob):
    cup = new_knockout(club, [ann, bob])
    for player in (ann, bob):
        play_in(cup, 1, player)
    assert inbox_of(ann)[-1] == "Cup · Final: you are level with Bob, so there is one more deal."
    assert "Play deal 2" in signed_in(ann).get(f"/knockouts/{cup.id}").text
    beat(cup, 1, bob, ann)
    assert (read(cup, 1)["wins"], read(cup, 1)["decided_by"]) == ([0, 1], "play")


@pytest.mark.parametrize(
    ("who_played", "winner", "decided_by"),
    [([], "Ann", "deadline"), ([1], "Bob", "play"), ([0, 1], "Ann", "deadline")],
)
def test_at_the_deadline(club, four, later, who_played, winner, decided_by):
    cup = new_knockout(club, four[:2], best_of=3)
    for side in who_played:
        play_in(cup, 1, four[side], RESIGN)
    later(WEEK_S - 60)
    assert read(cup)["champion"] is None
    later(120)
    assert (read(cup)["champion"]["name"], read(cup, 1)["decided_by"]) == (winner, decided_by)


def test_the_higher_seed_can_be_on_the_lower_side(club, four, later):
    beat(cup := new_knockout(club, four), 1, four[3], four[0])
    for _ in range(2):
        later(WEEK_S + 60)
        do_due_work()
    assert (names(read(cup, 3)), read(cup)["champion"]["name"]) == (["Dan", "Bob"], "Bob")


def test_an_outage_or_the_organiser_puts_a_deadline_off(club, olga, ann, bob, time_machine, later):
    cup = new_knockout(club, [ann, bob])
    outage(time_machine, set_of(cup, 1).closes_at - timedelta(minutes=10), 3600)
    assert read(cup)["champion"] is None
    path = f"/knockouts/{cup.id}/matches/1/extend"
    assert refusal(Api(olga).post(path, {"closes_at": in_seconds(5)})) == (400, "malformed")
    assert Api(olga).post(path, {"closes_at": in_seconds(7200)}).status_code == 200
    later(3600)
    beat(cup, 1, bob, ann)
    assert read(cup)["champion"]["name"] == "Bob"


def test_it_can_open_later(club, ann, bob, later):
    cup = new_knockout(club, [ann, bob], opens_at=in_seconds(3600))
    assert (read(cup)["phase"], read(cup, 1)["tournament"]) == ("scheduled", None)
    later(3601)
    assert (read(cup)["phase"], set_of(cup, 1).phase) == ("running", "running")
    assert inbox_of(bob)[-1].startswith("Cup · Final: play your match against Ann by ")


def test_cancelling_ends_its_matches(club, olga, four, later):
    cup = new_knockout(club, four)
    game = next_game(set_of(cup, 1), four[0])
    assert Api(olga).post(f"/knockouts/{cup.id}/cancel").json()["phase"] == "cancelled"
    assert Api().get(f"/games/{game.id}").json()["stopped_because"] == "cancelled"
    later(2 * WEEK_S)
    assert [one["winner"] for each in read(cup)["bracket"] for one in each] == [None] * 3
    assert [text for text in inbox_of(four[0]) if "cancelled" in text] == ["Cup was cancelled."]


def test_seeds_come_from_standings_without_those_who_have_left(club, olga, four, later):
    ann, bob, cat, dan = four
    source = new_set(olga, [DEAL], club=club, blind=True)
    for ms_each, player in enumerate([cat, dan, bob, ann], 1000):
        play_next(source, player, ms_each=ms_each)
    assert refusal(make(olga, club, seeded_from=source.id)) == (409, "not_ended")
    later(3700)
    leave(club, dan)
    assert names(make(olga, club, seeded_from=source.id, size=2).json()["bracket"][0][0]) == [
        *["Cat", "Bob"]
    ]
    link = f"/knockouts/new?club={club.id}&amp;seeded_from={source.id}"
    assert link in signed_in(olga).get(f"/tournaments/{source.id}").text
    hidden = new_set(ann, [DEAL], club=club_of(ann, bob, private=True))
    assert refusal(make(olga, club, seeded_from=hidden.id)) == (404, "not_found")


def test_bad_input_is_named(club, olga, ann, bob):
    both, eve = [ann.id, bob.id], guest("Eve")
    for body, cause in [
        ({}, "either"),
        ({"players": both, "seeded_from": "x"}, "either"),
        ({"players": both, "size": 2}, "size"),
        ({"players": [ann.id]}, "2 to 64"),
        ({"players": [*both, ann.id]}, "twice: Ann"),
        ({"players": [*both, eve.id]}, "not members of the club: Eve"),
        ({"players": [*both, "\0"]}, "no such player"),
        ({"players": both, "best_of": 2}, "1, 3 or 5"),
        ({"players": both, "round_length_s": 10**30}, "20 seconds to 31 days"),
        ({"players": both, "opens_at": timezone.now() - timedelta(days=1)}, "past"),
        ({"players": both, "name": " "}, "1 to 60"),
    ]:
        answer = make(olga, club, **body)
        assert (answer.status_code, cause in answer.json()["message"]) == (400, True), answer.json()
    assert refusal(make(ann, club, players=both)) == (403, "not_organiser")
    assert not Knockout.objects.exists()
    cup = new_knockout(club, [ann, bob])
    for number in (0, 2, 10**30):
        assert refusal(Api().get(f"/knockouts/{cup.id}/matches/{number}")) == (404, "not_found")


def test_the_form_needs_only_a_name_and_keeps_what_was_typed(club, olga):
    browser, url = signed_in(olga), f"/knockouts/new?club={club.id}"
    form = browser.get(url).context["form"]
    fields = {one.name: one.value() for one in form if one.value()} | {"name": "Spring cup"}
    refused = browser.post(url, fields | {"players": "Ann\nNobody"})
    assert (refused.status_code, "Ann\nNobody" in refused.text) == (400, True)
    assert "Spring cup" in browser.post(url, fields, follow=True).text
    assert (Knockout.objects.get().seeds.count(), Knockout.objects.get().best_of) == (5, 3)


def test_a_private_clubs_knockout_is_for_its_members(olga, ann, bob):
    cup = new_knockout(club := club_of(olga, ann, bob, private=True), [ann, bob])
    paths = [f"/knockouts/{cup.id}{end}" for end in ("", "/broadcast", "/matches/1", "/report")]
    paths += [f"/api/v1{paths[0]}", f"/api/v1{paths[2]}", f"/knockouts?club={club.id}"]
    paths.append(f"/api/v1/tournaments/{set_of(cup, 1).id}")
    assert {signed_in(ann).get(path).status_code for path in paths} == {200}
    Api(olga).post(f"/knockouts/{cup.id}/remove", {"player": ann.id, "reason": "Help"})
    assert f'{cup.id}">the event' in signed_in(ann).get("/inbox").text
    leave(club, ann)
    assert cup.id not in signed_in(ann).get("/inbox").text
    assert {signed_in(ann).get(path).status_code for path in paths} == {404}
    assert (Api(ann).get("/knockouts").json(), inbox_of(ann, "kind")) == ([], ["ruling"])


def test_only_an_organiser_sees_who_has_played_an_open_match(club, olga, ann, bob):
    play_in(cup := new_knockout(club, [ann, bob], best_of=3), 1, bob)
    url = f"/knockouts/{cup.id}/matches/1"
    assert "<bdi>Ann</bdi> · Has not played yet" in signed_in(olga).get(url).text
    assert "<bdi>Bob</bdi> · Deals started: 1 of 3" in signed_in(olga).get(url).text
    assert "Deals started" not in signed_in(ann).get(url).text


def test_its_link_has_a_preview(club, ann, bob):
    page = Client().get(new_knockout(club, [ann, bob]).get_absolute_url()).text
    assert '<meta property="og:title" content="Cup">' in page


def test_making_a_bracket_of_64_takes_about_as_many_queries_as_one_of_8(club):
    for player in (crowd := [guest() for _ in range(64)]):
        join(club, player)
    counts = []
    for players in (crowd[:8], crowd[:33], crowd):
        with CaptureQueriesContext(connection) as queries:
            cup = new_knockout(club, players)
        counts.append(len(queries))
    assert max(counts) < counts[0] + 10
    assert all(match["tournament"] for match in read(cup)["bracket"][0])
