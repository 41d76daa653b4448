"""Pages and the API say why a game ended, why a racer has no place, and why one cannot enter."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from frontend.previews import pictures
from games.clubs import membership
from games.clubs.organising import MemberAction, act_on_member
from games.jobs.running import do_due_work
from games.play.lifecycle import expire_overdue_games
from games.players.models import Player
from games.races import rooms
from games.races.state import read_race
from games.tournaments import entering, organising
from games.tournaments.models import RankBy
from leaderboards.moderation.disqualifications import disqualify
from leaderboards.moderation.models import Action
from leaderboards.results import race_results
from leaderboards.tournaments.reading import Standings
from tests.support.api import Api
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.races import move_to, public, room_with, running
from tests.support.stored import account, bot, finish, guest, rule, solo
from tests.support.tournaments import RESIGN, new_arena, new_set, next_game, play_next

LABELS = {
    "cancelled": ("Event cancelled", "The event was cancelled"),
    "removed": ("Removed from the event", "was removed from the event"),
    "left_club": ("No longer in the club", "was no longer one"),
    "called_off": ("Called off", "because the server was down"),
}


@pytest.fixture
def page(client):
    def text_for(viewer, path):
        client.force_login(viewer)
        response = client.get(path)
        assert response.status_code == 200
        return response.text

    return text_for


@pytest.fixture
def preview(client, monkeypatch):
    """What the picture at a path shows."""
    drawn, draw = [], pictures.draw
    monkeypatch.setattr(pictures, "draw", lambda *of: drawn.append(of[0]) or draw(*of))

    def shown_at(name, row_id):
        assert client.get(reverse(name, args=[row_id])).status_code == 200
        return drawn.pop()

    return shown_at


@pytest.fixture
def stopped_game(ann, bob, time_machine, draws):
    """Bob's."""

    def stop(cause):
        if cause == "called_off":
            race_id, (_, game) = running(time_machine, draws, ann, bob, limit_s=60)
            move_to(time_machine, race_id, 70, server_was_up=False)
            move_to(time_machine, race_id, 100)
            expire_overdue_games()
        else:
            game = next_game(cup := new_set(ann, club=(club := club_of(ann, bob))), bob)
            if cause == "cancelled":
                organising.cancel(cup, ann)
            elif cause == "removed":
                disqualify(cup, ann, bob.id, None)
            else:
                membership.leave(club, bob)
        do_due_work()
        return game

    return stop


@pytest.mark.parametrize("cause", LABELS)
def test_a_stopped_game_says_why_wherever_it_is_shown(cause, stopped_game, bob, page, preview):
    game, (label, sentence) = stopped_game(cause), LABELS[cause]
    [listed] = Api(bob).get(f"/players/{bob.id}/games").json()["games"]
    status = "expired" if cause == "called_off" else "resigned"
    for described in (listed, Api(bob).get(f"/games/{game.id}").json()):
        assert (described["status"], described["stopped_because"]) == (status, cause)
    assert f"<td>{label}" in page(bob, "/players/Bob")
    assert sentence in page(bob, f"/games/{game.id}/result")
    assert sentence in page(bob, reverse("review", args=[game.id]))
    assert label in preview("game-preview", game.id).lines


def test_a_game_that_ended_before_the_cancellation_has_no_cause(ann, bob, later):
    cup = new_set(ann, time_limit_s=60)
    play_next(cup, bob, RESIGN)
    next_game(cup, bob)
    later(100)
    expire_overdue_games()
    organising.cancel(cup, ann)
    games = Api(bob).get(f"/players/{bob.id}/games").json()["games"]
    assert [(one["status"], one.get("stopped_because")) for one in games] == [
        ("expired", None),
        ("resigned", None),
    ]


@pytest.mark.parametrize(("cause", "played"), [("cancelled", 1), ("removed", 2), ("left_club", 2)])
def test_only_a_cancellation_spares_the_loss(cause, played, stopped_game, bob):
    solo(bob)
    stopped_game(cause)
    me = Api(bob).get("/me").json()
    assert (me["played"], me["won"], me["win_streak"]["current"]) == (played, 1, 1)


def test_a_former_member_is_offered_nothing_of_a_private_tournament(ann, bob, page):
    club = club_of(ann, bob, private=True)
    game = next_game(cup := new_arena(ann, club=club), bob)
    membership.leave(club, bob)
    do_due_work()
    panel = page(bob, f"/games/{game.id}/result")
    assert "was no longer one" in panel
    assert not any(part in panel for part in ("Next deal", cup.id, cup.name))


def test_racers_are_told_why_they_have_no_place(ann, bob, mod, time_machine, draws, page):
    club = club_of(ann, bob)
    race_id, (anns, bobs) = running(time_machine, draws, ann, bob, club=club)
    membership.leave(club, bob)
    finish(anns, WIN)
    rule(Action.STRIKE, anns, mod)
    racers = Api().get(f"/races/{race_id}").json()["racers"]
    assert [one["unplaced_because"] for one in racers] == ["not_counted", "left_club"]
    assert racers[1]["game"]["stopped_because"] == "left_club"
    panel = page(bob, f"/games/{bobs.id}/result")
    assert "No place in the race" in panel
    assert "Race again" not in panel


