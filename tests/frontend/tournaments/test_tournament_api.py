import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.clubs import membership
from games.clubs.organising import _NEW_CLUBS
from games.jobs.running import do_due_work
from games.play.lifecycle import expire_overdue_games
from games.players.accounts import rename
from games.rules import Setup, find_variant
from games.seals import is_sealed
from games.store.models import Game
from games.tournaments import deals, entering, organising, timetable
from games.tournaments.models import Tournament
from games.watching.live_lists import live_games
from leaderboards.privacy.erasing import clear_idle_guests, erase
from tests.support.api import Api, refusal, text_of
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.stored import account, at_once, established, guest, play, practice
from tests.support.tournaments import (
    ANY_DEAL,
    RESIGN,
    in_seconds,
    new_arena,
    new_set,
    next_game,
    play_next,
    ranks,
)

DAY = 24 * 3600


def instant(seconds):
    return in_seconds(seconds).isoformat()


def create(player, **fields):
    body = {"name": "Cup", "format": "set", "closes_at": 3600} | fields
    times = {
        name: instant(at) for name, at in body.items() if name[-3:] == "_at" and type(at) is int
    }
    return Api(player).post("/tournaments", body | times)


def act(player, tournament, action, body=""):
    return Api(player).post(f"/tournaments/{tournament.id}/{action}", body)


def standings(viewer, tournament, query=""):
    return Api(viewer).get(f"/tournaments/{tournament.id}/standings{query}")


def listed(viewer, query=""):
    return [one["id"] for one in Api(viewer).get(f"/tournaments{query}").json()]


def test_a_tournament_needs_three_fields_and_draws_nothing_until_someone_enters(ann):
    answer = create(ann)
    made = answer.json()
    assert answer.status_code == 201
    assert (made["phase"], made["deals"], made["by"], made["entrants"]) == (
        "running",
        10,
        "time",
        0,
    )
    assert Api().get(f"/tournaments/{made['id']}").json() == made
    do_due_work(timetable.OPEN, deals.DRAW_DEAL)
    tournament = Tournament.objects.get()
    assert not tournament.deals.exists()
    entering.join(tournament, ann)
    do_due_work(deals.DRAW_DEAL)
    assert tournament.deals.get().number == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "A name has 1 to 60"),
        ({"format": "swiss"}, "'set' or 'arena'"),
        ({"opens_at": 60, "closes_at": 78}, "at least 20 seconds"),
        ({"closes_at": -5}, "closing time is in the past"),
        ({"closes_at": 31 * DAY + 60}, "at most 31 days"),
        ({"closes_at": 3 * 3600 + 60, "format": "arena"}, "at most 3 hours"),
        ({"opens_at": 7200}, "close after it opens"),
        ({"opens_at": -DAY}, "opening time is in the past"),
        ({"opens_at": "9999-12-31T23:00:00-05:00"}, "within a year"),
        ({"closes_at": "9999-12-31T23:00:00-05:00"}, "at most 31 days"),
        ({"closes_at": "2030-01-01T10:00"}, "timezone"),
        ({"closes_at": "1900000000"}, "with its zone"),
        ({"deals": 0}, "1 to 50 deals"),
        ({"deals": 10**12}, "1 to 50 deals"),
        ({"deals": "3"}, '"deals": write a number, or a list'),
        ({"deals": [{"variant": 5}]}, '"deals": write a number, or a list'),
        ({"deals": []}, "1 to 50 deals"),
        ({"deals": 3, "format": "arena"}, "deals until it closes"),
        ({"by": "moves", "format": "arena"}, "ranked by points"),
        ({"variant": "spider"}, "not a variant"),
        ({"deals": [{"variant": "8x0"}]}, "practice only"),
        ({"difficulty": "tricky"}, "not a difficulty"),
        ({"time_limit_s": 0}, "5 seconds to 24 hours"),
        ({"repeat": "daily", "time_zone": "../etc/passwd"}, "not a time zone"),
        ({"repeat": "daily", "closes_at": 2 * DAY}, "by the time its next event opens"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ann, fields, cause):
    answer = create(ann, **fields)
    assert refusal(answer) == (400, "malformed")
    assert cause in answer.json()["message"]
    assert not Tournament.objects.exists()


