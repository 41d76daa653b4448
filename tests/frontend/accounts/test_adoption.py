"""Signing in makes one player of the browser's guest and the account."""

import json
from random import Random

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client

from games.clubs import membership, organising
from games.clubs.organising import MemberAction
from games.competitions.admission import Admission
from games.competitions.models import Admits
from games.daily.attempts import give_up_attempt, start_attempt
from games.daily.days import today
from games.jobs.running import do_due_work
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.players.models import Adoption, Player
from games.puzzles.tries import start_try
from games.races.state import read_race
from games.rules import Setup
from games.solo.starting import start_solo
from games.store.reading import open_games_of
from leaderboards.moderation.apps import OF_RULINGS
from leaderboards.moderation.disqualifications import disqualify
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag, Ruling
from leaderboards.moderation.reports import appeal, report_game
from leaderboards.privacy.erasing import clear_idle_guests
from leaderboards.results.models import Result
from tests.support.accounts import browser_of, sign_in, who
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.jobs import check_pending_wins
from tests.support.puzzles import stored_puzzles, wrong_move
from tests.support.races import move_to, room_with, running
from tests.support.stored import (
    account,
    bearer,
    daily,
    finish,
    known_daily,
    play,
    practice,
    reverse,
    rule,
    solo,
)
from tests.support.tournaments import RESIGN, new_arena, new_set, play_next, ranks

DAY_S = 86_400


@pytest.fixture
def cy(db):
    return account("Cy")


def adopt(a_guest, an_account):
    """Returns the browser, after checking that a replay of everything finds nothing to correct."""
    client = browser_of(a_guest)
    assert sign_in(client, an_account.username).status_code == 302
    do_due_work()
    an_account.refresh_from_db()
    call_command("audit")
    return client


def leaders(path):
    return [(one["player"]["name"], one["game"]) for one in Api().get(path).json()["entries"]]


def todays_leaders():
    return leaders(f"/daily/{known_daily().date}/leaderboard")


def streak(player, scope):
    entries = player.entries.filter(scope=scope)
    return {key.split(":")[-1]: value for key, value in entries.values_list("leaderboard", "value")}


def test_a_streak_on_a_phone_and_an_account_on_a_laptop_become_one(ann, cy, later):
    for player in (cy, ann, ann):
        later(DAY_S)
        last = daily(player)
    token = bearer(ann)
    phone = adopt(ann, cy)
    assert "as the guest Ann is in your account" in phone.get("/").text
    assert (who(phone), cy.games.count(), todays_leaders()) == (cy, 3, [("Cy", last.id)])
    assert sorted(streak(cy, "daily_streak").values()) == [3, 3]
    assert [name for name, _ in leaders(f"/leaderboards/season/{today():%Y-%m}")] == ["Cy"]
    assert Client(headers=token).get("/api/v1/daily").status_code == 401
    assert Api().get(f"/players/{ann.id}").json()["name"] == "Cy"
    assert phone.post("/account", {"form": "name", "name": "Ann"}).status_code == 302


def test_someone_elses_guest_keeps_its_games(ann, cy):
    game = solo(ann)
    sign_in(client := browser_of(ann), "Cy", someone_else="on")
    assert (who(client), list(ann.games.all()), cy.games.count()) == (cy, [game], 0)


@pytest.mark.parametrize("guest_first", [True, False])
def test_only_the_accounts_daily_counts_and_an_earlier_one_is_an_earlier_look(
    ann, cy, later, guest_first
):
    games = {}
    for player in (ann, cy) if guest_first else (cy, ann):
        games[player] = daily(player, ms_each=500 if player == ann else 1000)
        later(3 * 3600 if len(games) == 1 else 0)
    client = adopt(ann, cy)
    assert todays_leaders() == [("Cy", games[cy].id)]
    flags = [(flag.kind, flag.other_game_id) for flag in games[cy].cheat_flags.all()]
    assert flags == [("earlier_look", games[ann].id)] * guest_first
    assert f"/games/{games[ann].id}" in client.get("/account").text
    assert "Only the account’s counts" in client.get(f"/games/{games[ann].id}/result").text
    assert len(json.loads(client.get("/api/v1/me/data").getvalue())["games"]) == 2
    assert "Rulings about you" not in client.get("/inbox").text


