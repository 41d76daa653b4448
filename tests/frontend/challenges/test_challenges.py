import json

import pytest
from django.test import Client

from games.challenges import starting
from games.challenges.models import Challenge
from games.friends.blocks import block
from games.jobs.running import do_due_work
from games.notation import write_board
from games.rules import deal
from games.watching.live_lists import live_games
from leaderboards.moderation.models import Action
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import erase
from tests.support.accounts import browser_of
from tests.support.api import Api, refusal, text_of
from tests.support.cases import DEAL
from tests.support.challenges import inbox_of, new_challenge, play_challenge
from tests.support.stored import account, at_once, guest, practice, reverse, rule
from tests.support.tournaments import RESIGN

DAY = 24 * 3600


def state(challenge, viewer):
    do_due_work()
    found = Api(viewer).get(f"/challenges/{challenge.id}").json()
    return found["phase"], found["ending"], found["winner"] and found["winner"]["name"]


def score(challenge, viewer):
    return tuple(Api(viewer).get(f"/challenges/{challenge.id}").json()["score"].values())


def played(winner, loser):
    challenge = new_challenge(winner, loser)
    return (
        challenge,
        play_challenge(challenge, winner),
        play_challenge(challenge, loser, ms_each=2000),
    )


def test_it_is_blind_until_both_have_played_and_is_then_decided_at_once(ann, bob, later):
    challenge = new_challenge(ann, bob)
    assert (inbox_of(ann), inbox_of(bob)) == ([], ["Ann challenges you to 1 deal of FreeCell."])
    first = play_challenge(challenge, ann, ms_each=3000)
    later(DAY)
    assert state(challenge, bob) == ("running", None, None)
    assert refusal(Api(bob).get(f"/games/{first.id}")) == (403, "sealed")
    for text in (
        Api(bob).get(f"/challenges/{challenge.id}").text,
        browser_of(bob).get(challenge.get_absolute_url()).text,
        Api(bob).get(f"/players/{ann.id}/games").text,
        browser_of(bob).get("/players/Ann").text,
    ):
        assert first.id not in text
    assert Api(bob).get(f"/players/{ann.id}").json()["best_times"] == []

    second = play_challenge(challenge, bob, ms_each=2000)
    assert state(challenge, ann) == ("finished", "won", "Bob")
    assert inbox_of(ann) == ["Bob won the challenge against you."]
    assert inbox_of(bob, "kind") == ["challenged", "challenge_finished"]
    assert (score(challenge, ann), score(challenge, bob)) == ((0, 1, 0), (1, 0, 0))
    page = browser_of(ann).get(challenge.get_absolute_url()).text
    assert f"/compare/{first.id}/{second.id}" in page
    assert browser_of(ann).get(f"/compare/{first.id}/{second.id}").status_code == 200


def test_its_deal_is_sealed_to_the_opponent_even_where_the_challenger_practises_it(ann, bob):
    challenge = new_challenge(ann, bob)
    starting.next_game(challenge, ann, autoplay=True)
    assert refusal(Api(ann).post("/analysis", {"board": write_board(deal(DEAL))})) == (
        403,
        "sealed",
    )
    play_challenge(challenge, ann)
    game = practice(ann)
    for viewer in (bob, None):
        assert Api(viewer).get(f"/games/{game.id}").json()["board"] is None
        assert [
            one["deal"] for one in Api(viewer).get(f"/players/{ann.id}/games").json()["games"]
        ] == [None]


def test_more_wins_beat_a_lower_time_and_no_wins_are_a_draw(ann, bob):
    challenge = new_challenge(ann, bob, [DEAL] * 3)
    for _ in range(2):
        play_challenge(challenge, ann, ms_each=9000)
        play_challenge(challenge, bob, RESIGN)
    play_challenge(challenge, bob)
    assert state(challenge, ann) == ("running", None, None)
    assert refusal(Api(bob).post(f"/challenges/{challenge.id}/next")) == (409, "no_more_deals")
    play_challenge(challenge, ann, RESIGN)
    assert state(challenge, ann) == ("finished", "won", "Ann")
    drawn = new_challenge(bob, ann)
    for player in (ann, bob):
        play_challenge(drawn, player, RESIGN)
    assert (state(drawn, ann), score(drawn, ann)) == (("finished", "drawn", None), (1, 0, 1))


