"""Following, blocking and finding players."""

import json
import re

import pytest
from django.test import Client

from games.friends import blocks, follows, searching
from games.friends.models import Block, Follow
from games.players.models import Player
from leaderboards.moderation.models import Action
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import clear_idle_guests, erase
from tests.support.accounts import browser_of
from tests.support.api import Api, refusal, text_of
from tests.support.stored import account, guest, rule


def act(player, action, other):
    return Api(player).post(f"/players/{other.id}/{action}")


def names(player, path):
    return [one["name"] for one in Api(player).get(path).json()]


def pairs(model):
    other = "followed" if model is Follow else "blocked"
    return sorted(model.objects.values_list("player__username", f"{other}__username"))


def test_following_needs_no_consent_and_can_be_repeated(ann, bob):
    answer = {"id": bob.id, "name": "Bob", "bot": False, "following": True, "blocked": False}
    assert [act(ann, "follow", bob).json() for _ in range(2)] == [answer, answer]
    assert (names(ann, "/me/following"), names(bob, "/me/following")) == (["Bob"], [])
    assert [act(ann, "unfollow", bob).json()["following"] for _ in range(2)] == [False, False]
    for action in ("follow", "block"):
        assert refusal(act(ann, action, ann)) == (403, "not_allowed")
        assert refusal(Api(ann).post(f"/players/nobody/{action}")) == (404, "not_found")


def test_a_block_ends_and_prevents_follows_until_its_maker_lifts_it(ann, bob):
    act(ann, "follow", bob), act(bob, "follow", ann)
    assert act(ann, "block", bob).json()["blocked"]
    assert not act(bob, "unblock", ann).json()["blocked"]
    assert (pairs(Follow), names(ann, "/me/blocked")) == ([], ["Bob"])
    assert (blocks.blocked_ids(ann.id), blocks.blocked_ids(bob.id)) == ({bob.id}, {ann.id})
    assert "unblock them first" in act(ann, "follow", bob).json()["message"]
    assert refusal(act(bob, "follow", ann)) == (403, "not_allowed")
    act(ann, "unblock", bob)
    assert act(bob, "follow", ann).json()["following"]


def test_a_blocked_player_is_not_told(ann, bob, mod):
    def seen():
        pages = [browser_of(bob).get(path).text for path in ("/players/Ann", "/players?q=ann")]
        export = json.loads(text_of(Api(bob).get("/me/data")))
        return [re.sub(r"\w{64}", "", page) for page in pages], export["blocks"]

    before = seen()
    blocks.block(ann, bob)
    assert seen() == before
    rule(Action.SUSPEND, suspended := guest(), mod)
    assert act(bob, "follow", ann).json() == act(bob, "follow", suspended).json()


@pytest.mark.parametrize(("module", "action"), [(follows, "follow"), (blocks, "block")])
def test_there_are_limits_on_the_number_and_the_rate(ann, bob, monkeypatch, module, action):
    monkeypatch.setattr(module, f"MAX_{action.upper()}S", 1)
    act(ann, action, bob)
    assert refusal(act(ann, action, guest())) == (409, "too_many")
    assert act(ann, action, bob).status_code == 200
    act(ann, f"un{action}", bob)
    for _ in range(299):
        getattr(module, f"_{action.upper()}S").count(ann.id)
    assert refusal(act(ann, action, bob)) == (429, "too_fast")


def test_the_pages_follow_block_and_undo_both(ann, bob):
    browser = Client()
    assert browser.post(f"/friends/{bob.id}/follow").url == "/players/Bob"
    assert f"/friends/{bob.id}/unfollow" in browser.get("/players").text
    back = browser.post(f"/friends/{bob.id}/block", headers={"Referer": "/players?q=b"})
    assert (back.url, pairs(Follow)) == ("/players?q=b", [])
    for path in ("/players", "/players/Bob"):
        assert re.findall(r"/friends/\w+/(\w+)", browser.get(path).text) == ["unblock"]
    assert f"?to={bob.id}" not in browser.get("/players/Bob").text
    browser.post(f"/friends/{bob.id}/unblock")
    assert pairs(Block) == []
    assert f"/challenges/new?to={bob.id}" in browser.get("/players/Bob").text
    assert "/friends/" not in browser_of(bob).get("/players/Bob").text


def test_a_search_puts_the_best_match_first_and_leaves_out_the_erased_and_suspended(ann, mod):
    guest("Anna"), guest("Joanne"), account("Susanne"), guest("100%_SÜRE")
    erase(guest("Annika"))
    rule(Action.SUSPEND, guest("Annette"), mod)
    assert names(None, "/players?q=%20ANN") == ["Ann", "Susanne", "Anna", "Joanne"]
    for typed in ("%25", "_", "süre"):
        assert names(None, f"/players?q={typed}") == ["100%_SÜRE"]
    assert names(None, "/players?q=deleted") == []
    assert re.findall(r"<b><bdi>(\w+)", Client().get("/players?q=joan").text) == ["Joanne"]


def test_a_search_finds_the_exact_name_among_too_many_matches(db, monkeypatch):
    monkeypatch.setattr(searching, "_MAX_CANDIDATES", 2)
    for name in ("A zed", "B zed", "C zed", "Zed"):
        guest(name)
    assert names(None, "/players?q=zed") == ["Zed", "A zed", "B zed"]


@pytest.mark.parametrize("query", ["q=", "q=%00", f"q={'a' * 33}", "q=a&name=a", ""])
def test_a_bad_search_is_refused(db, query):
    assert refusal(Api().get(f"/players?{query}")) == (400, "malformed")
    is_bad_on_the_page = query.startswith(("q=%", "q=aa"))
    assert Client().get(f"/players?{query}").status_code == (400 if is_bad_on_the_page else 200)


def test_the_export_has_ones_own_and_deletion_removes_both_directions(ann, bob):
    cy, di, ed = guest(), guest(), guest()
    follows.follow(ann, bob), follows.follow(cy, ann), blocks.block(ann, di), blocks.block(ed, ann)
    export = text_of(Api(ann).get("/me/data"))
    assert [one.id in export for one in (bob, di, cy, ed)] == [True, True, False, False]
    erase(ann)
    assert pairs(Follow) == pairs(Block) == []


def test_an_idle_guest_is_kept_for_following_but_not_for_being_followed(ann, bob, later):
    follows.follow(ann, account("Cy")), follows.follow(ann, bob)
    later(8 * 86_400)
    clear_idle_guests()
    assert pairs(Follow) == [("Ann", "Cy")]
    assert not Player.objects.filter(pk=bob.id).exists()


def test_adoption_merges_follows_and_every_block_holds(ann):
    cy = account("Cy")
    both, new, fan, foe, wary, old_foe = map(guest, ["Both", "New", "Fan", "Foe", "Wary", "Old"])
    for player, others in [
        (ann, [cy, both, new, old_foe]),
        (cy, [ann, both, foe, wary]),
        (fan, [ann]),
        (both, [ann, cy]),
        (old_foe, [ann]),
    ]:
        for other in others:
            follows.follow(player, other)
    blocks.block(ann, foe), blocks.block(wary, ann), blocks.block(cy, old_foe)
    assert adopt(ann.id, cy.id)
    assert pairs(Follow) == [("Both", "Cy"), ("Cy", "Both"), ("Cy", "New"), ("Fan", "Cy")]
    assert pairs(Block) == [("Cy", "Foe"), ("Cy", "Old"), ("Wary", "Cy")]
    assert act(new, "follow", ann).json()["id"] == cy.id