def test_a_look_is_flagged_too_if_the_account_wins_only_after_the_adoption(ann, cy, later):
    known_daily()
    look = start_attempt(ann, autoplay=True)[0]
    later(3 * 3600)
    own = start_attempt(cy, autoplay=True)[0]
    adopt(ann, cy)
    finish(own, WIN)
    check_pending_wins()
    assert own.cheat_flags.get(kind="earlier_look").other_game_id == look.id
    assert Result.objects.get(game=look).status == "resigned"


def test_an_attempt_that_was_given_up_is_not_replaced_by_the_guests(ann, cy):
    give_up_attempt(cy, known_daily())
    daily(ann)
    adopt(ann, cy)
    assert todays_leaders() == []


def test_a_running_daily_goes_on_under_the_account(ann, cy):
    known_daily()
    game = play(start_attempt(ann, autoplay=True)[0], WIN[:3])
    adopt(ann, cy)
    game.refresh_from_db()
    finish(game, WIN[3:])
    assert todays_leaders() == [("Cy", game.id)]


def test_a_solo_streak_is_the_longer_one_and_is_never_pieced_together(ann, bob, cy, later):
    for player, actions in [
        (cy, WIN),
        (ann, WIN),
        (ann, WIN),
        (cy, WIN),
        (ann, WIN),
        (bob, RESIGN),
    ]:
        solo(player, actions)
        later(600)
    adopt(ann, cy), adopt(bob, cy)
    assert sorted(streak(cy, "solo_streak").values()) == [3, 3]
    solo(cy)
    assert sorted(streak(cy, "solo_streak").values()) == [4, 4]
    call_command("audit")


def test_both_open_solo_games_stay_open_and_under_the_seal(ann, cy, later, draws):
    older = start_game(cy, SOLO, Setup.from_deal(7), autoplay=True)
    later(60)
    newer = start_game(ann, SOLO, Setup.from_deal(8), autoplay=True)
    adopt(ann, cy)
    assert [one.id for one in open_games_of(cy.id)] == [newer.id, older.id]
    assert Api(cy).post("/games", {"deal": 7}).json()["code"] == "sealed"
    draws(DEAL)
    assert start_solo(cy, autoplay=True, resigns=newer.id) == older


def test_in_a_set_the_guests_later_deals_count_and_its_second_attempts_do_not(ann, bob, cy):
    cup = new_set(bob)
    play_next(cup, cy, RESIGN)
    second, third = play_next(cup, ann), play_next(cup, ann)
    adopt(ann, cy)
    assert ranks(cup) == [(1, "Cy")]
    own = cup.entrants.get(player=cy)
    assert (own.standing.wins, own.games.get(number=2).game) == (1, third)
    assert not cy.games.filter(pk=second.pk).exists()


@pytest.mark.parametrize(("at_once", "wins"), [(True, 1), (False, 3)])
def test_two_people_cannot_add_up_their_wins_in_an_arena(ann, bob, cy, later, at_once, wins):
    arena = new_arena(bob)
    for player in (ann, ann, ann, cy) if at_once else (cy, ann, ann, ann):
        play_next(arena, player)
        later(200)
    adopt(ann, cy)
    assert arena.entrants.get(player=cy).standing.wins == wins


def test_a_finished_events_place_moves_and_its_club_is_told_of_no_correction(ann, bob, cy, later):
    club = club_of(bob, ann)
    play_next(cup := new_set(bob, club=club), ann)
    later(4000)
    do_due_work()
    told = club.activities.count()
    adopt(ann, cy)
    assert (cup.placings.get().player, club.activities.count()) == (cy, told)
    assert Api().get(f"/tournaments/{cup.id}/archive").status_code == 200


