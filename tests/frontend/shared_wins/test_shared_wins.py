"""“Beat my time”."""

import re

import pytest
from django.test import Client

from games.log import Hint
from games.rules import Setup, find_variant
from games.shared_wins.chasing import start_chase
from games.solo.starting import start_practice
from games.store.models import Game
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import erase
from tests.support.api import Api
from tests.support.cases import DEAL, WIN, states
from tests.support.clubs import club_of
from tests.support.stored import account, daily, finish, guest, practice, reverse, rule, solo
from tests.support.tournaments import RESIGN, new_set, play_next


def ghosts(game, viewer=None):
    return [
        (one["role"], one["game"]) for one in Api(viewer).get(f"/games/{game.id}/ghosts").json()
    ]


def panel(game, viewer=None):
    (client := Client()).force_login(viewer or game.player)
    return client.get(f"/games/{game.id}/result").text


def test_a_visitor_plays_the_deal_as_a_guest_with_the_shared_win_as_its_ghost(client, ann, bob):
    win = solo(ann)
    finish(practice(bob), WIN, 500)
    assert f'value="http://testserver/beat/{win.id}"' in panel(win)
    page = client.get(f"/beat/{win.id}").text
    assert 'og:title" content="Beat Ann’s time"' in page
    assert 'id="opening"' not in page
    assert (
        client.get(re.search('og:image" content="([^"]+)', page)[1])["Content-Type"] == "image/png"
    )
    assert Game.objects.count() == 2

    game = Game.objects.get(id=client.post(f"/beat/{win.id}").url.rpartition("/")[2])
    assert (game.kind, game.deal, game.player.is_account) == ("practice", DEAL, False)
    assert ghosts(game) == [("shared", win.id)]
    result = panel(finish(game, WIN, 800))
    assert f'href="/compare/{game.id}/{win.id}"' in result
    assert f'href="/beat/{win.id}" rel="nofollow">Try again' in result


def test_a_game_that_was_not_won_cannot_be_shared(client, ann):
    other_variant = Setup.from_deal(DEAL, find_variant("bakers"))
    lost = finish(start_practice(ann, other_variant, autoplay=True), RESIGN)
    assert "/beat/" not in panel(lost)
    for game in (lost, practice(ann)):
        assert client.post(f"/beat/{game.id}").status_code == 404
        assert "has not been won" in client.get(f"/beat/{game.id}").text


def test_a_sealed_deals_link_says_when_it_opens_and_names_no_deal(client, ann, later):
    cup = new_set(ann, deals=[DEAL])
    win = play_next(cup, ann)
    page = client.get(f"/beat/{win.id}")
    assert (page.status_code, "This link opens in" in page.text) == (200, True)
    assert "og:image" in page.text
    assert not re.search(rf"start-button|(#|deals/){DEAL}\b", page.text)
    assert client.post(f"/beat/{win.id}").status_code == 403
    assert ghosts(start_chase(ann, win, autoplay=True)) == []
    later(26 * 3600)
    assert client.post(f"/beat/{win.id}").status_code == 302


def test_todays_daily_is_offered_in_place_of_its_practice(client, ann):
    assert "Play today’s deal</a>" in client.get(f"/beat/{daily(ann).id}").text


def test_a_blind_events_win_is_neither_offered_nor_shown(client, ann):
    win = play_next(new_set(ann, blind=True), ann)
    assert "/beat/" not in panel(win)
    page = client.get(f"/beat/{win.id}")
    assert (page.status_code, "Ann" in page.text) == (403, False)


def test_a_private_clubs_win_is_a_ghost_only_to_its_members(client, ann, bob, later):
    win = play_next(new_set(ann, club=club_of(ann, bob, private=True)), ann)
    later(26 * 3600)
    assert "/beat/" not in panel(win)
    assert client.get(f"/beat/{win.id}").status_code == 404
    game = finish(start_chase(bob, win, autoplay=True), WIN)
    assert (ghosts(game, bob), ghosts(game)) == ([("shared", win.id)], [])
    assert win.id not in panel(game, guest()) + Api().get(f"/games/{game.id}/time").text


@pytest.mark.parametrize("why", ["held for review", "removed from the leaderboards"])
def test_a_win_that_does_not_count_is_no_ghost_until_it_does_again(client, ann, bob, mod, why):
    game = start_chase(bob, win := solo(ann), autoplay=True)
    picture = client.get(f"/previews/beat/{win.id}.png").content
    if is_held := "held" in why:
        hold(win, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    else:
        strike = rule(Action.STRIKE, win, mod)
    page = client.get(f"/beat/{win.id}").text
    assert (why in page, "won this deal in" in page, ghosts(game)) == (True, False, [])
    assert "/beat/" not in panel(win)
    assert client.get(f"/previews/beat/{win.id}.png").content != picture
    rule(Action.CLEAR, win, mod) if is_held else reverse(strike, mod)
    assert ghosts(game) == [("shared", win.id)]


def test_the_ghost_outlasts_an_adoption_and_is_forgotten_with_the_player(ann, bob):
    game = start_chase(bob, win := solo(ann), autoplay=True)
    adopt(bob.id, (owner := account()).id)
    assert ghosts(game) == [("shared", win.id)]
    erase(owner)
    assert ghosts(game) == [("leader", win.id)]


def test_a_hinted_win_from_a_position_can_be_shared_too(client, ann, bob):
    setup = Setup.from_position(states(WIN[:-3])[-1].board)
    win = finish(start_practice(ann, setup, autoplay=True), [Hint(), *WIN[-3:]])
    assert "They had hints." in client.get(f"/beat/{win.id}").text
    game = finish(start_chase(bob, win, autoplay=True), WIN[-3:])
    assert (game.setup, ghosts(game)) == (setup, [("shared", win.id)])
    assert client.get(f"/compare/{game.id}/{win.id}").status_code == 200
    assert f"/compare/{game.id}/{win.id}" in panel(game)
