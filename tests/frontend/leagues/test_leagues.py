"""Leagues through the API, and where they meet rulings, clubs, outages and accounts."""

import csv
import json
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.clubs import membership
from games.jobs.running import do_due_work
from games.leagues.models import League
from games.leagues.players import divisions_of
from games.leagues.rounds import back_to_back
from games.play.lifecycle import expire_overdue_games
from leaderboards.leagues.models import LeagueRow
from leaderboards.leagues.updating import repair_table
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import erase
from leaderboards.privacy.exporting import personal_data
from leaderboards.results.changes import queue_game_for_ranking
from tests.support.api import Api, refusal, text_of
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.leaderboards import audit
from tests.support.leagues import close_round, new_league, play_round, round_of, standings, table
from tests.support.outages import outage
from tests.support.routes import addresses
from tests.support.stored import account, guest, made_up_result, reverse, rule
from tests.support.tournaments import RESIGN, next_game, play_next

DAY = timedelta(days=1)


@pytest.fixture
def cat(db):
    return guest("Cat")


@pytest.fixture
def club(ann, bob, cat):
    return club_of(ann, bob, cat)


def inbox(player):
    do_due_work()
    return [item["text"] for item in Api(player).get("/me/inbox").json()["items"]]


def described(league, viewer=None):
    do_due_work()
    return Api(viewer).get(f"/leagues/{league.id}").json()


def act(league, player, path, **body):
    return Api(player).post(f"/leagues/{league.id}/{path}", body)


def with_typical_time(player, seconds, deals=range(100, 105)):
    earlier = timezone.now() - timedelta(minutes=1)
    for deal in deals:
        made_up_result(
            player, deal=deal + 1000 * seconds, time_ms=1000 * seconds, finished_at=earlier
        )


def test_rounds_are_numbered_sets_that_follow_each_other(ann, club):
    body = {"name": "Winter league", "club": club.id, "rounds": 3, "counted": 2, "strict": True}
    league = League.objects.get(pk=Api(ann).post("/leagues", body).json()["id"])
    found = described(league)
    first, second, _ = found["schedule"]
    assert (found["phase"], found["champion"], found["round_length_s"]) == ("running", None, 604800)
    assert first["closes_at"] == second["opens_at"]
    played = Api().get(f"/tournaments/{second['tournament']}").json()
    assert (played["name"], played["strict"], played["part_of"]) == (
        "Round 2 of 3",
        True,
        league.id,
    )
    assert [one["id"] for one in Api().get("/tournaments").json()] == [first["tournament"]]
    assert [one["id"] for one in Api().get(f"/leagues?club={club.id}").json()] == [league.id]
    assert inbox(ann)[0].startswith("Winter league · Round 1 of 3 has opened.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 1}, "2 to 52 rounds"),
        ({"rounds": 53}, "2 to 52 rounds"),
        ({"counted": 0}, "from 1 to 3"),
        ({"counted": 4}, "from 1 to 3"),
        ({"round_length_s": 19}, "20 seconds to 31 days"),
        ({"round_length_s": 32 * 86400}, "20 seconds to 31 days"),
        ({"round_length_s": 10**30}, "round_length_s"),
        ({"divisions": 11}, "1 to 10 divisions"),
        ({"handicaps": True, "by": "moves"}, "ranked by time"),
        ({"time_zone": "../Mars"}, "not a time zone"),
        ({"opens_at": "9999-12-31T23:00:00Z"}, "within a year"),
        ({"opens_at": "0001-01-01T00:00:00+05:00"}, "in the past"),
        ({"deals": 0}, "1 to 50 deals"),
        ({"name": " "}, "name"),
        ({"repeat": "weekly"}, "repeat"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ann, club, options, cause):
    answer = Api(ann).post("/leagues", {"name": "A", "club": club.id, "rounds": 3} | options)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]
    assert not League.objects.exists()