def test_of_two_seats_in_one_race_only_the_accounts_is_placed(ann, bob, cy, time_machine, draws):
    race_id, games = running(time_machine, draws, ann, bob, cy)
    for ms_each, game in enumerate(games, 100):
        finish(game, WIN, ms_each)
    move_to(time_machine, race_id, 700)
    do_due_work()
    adopt(ann, cy)
    placings = read_race(race_id).race.placings.order_by("rank")
    assert [(one.rank, one.player) for one in placings] == [(1, bob), (2, cy)]


def test_a_room_whose_host_does_not_play_moves_and_a_seat_makes_its_host_play(ann, bob, cy):
    rooms = [room_with(ann, *racers, host_plays=False) for racers in ([bob], [bob, cy])]
    adopt(ann, cy)
    races = [read_race(room).race for room in rooms]
    assert [(race.organiser, race.host_plays) for race in races] == [(cy, False), (cy, True)]


def test_seats_clubs_and_what_the_guest_organises_move(ann, bob, cy):
    own, shared = club_of(ann, cy, private=True), club_of(bob, ann, cy)
    room, cup = room_with(ann, bob), new_set(ann, repeat="daily")
    named = new_set(bob, admission=Admission(Admits.NAMED, [ann.id]))
    adopt(ann, cy)
    assert [membership.role_in(club, cy) for club in (own, shared)] == ["owner", "member"]
    assert (own.memberships.count(), shared.memberships.count()) == (1, 2)
    for row in (cup, cup.series, named):
        row.refresh_from_db()
    assert (cup.organiser, cup.series.organiser, named.named) == (cy, cy, [cy.id])
    assert (read_race(room).race.organiser, read_race(room).racer_for(cy) is None) == (cy, False)


def test_of_two_first_tries_at_a_puzzle_the_earlier_is_rated(ann, cy, later):
    both, only_guests = stored_puzzles(1400, 1600)
    for player, puzzle, solves in [(ann, both, False), (cy, both, True), (ann, only_guests, True)]:
        moves = puzzle.task.line.moves if solves else [wrong_move(puzzle.task)]
        finish(start_try(player, puzzle).game, moves)
        later(600)
    adopt(ann, cy)
    rated = cy.puzzle_results.order_by("decided_at").values_list("solved", "tries")
    assert (list(rated), cy.puzzle_tries.count()) == ([(False, 1), (True, 2)], 3)