def test_everyone_gets_the_planned_deals_in_one_order_with_one_game_open(ann, bob):
    mixed = [{}, {"variant": "eight-off", "difficulty": "easy"}]
    cup = Tournament.objects.get(id=create(ann, deals=mixed, strict=True).json()["id"])
    dealt = {ann: [], bob: []}
    for player, games in dealt.items():
        for _ in mixed:
            first, again = (act(player, cup, "next") for _ in range(2))
            assert (first.status_code, again.status_code) == (201, 200)
            assert first.json()["id"] == again.json()["id"]
            game = first.json()
            assert (game["kind"], game["deal"], game["strict"]) == ("tournament", None, True)
            games.append((game["variant"], game["difficulty"], game["board"]))
            play(Game.objects.get(id=game["id"]), RESIGN)
        assert refusal(act(player, cup, "next")) == (409, "no_more_deals")
    assert dealt[ann] == dealt[bob]
    assert [deal[:2] for deal in dealt[ann]] == [("freecell", None), ("eight-off", "easy")]


def test_simultaneous_requests_start_one_game(committed_db, ann):
    cup = new_set(ann)
    games = at_once(lambda: next_game(Tournament.objects.get(id=cup.id), ann).id)
    assert set(games) == {Game.objects.get().id}


def test_the_phase_follows_the_clock_and_a_running_game_expires_at_the_close(ann, bob, later):
    cup = new_set(ann, opens_at=in_seconds(60))
    assert act(bob, cup, "join").json()["phase"] == "scheduled"
    assert refusal(act(bob, cup, "next")) == (409, "not_open")
    later(60)
    game = next_game(cup, bob)
    later(3600)
    expire_overdue_games()
    assert Api().get(f"/games/{game.id}").json()["status"] == "expired"
    assert Api().get(f"/tournaments/{cup.id}").json()["phase"] == "finished"
    assert refusal(act(bob, cup, "next")) == refusal(act(ann, cup, "join")) == (409, "not_open")


def test_a_game_past_its_time_limit_expires_and_the_next_one_starts(ann, later):
    cup = new_set(ann, time_limit_s=60)
    first = next_game(cup, ann)
    later(62)
    assert act(ann, cup, "next").status_code == 201
    assert Api(ann).get(f"/games/{first.id}").json()["status"] == "expired"


def test_a_deal_is_sealed_in_every_variant_until_ones_own_attempt_or_the_close(ann, bob, later):
    def sealed(viewer):
        setups = [Setup.from_deal(DEAL), Setup.from_deal(DEAL, find_variant("bakers"))]
        return [is_sealed(setup, viewer) for setup in [*setups, Setup.from_deal(7)]]

    cup = new_set(ann, deals=[DEAL, 7])
    game = next_game(cup, bob)
    assert sealed(bob) == [True, True, True]
    play(game, WIN)
    assert (sealed(bob), sealed(ann), sealed(None)) == ([False, False, True], *[[True] * 3] * 2)
    assert Api(ann).get(f"/games/{game.id}").json()["board"] is None
    assert refusal(Api(ann).get(f"/games/{game.id}/log")) == (403, "sealed")
    assert refusal(Api(ann).post("/games", {"deal": DEAL})) == (403, "sealed")
    later(3600)
    assert sealed(None) == [False] * 3
    assert Api().get(f"/games/{game.id}/log").status_code == 200


class TestBlind:
    @pytest.fixture
    def cup(self, ann, bob):
        cup = new_set(ann, deals=[DEAL, 7], blind=True)
        play_next(cup, ann, RESIGN)
        self.win, self.running = play_next(cup, bob), next_game(cup, bob)
        return cup

    def test_the_standings_show_only_ones_own_results(self, cup, ann, bob, later):
        for viewer in (None, ann):
            assert bob.id not in standings(viewer, cup).text
            assert "Bob" not in text_of(standings(viewer, cup, "?format=csv"))
        own = standings(bob, cup).json()
        assert (own["entries"], own["me"]["rank"], own["me"]["wins"]) == ([], None, 1)
        later(3600)
        assert standings(None, cup).json()["entries"][0]["games"] == [self.win.id]

    def test_no_page_or_route_shows_another_players_game(self, cup, ann, bob, client, later):
        pages = ["", "/result", "/verdict", "/review", "/solution", "/report"]
        routes = ["", "/log", "/notation", "/review"]
        client.force_login(ann)
        for game in (self.win, self.running):
            paths = [f"/games/{game.id}{page}" for page in pages]
            paths += [f"/api/v1/games/{game.id}{route}" for route in routes]
            assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(
                paths, 403
            )
            assert Api(bob).get(f"/games/{game.id}").status_code == 200
        later(3600)
        assert client.get(f"/games/{self.win.id}").status_code == 200

    def test_it_is_not_on_watch_and_is_no_ghost(self, cup, ann, later):
        own = practice(established(ann))
        assert [entry.snapshot.game for entry in live_games()] == [own]
        assert Api(ann).get(f"/games/{own.id}/ghosts").json() == []
        later(3600)
        assert Api(ann).get(f"/games/{own.id}/ghosts").json()[0]["game"] == self.win.id

    def test_a_moderator_can_rule_on_it_without_its_cards(self, cup, mod, client):
        client.force_login(mod)
        page = client.get(f"/admin/results/result/{self.win.id}/change/")
        assert "sealed to you until its event has closed" in page.text