def test_nobody_else_finds_it_or_its_games_even_afterwards(ann, bob, mod):
    challenge, cy = new_challenge(ann, bob), guest("Cy")
    game = starting.next_game(challenge, ann, autoplay=True)[0]
    assert live_games() == []
    for _ in ("while it runs", "afterwards"):
        for viewer in (cy, mod):
            for end in ("/next", "/decline", "/rematch"):
                assert Api(viewer).post(f"/challenges/{challenge.id}{end}").status_code == 404
            assert Api(viewer).get(f"/challenges/{challenge.id}").status_code == 404
        for viewer in (None, cy):
            for path in (f"/challenges/{challenge.id}", f"/games/{game.id}"):
                assert browser_of(viewer).get(path).status_code == 404
            for path in ("/", "/tournaments", "/api/v1/tournaments", "/players/Ann"):
                text = browser_of(viewer).get(path).text
                assert challenge.id not in text
                assert game.id not in text
        # Its maker has none of an organiser's powers.
        assert Api(ann).post(f"/tournaments/{challenge.id}/cancel").status_code == 404
        if challenge.is_running:
            play_challenge(challenge, ann)
            play_challenge(challenge, bob)
            challenge.refresh_from_db()
    assert not challenge.is_running


def test_a_link_goes_to_the_first_who_plays_and_not_to_the_first_who_looks(ann, bob):
    challenge, visitor = new_challenge(ann), Client()
    path = challenge.get_absolute_url()
    assert "Accept and play" in browser_of(bob).get(path).text
    assert browser_of(bob).get(f"{path}/play").status_code == 200
    assert visitor.post(f"{path}/play", {"name": "Dee"}).url.startswith("/games/")
    players = Api(ann).get(f"/challenges/{challenge.id}").json()["players"]
    assert [one["name"] for one in players] == ["Ann", "Dee"]
    assert browser_of(bob).post(f"{path}/play").status_code == 404


def test_of_several_who_take_a_link_at_once_one_gets_it(committed_db):
    challenge, others = new_challenge(guest()), [guest() for _ in range(4)]
    answers = at_once(lambda: Api(others.pop()).post(f"/challenges/{challenge.id}/next"))
    assert sorted(one.status_code for one in answers) == [201, 404, 404, 404]


def test_one_that_is_ignored_runs_out_after_a_reminder_and_counts_for_neither(ann, bob, later):
    play_challenge(challenge := new_challenge(ann, bob), ann)
    later(6 * DAY + 1)
    assert (inbox_of(ann), inbox_of(bob, "kind")) == ([], ["challenged", "event_closing"])
    later(DAY)
    assert (state(challenge, ann), score(challenge, ann)) == (
        ("finished", "expired", None),
        (0, 0, 0),
    )
    assert inbox_of(ann) == ["Your challenge with Bob ran out before both of you had played."]


def test_either_can_call_it_off_but_not_after_playing(ann, bob):
    challenge = new_challenge(ann, bob)
    game = starting.next_game(challenge, ann, autoplay=True)[0]
    assert refusal(Api(ann).post(f"/challenges/{challenge.id}/decline")) == (409, "has_played")
    for _ in range(2):
        assert Api(bob).post(f"/challenges/{challenge.id}/decline").json()["phase"] == "declined"
    assert (inbox_of(ann), inbox_of(bob)) == (["Bob declined your challenge."], [])
    assert Api(ann).get(f"/games/{game.id}").json()["stopped_because"] == "cancelled"
    assert refusal(Api(bob).post(f"/challenges/{challenge.id}/next")) == (409, "not_open")
    unseen = new_challenge(ann, bob)
    assert Api(ann).post(f"/challenges/{unseen.id}/decline").json()["ending"] == "withdrawn"
    assert inbox_of(bob) == []


def test_both_pressing_rematch_get_the_same_one_on_the_same_terms(ann, bob):
    challenge = new_challenge(ann, bob)
    assert refusal(Api(ann).post(f"/challenges/{challenge.id}/rematch")) == (409, "not_ended")
    for player in (ann, bob):
        play_challenge(challenge, player)
    first, second = (Api(one).post(f"/challenges/{challenge.id}/rematch") for one in (bob, ann))
    assert first.json()["id"] == second.json()["id"] != challenge.id
    assert [one["phase"] for one in Api(ann).get("/challenges").json()] == ["running", "finished"]