def test_a_strike_a_hold_and_their_appeal_go_with_the_games(ann, cy, mod):
    struck, held = solo(ann), daily(ann)
    strike = rule(Action.STRIKE, struck, mod, "A solver played it")
    appeal(strike.id, ann, "Please")
    hold(held, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    notices = adopt(ann, cy).get("/inbox").text
    assert ("A solver played it" in notices, "appeal is waiting" in notices) == (True, True)
    assert (cy.entries.exists(), cy.cases.filter(urgency__gt=0).count()) == (False, 2)
    strike.refresh_from_db(), held.refresh_from_db()
    reverse(strike, mod), rule(Action.CLEAR, held, mod)
    assert todays_leaders() == [("Cy", held.id)]
    assert not cy.cases.filter(urgency__gt=0).exists()


@pytest.mark.parametrize("action", [Action.SUSPEND, Action.UNRANK])
@pytest.mark.parametrize("on_second_attempt", [False, True])
def test_a_penalty_on_the_guest_is_the_accounts_until_it_is_reversed(
    ann, cy, mod, action, on_second_attempt
):
    own, second = daily(cy), daily(ann)
    penalty = rule(action, second if on_second_attempt else ann, mod)
    appeal(penalty.id, ann, "Please")
    assert "passes to your account" in browser_of(ann).get("/sign-in").text
    adopt(ann, cy)
    assert (cy.suspended, todays_leaders() == []) == (action == "suspend", action == "unrank")
    assert cy.cases.filter(urgency__gt=0).count() == 1
    reverse(Ruling.objects.get(pk=penalty.pk), mod)
    cy.refresh_from_db()
    assert (cy.suspended, todays_leaders()) == (False, [("Cy", own.id)])
    assert not ann.rulings.get().can_be_reversed


def test_a_suspended_guest_cannot_lock_out_a_moderator(ann, mod, admin_user):
    rule(Action.SUSPEND, ann, admin_user)
    assert "cannot take over a suspended guest" in sign_in(client := browser_of(ann), "Mod").text
    assert who(client) == ann


@pytest.mark.parametrize("guest_is_out", [True, False])
def test_a_ban_and_a_disqualification_of_either_hold_for_both(ann, bob, cy, guest_is_out):
    out, club, cup = ann if guest_is_out else cy, club_of(bob, ann, cy), new_set(bob)
    play_next(cup, ann), play_next(cup, cy)
    organising.act_on_member(club, bob, out.id, MemberAction.BAN)
    disqualify(cup, bob, out.id, "A solver")
    adopt(ann, cy)
    assert (club.memberships.get().player, club.bans.get().player, ranks(cup)) == (bob, cy, [])


def test_a_result_that_was_being_recorded_for_the_guest_is_moved_a_minute_later(ann, cy, later):
    game = daily(ann)
    adopt(ann, cy)
    Result.objects.update(player=ann)
    later(61)
    do_due_work()
    assert (cy.results.get().game, todays_leaders()) == (game, [("Cy", game.id)])


def test_the_database_lets_a_ruling_pass_to_the_account_and_nothing_else(ann, bob, cy, mod):
    rule(Action.SUSPEND, ann, mod), rule(Action.SUSPEND, bob, mod)
    Adoption.objects.create(guest=ann, account=cy)
    for player, change in [
        (bob, {"player": cy}),
        (ann, {"player": bob}),
        (ann, {"player": cy, "reason": "Another"}),
        (ann, {"player": cy, "moderator": None}),
    ]:
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            player.rulings.update(**change)
    assert ann.rulings.update(player=cy) == 1 == cy.rulings.count()


def test_every_column_of_a_ruling_but_its_player_is_guarded():
    condition = OF_RULINGS["moderation_ruling"][0].condition
    columns = [field.column for field in Ruling._meta.concrete_fields]
    assert [one for one in columns if f"OLD.{one} = NEW.{one}" not in condition] == ["player_id"]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_history_the_guest_has_only_its_second_attempts(ann, bob, cy, mod, later, seed):
    random, club = Random(seed), club_of(bob)
    cup, puzzles = new_set(bob, [DEAL] * 12), stored_puzzles(1, 2)
    reported = solo(bob)
    deeds = [
        lambda player: solo(player, random.choice([WIN, RESIGN])),
        lambda player: finish(practice(player, 2), RESIGN),
        lambda player: player.attempts.exists() or daily(player),
        lambda player: play_next(cup, player, random.choice([WIN, RESIGN])),
        lambda player: finish(start_try(player, random.choice(puzzles)).game, RESIGN),
        lambda player: membership.join(club, player),
        lambda player: player.reports.exists() or report_game(reported, player, "Odd"),
        lambda player: rule(Action.RENAME, player, mod),
        lambda player: rule(Action.STRIKE, solo(player), mod),
    ]
    for _ in range(14):
        random.choice(deeds)(random.choice([ann, cy]))
        later(1)
    games = ann.games.count() + cy.games.count()
    cy.refresh_from_db()
    adopt(ann, cy)
    later(8 * DAY_S)
    clear_idle_guests()
    assert ann.games.count() + cy.games.count() == games
    left = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.local_fields
        if field.related_model is Player and model.objects.filter(**{field.name: ann}).exists()
    }
    of_second_attempts = (
        {"Game", "Result", "Attempt", "Entrant", "Ruling"} if ann.games.exists() else ()
    )
    harmless = {"Adoption", "PlayerBrowser", "PlayerNetwork", "BarredName", "Report"}
    assert {one.partition(".")[0] for one in left} <= {*of_second_attempts, *harmless}