def test_the_last_finishers_panel_is_fetched_until_it_has_a_place_and_a_rating(
    db, time_machine, draws, page, monkeypatch
):
    # This keeps the race's result from being stored together with the last game's.
    monkeypatch.setattr(race_results, "outage_is_unrecorded", lambda: True)
    race_id, (first, last) = public(time_machine, draws, account("Cy"), account("Di"))
    finish(first, WIN)
    finish(last, RESIGN)

    def panel():
        text = page(last.player, f"/games/{last.id}/result")
        return [part in text for part in ("Place 2", "Rating: ", 'data-follows="boards"')]

    assert panel() == [False, False, True]
    race_results.finishes_of(move_to(time_machine, race_id, 200))
    assert panel() == [True, False, True]
    do_due_work()
    assert panel() == [True, True, False]


def test_everyone_who_shares_first_place_is_in_the_previews(db, time_machine, draws, preview):
    players = [guest(name) for name in ("Al", "Bo", "Cy", "Di")]
    race_id, games = running(time_machine, draws, *players)
    cup = new_set(players[0])
    for game in games:
        finish(game, WIN)
        play_next(cup, game.player)
    for name, row_id in [("race-preview", race_id), ("tournament-preview", cup.id)]:
        assert [row.place for row in preview(name, row_id).podium] == [1] * 4


def barred_in(text):
    return re.search('id="barred"[^>]*>([^<]*)', text)[1]


def suspended(player):
    Player.objects.filter(pk=player.pk).update(suspended=True)
    return player


def test_a_room_says_why_someone_cannot_join(ann, bob, page):
    club = club_of(ann, bob, cy := guest("Cy"), di := guest("Di"), robot := bot("Robot"))
    race_id = room_with(ann, bob, club=club)
    rooms.remove_racer(race_id, ann, bob.id)
    reasons = {bob: "removed you", robot: "bots", suspended(cy): "suspended", guest(): "members"}
    for player, reason in reasons.items():
        assert reason in barred_in(page(player, f"/races/{race_id}"))
    assert barred_in(page(di, f"/races/{race_id}")) == ""


def test_a_tournament_says_why_someone_cannot_join(ann, bob, page, monkeypatch, settings):
    cup = new_set(ann, club=(club := club_of(ann, bob)))
    act_on_member(club, ann, bob.id, MemberAction.BAN)
    path, newcomer = cup.get_absolute_url(), guest()

    def reason_for(player):
        text = page(player, path)
        assert "Join and play" not in text
        return barred_in(text)

    assert "banned" in reason_for(bob)
    assert "bots" in reason_for(bot())
    assert "suspended" in reason_for(suspended(guest()))
    assert "Join and play" in page(newcomer, path)
    entering.join(cup, ann)
    monkeypatch.setattr(entering, "MAX_ENTRANTS", 1)
    assert "full" in reason_for(newcomer)
    assert "Play deal 1" in page(ann, path)
    settings.FREECELL_GUEST_EVENTS = False
    assert "need an account" in reason_for(newcomer)


def test_next_deal_after_the_close_leads_to_the_standings(ann, client, later):
    play_next(arena := new_arena(ann), ann)
    later(3700)
    client.force_login(ann)
    assert client.post(reverse("play-tournament", args=[arena.id])).url == arena.get_absolute_url()


@pytest.mark.parametrize(("cause", "outcome"), [("cancelled", "removed"), ("removed", "lost")])
def test_the_standings_show_no_loss_for_a_cancelled_game(cause, outcome, stopped_game):
    standing = stopped_game(cause).tournament_game.entrant.standing
    assert [cell["outcome"] for cell in standing.cells] == [outcome]


def test_a_cancelled_tournament_is_not_provisional_until_the_next_heartbeat(ann, monkeypatch):
    cup, last_beat = new_set(ann), timezone.now()
    monkeypatch.setattr("leaderboards.tournaments.reading.confirmed_now", lambda: last_beat)
    organising.cancel(cup, ann)
    assert not Standings(cup).provisional


@pytest.mark.parametrize("private", [False, True])
def test_only_its_players_learn_that_a_moderator_closed_an_event(private, ann, bob, mod):
    club = club_of(ann, bob, onlooker := guest("Cy"), former := guest("Di"), private=private)
    cup, room = new_set(ann, club=club), read_race(room_with(ann, bob, club=club)).race
    entering.join(cup, bob)
    play_next(cup, former, RESIGN)
    membership.leave(club, former)
    for event in (cup, room):
        rule(Action.CLOSE, event, mod)

    def is_told(viewer, path):
        response = Api(viewer).get(path)
        assert response.status_code == 404
        return "A moderator has closed" in response.text

    for path in (f"/tournaments/{cup.id}", f"/races/{room.id}"):
        assert is_told(bob, path)
        assert not is_told(onlooker, path)
    if private:
        assert not is_told(former, f"/tournaments/{cup.id}")


def test_a_suspended_racer_is_away_at_once(ann, bob, mod):
    race_id = room_with(ann, bob)
    rule(Action.SUSPEND, bob, mod)
    racers = Api(ann).get(f"/races/{race_id}").json()["racers"]
    assert [one["away"] for one in racers] == [False, True]


def test_a_set_says_what_it_is_ranked_by(ann, page):
    cup = new_set(ann, by=RankBy.MOVES)
    assert f"<dd>{RankBy.MOVES.label}</dd>" in page(ann, cup.get_absolute_url())