def test_the_winner_follows_holds_rulings_and_reversals(ann, bob, mod, settings):
    settings.FREECELL_REVIEW_PACE = 8
    challenge = new_challenge(ann, bob)
    hasty = play_challenge(challenge, ann, ms_each=1)
    play_challenge(challenge, bob)
    assert (state(challenge, bob), score(challenge, bob)) == (
        ("finished", "in_review", None),
        (0, 0, 0),
    )
    assert browser_of(mod).get(f"/games/{hasty.id}").status_code == 200
    strike = rule(Action.STRIKE, hasty, mod)
    assert state(challenge, bob) == ("finished", "won", "Bob")
    assert inbox_of(bob)[-1] == "You won the challenge against Ann."
    reverse(strike, mod)
    rule(Action.CLEAR, hasty, mod)
    assert (state(challenge, bob), score(challenge, bob)) == (("finished", "won", "Ann"), (0, 1, 0))


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"deals": 2}, 400, "1, 3 or 5"),
        ({"deals": 10**9}, 400, "1, 3 or 5"),
        ({"variant": "nonsense"}, 400, "nonsense"),
        ({"to": "nobody\0"}, 404, "no such player"),
        ({"opponent": "x"}, 400, "opponent"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ann, body, status, cause):
    answer = Api(ann).post("/challenges", body)
    assert (answer.status_code, cause in answer.json()["message"]) == (status, True)
    assert not Challenge.objects.exists()


def test_nobody_can_be_pestered(ann, bob, later):
    def challenge_bob(player):
        return Api(player).post("/challenges", {"to": bob.id})

    assert refusal(challenge_bob(bob)) == (403, "not_allowed")
    for _ in range(starting.MAX_UNANSWERED):
        Api(ann).post(f"/challenges/{challenge_bob(ann).json()['id']}/decline")
    assert refusal(challenge_bob(ann)) == (409, "too_many")
    statuses = [challenge_bob(guest()).status_code for _ in range(20)]
    assert statuses == [201] * 19 + [429]
    later(7 * DAY)
    assert challenge_bob(ann).status_code == 201


def test_friends_who_play_can_have_any_number_of_rematches(ann, bob):
    for _ in range(starting.MAX_UNANSWERED + 1):
        challenge, *_ = played(ann, bob)
    assert score(challenge, ann) == (4, 0, 0)


def test_a_block_ends_their_challenges_and_prevents_more_without_saying_so(ann, bob):
    challenge, link = new_challenge(ann, bob), new_challenge(bob)
    block(bob, ann)
    assert (state(challenge, ann)[:2], inbox_of(bob)) == (("declined", "declined"), [])
    refused = Api(ann).post("/challenges", {"to": bob.id})
    assert (refused.status_code, "block" in refused.text) == (403, False)
    assert Api(bob).post("/challenges", {"to": ann.id}).status_code == 403
    assert Api(ann).post(f"/challenges/{link.id}/next").status_code == 404


def test_a_block_is_no_way_out_of_a_challenge_that_is_going_badly(ann, bob):
    play_challenge(challenge := new_challenge(ann, bob), bob, RESIGN)
    block(bob, ann)
    assert state(challenge, ann) == ("running", None, None)
    play_challenge(challenge, ann)
    assert state(challenge, ann) == ("finished", "won", "Ann")


@pytest.mark.parametrize("blocker", ["account", "rival"])
def test_a_block_that_an_adoption_brings_ends_only_what_the_blocker_has_not_played(
    ann, bob, blocker
):
    own = account("Cy")
    begun, waiting = new_challenge(ann, bob), new_challenge(ann, bob)
    play_challenge(begun, bob if blocker == "account" else ann, RESIGN)
    block(own, ann) if blocker == "account" else block(ann, own)
    adopt(bob.id, own.id)
    assert (state(begun, own)[0], state(waiting, own)[0]) == ("running", "declined")


def test_an_account_adopts_a_guests_challenges_and_their_score(ann, bob):
    own = account("Cy")
    finished, *_ = played(bob, ann)
    waiting = new_challenge(ann, bob)
    adopt(bob.id, own.id)
    assert (state(finished, own), score(waiting, own)) == (("finished", "won", "Cy"), (1, 0, 0))
    assert inbox_of(own, "kind") == ["challenge_finished", "challenged"]
    assert Api(own).post(f"/challenges/{waiting.id}/next").status_code == 201


def test_nobody_keeps_a_challenge_against_their_own_guest(bob):
    own = account("Cy")
    challenge, *_ = played(own, bob)
    adopt(bob.id, own.id)
    assert state(challenge, own) == ("declined", "withdrawn", None)
    assert browser_of(own).get(challenge.get_absolute_url()).status_code == 200


def test_export_names_no_rival_and_deletion_ends_what_is_unfinished(ann, bob):
    finished, *_ = played(ann, bob)
    waiting = new_challenge(ann, bob)
    data = text_of(Api(bob).get("/me/data"))
    assert [one["id"] for one in json.loads(data)["challenges"]] == [waiting.id, finished.id]
    assert ('"Ann' in data, ann.id in data) == (False, False)
    erase(bob)
    assert (state(waiting, ann)[0], state(finished, ann)[2]) == ("declined", "Ann")
    assert "Bob" not in " ".join(inbox_of(ann)) + browser_of(ann).get("/challenges").text