def test_an_open_clubs_tournament_is_public_but_only_members_enter(ann, bob):
    club = club_of(ann)
    cup = new_set(ann, club=club)
    assert listed(None) == listed(bob, f"?club={club.id}") == [cup.id]
    assert refusal(act(bob, cup, "join")) == refusal(act(bob, cup, "next")) == (403, "not_member")
    membership.join(club, bob)
    assert act(bob, cup, "join").json()["entrants"] == 1
    assert refusal(create(bob, club=club.id)) == (403, "not_organiser")


def test_a_private_clubs_tournament_is_unknown_to_outsiders_and_former_members(ann, bob):
    club = club_of(ann, bob, private=True)
    cup = new_set(ann, club=club)
    next_game(cup, bob)
    assert (listed(bob), live_games()) == ([cup.id], [])
    membership.leave(club, bob)
    unknown = Api(bob).get("/tournaments/unknown").json()
    answers = [Api(bob).get(f"/tournaments/{cup.id}"), standings(bob, cup, "?format=csv")]
    answers += [act(bob, cup, action) for action in ("join", "next", "leave", "edit", "cancel")]
    assert [(one.status_code, one.json()) for one in answers] == [(404, unknown)] * 7
    assert listed(bob) == listed(None) == []
    assert refusal(create(bob, club=club.id)) == (404, "not_found")


def test_standings_are_paged_with_ones_own_row_and_come_as_csv(ann, bob):
    cup = new_set(ann, deals=[DEAL, DEAL])
    rename(ann, "=1+1")
    games = [play_next(cup, ann, WIN, 100), play_next(cup, ann, RESIGN)]
    entering.join(cup, bob)
    page = standings(bob, cup, "?limit=1").json()
    assert (page["total"], page["provisional"], page["me"]["rank"]) == (2, False, 2)
    assert [entry["games"] for entry in page["entries"]] == [[game.id for game in games]]
    assert standings(bob, cup, "?limit=1&find_me=true").json()["entries"] == [page["me"]]
    first, second = csv.DictReader(text_of(standings(None, cup, "?format=csv"))[1:].splitlines())
    assert (first["player"], first["deal_1"], first["deal_2"]) == ("'=1+1", f"{len(WIN)}00", "lost")
    assert (second["rank"], second["deal_1"]) == ("2", "")


def test_only_the_organiser_edits_and_only_before_it_opens(ann, bob, later):
    cup = new_set(ann, opens_at=in_seconds(60), blind=True)
    assert refusal(act(bob, cup, "edit", {"name": "Mine"})) == (403, "not_organiser")
    edited = act(ann, cup, "edit", {"name": "Spring cup", "deals": 2, "difficulty": "hard"}).json()
    assert (edited["name"], edited["blind"]) == ("Spring cup", True)
    assert edited["plan"] == [ANY_DEAL | {"difficulty": "hard"}] * 2
    later(60)
    assert refusal(act(ann, cup, "edit", {"blind": False})) == (409, "already_open")


def test_an_extension_reaches_running_games_but_cannot_reopen_the_tournament(ann, bob, later):
    arena = new_arena(ann)
    game = next_game(arena, bob)
    for seconds in (60, 4 * 3600):
        assert refusal(act(ann, arena, "extend", {"closes_at": instant(seconds)}))[0] == 400
    assert act(ann, arena, "extend", {"closes_at": instant(7200)}).status_code == 200
    later(7000)
    expire_overdue_games()
    assert act(bob, arena, "next").json()["id"] == game.id
    later(300)
    assert refusal(act(ann, arena, "extend", {"closes_at": instant(60)})) == (409, "not_open")