def test_rounds_of_whole_days_keep_their_local_time_even_after_a_skipped_hour():
    start = datetime(2027, 3, 27, 1, 30, tzinfo=UTC)
    daily = back_to_back(start, DAY, "Europe/Berlin", 3)
    assert [f"{one.closes_at:%d %H:%M}" for one in daily] == ["28 01:30", "29 00:30", "30 00:30"]
    exact = back_to_back(start, timedelta(hours=36), "Europe/Berlin", 2)
    assert exact[-1].closes_at == start + 3 * DAY


def test_the_table_is_live_drops_the_worst_round_and_ends_with_a_champion(
    ann, bob, cat, club, time_machine
):
    league = new_league(ann, club, counted=2)
    play_round(league, 1, ann, bob)
    assert table(league) == [(1, "Ann", 100), (2, "Bob", 20)]
    # Starting a game is enough for a place, and joining is not.
    next_game(round_of(league, 1), cat)
    close_round(time_machine, league, 1)
    time_machine.shift(60)
    expire_overdue_games()
    time_machine.shift(60)
    assert table(league) == [(1, "Ann", 100), (2, "Bob", 60), (3, "Cat", 20)]
    Api(cat).post(f"/tournaments/{round_of(league, 2).id}/join")
    play_round(league, 2, bob, ann)
    close_round(time_machine, league, 2)
    play_round(league, 3, cat, ann, bob)
    close_round(time_machine, league, 3)
    answer = standings(league, bob)
    assert table(league) in (
        [(1, "Ann", 160), (1, "Bob", 160), (3, "Cat", 120)],
        [(1, "Bob", 160), (1, "Ann", 160), (3, "Cat", 120)],
    )
    assert [one["counted"] for one in answer["me"]["rounds"]] == [True, True, False]
    assert standings(league, ann)["me"]["movement"] == 1
    found = described(league)
    assert (found["champion"], len(found["champions"]), answer["provisional"]) == (None, 2, False)
    assert "Winter league has finished. Your place is 3 of 3." in inbox(cat)
    assert audit() == []


