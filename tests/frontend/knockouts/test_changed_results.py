"""Rulings, players who leave, and what the organiser decides."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from games.clubs.membership import join, leave
from games.jobs.running import do_due_work
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import erase
from leaderboards.privacy.exporting import personal_data
from leaderboards.results.changes import queue_game_for_ranking
from tests.support.api import Api, refusal
from tests.support.challenges import inbox_of
from tests.support.knockouts import beat, names, new_knockout, play_in, read, set_of, signed_in
from tests.support.leaderboards import audit
from tests.support.stored import account, reverse, rule
from tests.support.tournaments import next_game


@pytest.fixture
def cup(club, four):
    return new_knockout(club, four)


@pytest.fixture
def anns_win(cup, four):
    """The final between Ann and Bob has opened."""
    ann, bob, cat, dan = four
    beat(cup, 2, bob, cat)
    return beat(cup, 1, ann, dan)


def award(by, cup, number, player, reason="As the rules say"):
    body = {"player": player.id, "reason": reason}
    return Api(by).post(f"/knockouts/{cup.id}/matches/{number}/award", body)


def disqualify(by, path, player, removed=True):
    body = {"player": player.id, "removed": removed, "reason": "Help"}
    assert Api(by).post(f"{path}/remove", body).status_code == 200


def test_a_ruling_changes_the_bracket_until_the_next_match_begins(cup, anns_win, ann, mod):
    first_set = set_of(cup, 3)
    strike = rule(Action.STRIKE, anns_win, mod)
    assert (names(read(cup, 3)), read(cup, 1)["wins"]) == (["Dan", "Bob"], [0, 1])
    assert refusal(Api(ann).post(f"/tournaments/{first_set.id}/next")) == (409, "not_open")
    assert inbox_of(ann)[-1] == "Cup · Semi-final: Dan won against you."
    reverse(strike, mod)
    assert names(read(cup, 3)) == ["Ann", "Bob"]
    assert next_game(set_of(cup, 3), ann).competition_id != first_set.id


@pytest.mark.parametrize(("chosen", "champion"), [(0, "Ann"), (3, None)])
def test_later_the_organiser_decides(cup, anns_win, four, olga, mod, chosen, champion):
    beat(cup, 3, four[0], four[1])
    rule(Action.STRIKE, anns_win, mod)
    assert (read(cup, 1)["disputed"], read(cup)["champion"]["name"]) == (True, "Ann")
    assert "Decide who goes on" in inbox_of(olga)[-1]
    assert refusal(award(olga, cup, 1, four[chosen], " ")) == (400, "malformed")
    assert refusal(award(olga, cup, 2, four[2])) == (409, "not_open")
    decided = award(olga, cup, 1, four[chosen]).json()
    assert (decided["disputed"], decided["reason"]) == (False, "As the rules say")
    assert (read(cup)["champion"] or {}).get("name") == champion
    assert cup.placings.exists() == bool(champion)
    if champion is None:
        beat(cup, 3, four[3], four[1])
        assert inbox_of(four[3])[-1] == "Cup has a corrected result. Your place is 1 of 4."
    assert audit() == []


def test_reversing_the_ruling_ends_a_dispute(cup, anns_win, bob, mod):
    next_game(set_of(cup, 3), bob)
    strike = rule(Action.STRIKE, anns_win, mod)
    assert (read(cup, 1)["disputed"], names(read(cup, 3))) == (True, ["Ann", "Bob"])
    reverse(strike, mod)
    assert not read(cup, 1)["disputed"]


def test_a_match_that_a_ruling_makes_level_plays_its_last_deal(club, ann, bob, mod):
    cup = new_knockout(club, [ann, bob], best_of=3)
    first, _ = beat(cup, 1, ann, bob), beat(cup, 1, ann, bob)
    rule(Action.STRIKE, first, mod)
    assert (read(cup)["phase"], set_of(cup, 1).deal_count) == ("running", 1)
    beat(cup, 1, bob, ann)
    assert (read(cup)["champion"]["name"], read(cup, 1)["wins"]) == ("Bob", [1, 2])


def test_a_held_win_counts_provisionally(cup, anns_win, ann, bob, mod):
    hold(anns_win, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    queue_game_for_ranking(anns_win)
    beat(cup, 3, ann, bob)
    assert (read(cup)["champion"]["name"], read(cup)["provisional"]) == ("Ann", True)
    assert not cup.placings.filter(final=True).exists()
    rule(Action.CLEAR, anns_win, mod)
    assert (read(cup)["provisional"], cup.placings.filter(final=True).count()) == (False, 4)


def test_a_disqualification_from_a_set_loses_that_match(cup, anns_win, olga, ann):
    disqualify(olga, f"/tournaments/{anns_win.competition_id}", ann)
    assert (read(cup, 1)["decided_by"], names(read(cup, 3))) == ("forfeit", ["Dan", "Bob"])


def test_a_disqualification_in_mid_match_can_be_taken_back(cup, anns_win, olga, ann, bob):
    game = next_game(set_of(cup, 3), bob)
    disqualify(olga, f"/knockouts/{cup.id}", ann)
    assert (read(cup)["champion"]["name"], read(cup, 1)["disputed"]) == ("Bob", True)
    assert not cup.placings.filter(player=ann).exists()
    assert Api().get(f"/games/{game.id}").json()["stopped_because"] == "decided"
    disqualify(olga, f"/knockouts/{cup.id}", ann, removed=False)
    beat(cup, 3, ann, bob)
    assert (read(cup)["champion"]["name"], read(cup, 1)["disputed"]) == ("Ann", False)


@pytest.mark.parametrize("how", ["withdraws", "leaves", "is banned", "is erased"])
def test_whoever_drops_out_keeps_their_wins_and_forfeits_the_rest(cup, club, olga, four, how):
    ann, bob, cat, dan = four
    beat(cup, 1, ann, dan)
    {
        "withdraws": lambda: Api(ann).post(f"/knockouts/{cup.id}/leave"),
        "leaves": lambda: leave(club, ann),
        "is banned": lambda: Api(olga).post(
            f"/clubs/{club.id}/members/{ann.id}", {"action": "ban"}
        ),
        "is erased": lambda: erase(ann),
    }[how]()
    beat(cup, 2, cat, bob)
    assert (read(cup, 1)["winner"]["id"], read(cup, 3)["decided_by"]) == (ann.id, "forfeit")
    assert (read(cup)["champion"]["name"], read(cup, 3)["tournament"]) == ("Cat", None)


def test_a_champion_who_leaves_stays_the_champion_and_two_who_leave_give_none(club, four):
    won, abandoned = new_knockout(club, four[:2]), new_knockout(club, four[2:])
    beat(won, 1, four[1], four[0])
    for player in four:
        leave(club, player)
    assert read(won)["champion"]["name"] == "Bob"
    assert (read(abandoned)["phase"], read(abandoned)["champion"]) == ("finished", None)


def test_an_organiser_can_award_an_open_match_but_not_to_themselves(club, olga, ann):
    cup = new_knockout(club, [olga, ann])
    assert refusal(award(olga, cup, 1, olga)) == (403, "own_case")
    fields = {"action": "award", "player": olga.id, "reason": "<b>Ill</b>"}
    url = f"/knockouts/{cup.id}/matches/1/manage"
    assert "&lt;b&gt;Ill" in signed_in(olga).post(url, fields).text
    assert (
        "&lt;b&gt;Ill" in signed_in(olga).post(url, fields | {"player": ann.id}, follow=True).text
    )
    assert read(cup)["champion"]["name"] == "Ann"


def test_an_account_takes_over_its_guests_match(cup, four):
    play_in(cup, 1, four[3], ms_each=500)
    adopt(four[3].id, (dana := account("Dana")).id)
    play_in(cup, 1, four[0])
    assert names(read(cup, 3)) == ["Dana", None]
    exported = json.loads("".join(personal_data(dana)))
    assert exported["knockouts"] == [{"knockout": cup.id, "number": 4, "out_from": None}]


def test_a_guest_and_its_account_get_only_one_chance(club, four):
    ann, bob, _, dan = four
    join(club, eve := account("Eve"))
    cup = new_knockout(club, [ann, bob, eve, dan])
    beat(cup, 1, dan, ann)
    adopt(dan.id, eve.id)
    assert read(cup, 1)["winner"]["id"] == dan.id
    beat(cup, 2, eve, bob)
    assert (read(cup)["champion"]["name"], read(cup, 3)["decided_by"]) == ("Eve", "forfeit")


def test_no_match_opens_while_a_moderator_has_closed_it(cup, four, mod, later):
    beat(cup, 1, four[0], four[3])
    closing = rule(Action.CLOSE, cup.competition_ptr, mod)
    assert Api(four[1]).get(f"/knockouts/{cup.id}").status_code == 404
    leave(cup.club, four[2])
    assert (names(read(cup, 3)), read(cup, 3)["tournament"]) == (["Ann", "Bob"], None)
    reverse(closing, mod)
    later(61)
    assert read(cup, 3)["tournament"]


def test_a_moderators_new_name_reaches_its_matches(cup, mod):
    rule(Action.RENAME, cup.competition_ptr, mod)
    its_set = Api().get(f"/tournaments/{set_of(cup, 1).id}").json()
    assert (its_set["name"], read(cup)["name"] != "Cup") == (
        f"{read(cup)['name']} · Semi-final",
        True,
    )


def test_a_rebuild_gives_the_same_bracket(cup, anns_win, four):
    beat(cup, 3, four[1], four[0])
    before = read(cup), set(cup.placings.values_list("player", "rank"))
    cup.matches.update(winner=None, upper_wins=7, decided="")
    cup.placings.all().delete()
    call_command("rebuild", stdout=StringIO())
    do_due_work()
    assert (read(cup), set(cup.placings.values_list("player", "rank"))) == before


def test_a_disqualification_is_explained_and_the_bracket_says_who_is_out(cup, anns_win, four, olga):
    ann, bob, _, dan = four
    assert "lose all their matches" in signed_in(olga).get(f"/knockouts/{cup.id}/evidence").text
    its_set = f"/tournaments/{anns_win.competition_id}"
    assert "lose this match" in signed_in(olga).get(f"{its_set}/evidence").text
    next_game(set_of(cup, 3), bob)
    disqualify(olga, f"/knockouts/{cup.id}", ann)
    assert read(cup)["champion"]["name"] == "Bob"
    assert signed_in(bob).get(f"/knockouts/{cup.id}").text.count(">Disqualified<") == 2
    award(olga, cup, 1, dan)
    restarted = "Cup · Final: an earlier match’s result has changed, so yours starts again."
    assert [restarted in inbox_of(one) for one in (bob, ann, dan)] == [True, False, False]
    Api(dan).post(f"/knockouts/{cup.id}/leave")
    page = signed_in(bob).get(f"/knockouts/{cup.id}").text
    assert (page.count(">Disqualified<"), page.count(">Withdrew<")) == (1, 1)