def test_cancelling_ends_the_games_and_takes_it_off_the_list(ann, bob):
    cup = new_set(ann)
    game = next_game(cup, bob)
    cancelled = act(ann, cup, "cancel").json()
    assert (cancelled["cancelled"], cancelled["phase"], listed(ann)) == (True, "finished", [])
    assert Api().get(f"/games/{game.id}").json()["status"] == "resigned"
    assert act(bob, cup, "next").json()["message"] == "This tournament was cancelled"


def test_a_removed_entrant_is_out_until_they_are_let_back_in(ann, bob):
    cup = new_set(ann)
    play_next(cup, bob)
    assert refusal(act(bob, cup, "leave")) == (409, "has_played")
    assert act(ann, cup, "remove", {"player": bob.id}).json()["entrants"] == 0
    assert (ranks(cup), refusal(act(bob, cup, "next"))) == ([], (403, "banned"))
    act(ann, cup, "remove", {"player": bob.id, "removed": False})
    assert ranks(cup) == [(1, "Bob")]


def test_a_tournament_that_nobody_entered_leaves_the_list_at_its_close(ann, later):
    empty, entered = new_set(ann), new_set(ann)
    for cup in (empty, entered):
        entering.join(cup, ann)
    act(ann, empty, "leave")
    assert set(listed(None, "?phase=running")) == {empty.id, entered.id}
    later(3600)
    assert listed(None) == [entered.id]


def test_the_lists_queries_do_not_grow_with_its_length(ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            listed(None)
        return len(made)

    new_set(ann)
    for_one = queries()
    new_set(ann, club=club_of(ann))
    assert queries() == for_one


def test_bots_enter_only_where_they_are_allowed(ann, bob):
    bob.change(is_bot=True)
    assert refusal(act(bob, new_set(ann), "next")) == (403, "not_allowed")
    assert act(bob, new_set(ann, allows_bots=True), "next").status_code == 201


def test_the_operator_can_restrict_tournaments_to_accounts(ann, settings):
    settings.FREECELL_GUEST_EVENTS = False
    cup = new_set(account())
    assert refusal(create(ann)) == refusal(act(ann, cup, "join")) == (403, "needs_account")


def test_the_limits_refuse_one_too_many(ann, bob, monkeypatch):
    monkeypatch.setattr(entering, "MAX_ENTRANTS", 1)
    monkeypatch.setattr(entering, "MAX_ENTRIES_PER_PLAYER", 1)
    monkeypatch.setattr(organising, "MAX_UNFINISHED_PER_ORGANISER", 2)
    first, second = new_set(ann), new_set(ann)
    assert [act(ann, first, "join").status_code for _ in range(2)] == [200, 200]
    answers = create(ann), act(bob, first, "join"), act(ann, second, "join")
    assert [refusal(answer) for answer in answers] == [(409, "too_many")] * 3


def test_a_player_starts_60_games_a_minute_and_can_still_get_the_open_one(ann, later):
    cup = new_set(ann)
    for _ in range(59):
        entering._STARTS.count(ann.id)
    game = next_game(cup, ann)
    assert act(ann, cup, "next").status_code == 200
    play(game, RESIGN)
    assert refusal(act(ann, cup, "next")) == (429, "too_fast")
    later(61)
    assert act(ann, cup, "next").status_code == 201


def test_an_address_makes_200_tournaments_and_200_clubs_an_hour(ann):
    for _ in range(199):
        organising._NEW_TOURNAMENTS.count("127.0.0.1")
        _NEW_CLUBS.count("127.0.0.1")
    assert [create(ann).status_code for _ in range(2)] == [201, 429]
    assert [Api(ann).post("/clubs", {"name": "Owls"}).status_code for _ in range(2)] == [201, 429]


def test_the_shortest_window_can_open_at_once(ann):
    assert create(ann, closes_at=20).json()["phase"] == "running"
    assert refusal(create(ann, closes_at=19)) == (400, "malformed")


def test_an_erased_entrant_keeps_their_rank_and_waiting_guests_are_not_cleared(ann, bob, later):
    cup, cat = new_set(ann), guest("Cat")
    play_next(cup, bob)
    entering.join(cup, cat)
    assert cup.id in b"".join(Api(bob).get("/me/data").streaming_content).decode()
    erase(bob)
    later(8 * DAY)
    clear_idle_guests()
    assert ranks(cup) == [(1, bob.username), (2, "Cat")]
    assert bob.username.startswith("Deleted player")