def test_a_held_win_delays_the_champion_and_rulings_correct_the_title(
    ann, bob, club, mod, time_machine
):
    league = new_league(ann, club, rounds=2)
    win, _ = play_round(league, 1, ann, bob)
    hold(win, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    queue_game_for_ranking(win)
    close_round(time_machine, league, 2)
    assert (table(league)[0][1], standings(league)["provisional"]) == ("Bob", True)
    assert described(league)["champion"] is None
    assert refusal(act(league, ann, "next-season")) == (409, "not_ended")
    assert not any(text.startswith("Winter league has") for text in inbox(bob))
    rule(Action.CLEAR, win, mod)
    assert (described(league)["champion"]["name"], standings(league)["provisional"]) == (
        "Ann",
        False,
    )
    trophies = Api().get(f"/players/{ann.id}").json()["trophies"]["latest"]
    assert [one["url"] for one in trophies] == [f"/leagues/{league.id}"]
    unranking = rule(Action.UNRANK, ann, mod)
    assert (table(league), described(league)["champion"]["name"]) == ([(1, "Bob", 100)], "Bob")
    assert "Winter league has a corrected result. Your place is 1 of 1." in inbox(bob)
    reverse(unranking, mod)
    assert described(league)["champion"]["name"] == "Ann"


def test_a_blind_round_gives_nothing_away_before_its_close(ann, bob, club, time_machine):
    league = new_league(ann, club, blind=True, handicaps=True)
    do_due_work()
    play_round(league, 1, bob, ann)
    act(league, ann, "edit", name="Renamed")
    assert (table(league, ann), table(league, ann, "net=true")) == ([], [])
    close_round(time_machine, league, 1)
    assert table(league) == [(1, "Bob", 100), (2, "Ann", 20)]


def test_a_leaver_is_out_of_the_table_until_they_come_back(ann, bob, cat, club, time_machine):
    league = new_league(ann, club, rounds=2)
    play_round(league, 1, bob, ann, cat)
    close_round(time_machine, league, 1)
    membership.leave(club, bob)
    assert table(league) == [(1, "Ann", 60), (2, "Cat", 20)]
    membership.join(club, bob)
    erase(cat)
    assert table(league) == [(1, "Bob", 100), (2, "Ann", 60)]
    close_round(time_machine, league, 2)
    membership.leave(club, bob)
    assert (described(league)["champion"]["name"], audit()) == ("Bob", [])


def test_an_account_takes_over_its_guests_rounds_and_division(ann, bob, club, time_machine):
    league, own = new_league(ann, club, rounds=2, divisions=2, handicaps=True), account("Robert")
    membership.join(club, own)
    act(league, ann, "divisions", players={bob.id: 1, ann.id: 1})
    act(league, ann, "handicaps", players={bob.id: 60_000})
    play_round(league, 1, bob, ann)
    close_round(time_machine, league, 1)
    play_round(league, 2, own, ann)
    adopt(bob.id, own.id)
    assert table(league) == [(1, "Robert", 200), (2, "Ann", 40)]
    exported = json.loads("".join(personal_data(own)))
    assert exported["divisions"] == [{"league": league.id, "division": 1}]
    assert exported["handicap_overrides"] == [
        {"league": league.id, "from_round": 2, "time_ms": 60_000}
    ]
    assert (len(exported["leagues"]), len(exported["handicaps"]), audit()) == (2, 2, [])


def test_a_private_clubs_league_is_unknown_to_outsiders_on_every_route(ann, bob, client):
    league = new_league(ann, club_of(ann, private=True), name="Hush")
    play_round(league, 1, ann)
    client.force_login(bob)
    paths = [one for one in addresses() if "<league_id>" in one]
    for path in (one.replace("<league_id>", league.id).replace("<number>", "1") for one in paths):
        assert client.get(path).status_code in (404, 405), path
    assert refusal(act(league, bob, "cancel")) == (404, "not_found")
    assert Api(bob).get("/leagues").json() == []
    invited = client.get(f"/leagues/{league.id}?invite={league.club.invite}").text
    assert ("Hush" in invited, "Ann" in invited) == (True, False)


@pytest.mark.parametrize("action", [Action.CLOSE, Action.EXPEL])
def test_a_moderator_closes_and_reopens_a_league_with_its_rounds(ann, bob, club, mod, action):
    membership.join(club := club_of(bob), ann)
    club.memberships.filter(player=ann).update(role="organiser")
    league = new_league(ann, club)
    path = f"/tournaments/{round_of(league, 1).id}"
    ruling = rule(action, league if action is Action.CLOSE else ann, mod)
    assert [Api(bob).get(one).status_code for one in (path, f"/leagues/{league.id}")] == [404, 404]
    assert audit() == []
    reverse(ruling, mod)
    assert Api(bob).get(path).status_code == 200


def test_moving_a_round_puts_off_those_in_its_way_and_tells_members_once(ann, bob, club):
    league = new_league(ann, club, rounds=4)
    opens_at = round_of(league, 2).opens_at
    for number, at, expected in (
        (1, opens_at, (409, "already_open")),
        (2, opens_at - DAY, (400, "malformed")),
        (5, opens_at, (404, "not_found")),
    ):
        assert refusal(act(league, ann, f"rounds/{number}/move", opens_at=at)) == expected
    assert (
        refusal(Api(ann).post(f"/tournaments/{round_of(league, 2).id}/cancel"))[1] == "not_allowed"
    )
    at = opens_at.replace(microsecond=0) + 7 * DAY
    act(league, ann, "rounds/2/move", opens_at=at, closes_at=at + DAY)
    assert [round_of(league, number).opens_at for number in (2, 3, 4)] == [
        at,
        at + DAY,
        at + 8 * DAY,
    ]
    assert League.objects.get().closes_at == at + 15 * DAY
    moved = [text.partition(" has new times")[0] for text in inbox(bob) if "new times" in text]
    assert sorted(moved) == ["Winter league", "Winter league · Round 2 of 4"]


def test_cancelling_the_remaining_rounds_ends_a_league_early(ann, bob, club, time_machine):
    league = new_league(ann, club)
    play_round(league, 1, bob, ann)
    for number in (2, 3):
        assert act(league, ann, f"rounds/{number}/cancel").status_code == 200
    close_round(time_machine, league, 1)
    found = described(league)
    assert [one["cancelled"] for one in found["schedule"]] == [False, True, True]
    assert (found["phase"], found["champion"]["name"]) == ("finished", "Bob")


def test_a_cancelled_league_ends_its_games_and_has_no_champion(ann, bob, club, time_machine):
    league = new_league(ann, club)
    play_round(league, 1, ann)
    close_round(time_machine, league, 1)
    game = next_game(round_of(league, 2), bob)
    assert act(league, ann, "cancel").json()["phase"] == "finished"
    assert Api(bob).get(f"/games/{game.id}").json()["status"] == "resigned"
    assert [text for text in inbox(bob) if "cancelled" in text] == ["Winter league was cancelled."]
    assert (described(league)["champion"], Api().get("/leagues").json()) == (None, [])


def test_an_outage_at_the_last_close_puts_off_the_leagues_end(ann, bob, club, time_machine):
    league = new_league(ann, club, rounds=2)
    close_round(time_machine, league, 1)
    play_round(league, 2, ann)
    outage(time_machine, league.closes_at - timedelta(seconds=60), 120)
    assert described(league)["phase"] == "running"
    play_next(round_of(league, 2), bob, ms_each=500)
    close_round(time_machine, league, 2)
    assert described(league)["champion"]["name"] == "Bob"


def test_a_reminder_goes_once_to_those_who_have_not_played(ann, bob, cat, club):
    league = new_league(ann, club)
    play_round(league, 1, ann, cat, actions=RESIGN)
    absent = Api(ann).get(f"/leagues/{league.id}/rounds/1/absent").json()
    assert [one["name"] for one in absent] == ["Bob"]
    assert act(league, ann, "rounds/1/remind").json()["schedule"][0]["reminded"]
    assert refusal(act(league, ann, "rounds/1/remind")) == (403, "not_allowed")
    assert refusal(act(league, ann, "rounds/2/remind")) == (409, "not_open")
    assert [sum("A reminder" in text for text in inbox(one)) for one in (bob, cat)] == [1, 0]


def test_the_number_that_counts_is_fixed_once_a_round_is_over(ann, club, time_machine):
    league = new_league(ann, club)
    assert act(league, ann, "edit", counted=2).json()["counted"] == 2
    close_round(time_machine, league, 1)
    assert refusal(act(league, ann, "edit", counted=1)) == (403, "not_allowed")
    assert act(league, ann, "edit", name="Spring", counted=2).json()["name"] == "Spring"


def test_divisions_start_from_typical_times_and_the_next_season_promotes(
    ann, bob, cat, club, time_machine
):
    membership.join(club, dan := guest("Dan"))
    for player, seconds in ((ann, 60), (bob, 70), (cat, 200), (dan, 300)):
        with_typical_time(player, seconds)
    league = new_league(ann, club, rounds=2, divisions=2)
    assert refusal(act(league, ann, "divisions", suggested=True)) == (409, "not_ended")
    do_due_work()
    assert act(league, ann, "divisions", suggested=True).status_code == 200
    for players in ({bob.id: 3}, {guest().id: 1}):
        assert refusal(act(league, ann, "divisions", players=players)) == (400, "malformed")
    membership.join(club, eve := guest("Eve"))
    play_round(league, 1, dan, ann, eve, bob, cat)
    close_round(time_machine, league, 2)
    assert table(league, query="division=1") == [(1, "Ann", 100), (2, "Bob", 20)]
    assert table(league, query="division=2") == [(1, "Dan", 100), (2, "Eve", 60), (3, "Cat", 20)]
    assert described(league)["champion"]["name"] == "Ann"
    assert "Winter league has finished. Your place is 1 of 3 in division 2." in inbox(dan)
    assert any(one.endswith("in division 2 is 2, for 60 points.") for one in inbox(eve))

    following = act(league, ann, "next-season", moved=1, name="Spring").json()
    assert (following["previous"], following["rounds"], following["deals"]) == (league.id, 2, 1)
    members = Api(ann).get(f"/leagues/{following['id']}/players").json()
    assert [one["player"]["name"] for one in members if one["division"] == 1] == ["Ann", "Dan"]
    assert refusal(act(league, ann, "next-season")) == (403, "not_allowed")
    told = [[text for text in inbox(one) if text.startswith("You go")] for one in (dan, bob, ann)]
    assert told == [
        ["You go up to division 1 in Spring."],
        ["You go down to division 2 in Spring."],
        [],
    ]


def test_a_suggestion_needs_typical_times_and_leaves_other_players_alone(
    ann, bob, cat, club, time_machine
):
    league = new_league(ann, club, divisions=2)
    act(league, ann, "divisions", players={cat.id: 1})
    do_due_work()
    assert refusal(act(league, ann, "divisions", suggested=True)) == (409, "too_few")
    with_typical_time(ann, 60)
    with_typical_time(bob, 70)
    close_round(time_machine, league, 1)
    act(league, ann, "divisions", suggested=True)
    assert divisions_of(league) == {ann.id: 1, cat.id: 1}


def test_handicaps_are_as_they_stood_at_the_opening_and_overrides_wait_for_the_next(
    ann, bob, cat, club, time_machine
):
    with_typical_time(ann, 50)
    with_typical_time(bob, 150)
    league = new_league(ann, club, handicaps=True)
    assert act(league, ann, "handicaps", players={bob.id: 10_000}).status_code == 200
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    # These come too late for the first round, though Bob has not played in it yet.
    with_typical_time(bob, 20, deals=range(200, 230))
    play_round(league, 1, ann, cat, bob)
    assert table(league) == [(1, "Ann", 100), (2, "Cat", 60), (3, "Bob", 20)]
    assert table(league, query="net=true") == [(1, "Bob", 100), (2, "Cat", 60), (3, "Ann", 20)]
    close_round(time_machine, league, 1)
    act(league, ann, "handicaps", players={bob.id: None, ann.id: 10_000})
    play_round(league, 2, bob, ann)
    close_round(time_machine, league, 2)
    play_round(league, 3, ann, bob)
    rounds = standings(league, bob, "net=true")["me"]["rounds"]
    assert [one["rank"] for one in rounds] == [1, 2, 1]
    assert described(league)["most_improved"]["name"] == "Bob"
    assert refusal(act(league, ann, "handicaps", players={bob.id: 20_000}))[1] == "already_open"
    assert list(repair_table(league.id)) == []


def test_a_table_that_the_league_lacks_is_refused(ann, club):
    league = new_league(ann, club)
    for query in ("net=true", "division=2", "division=0"):
        assert refusal(Api().get(f"/leagues/{league.id}/standings?{query}")) == (400, "malformed")


def test_the_csv_has_ids_and_no_formula(ann, club, time_machine):
    membership.join(club, odd := guest("Odd"))
    odd.change(username="=1+1")
    league = new_league(ann, club, counted=1)
    play_round(league, 1, ann, odd)
    close_round(time_machine, league, 1)
    play_round(league, 2, odd)
    text = text_of(Api().get(f"/leagues/{league.id}/standings?format=csv")).removeprefix("\ufeff")
    rows = {row["player_id"]: row for row in csv.DictReader(text.splitlines())}
    figures = ["player", "points", "dropped", "round_1", "round_2", "round_3"]
    assert [rows[odd.id][name] for name in figures] == ["'=1+1", "100", "1", "20", "100", ""]


def test_an_audit_repairs_a_changed_row(ann, club):
    league = new_league(ann, club)
    play_round(league, 1, ann, actions=WIN)
    LeagueRow.objects.update(points=999)
    assert f"The table of league {league.id} was wrong" in audit()
    assert table(league) == [(1, "Ann", 100)]
