import re

from django.test import Client

from games.clubs.membership import is_member
from games.clubs.models import Club
from games.clubs.webhooks import SEND_TEST
from games.jobs.queue import waiting
from games.players.models import Player
from leaderboards.moderation.models import Ruling
from tests.support.api import Api, refusal
from tests.support.clubs import club_of
from tests.support.routes import addresses
from tests.support.stored import guest


def browser_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def test_a_club_through_the_api(ann, bob):
    owner, other = Api(ann), Api(bob)
    made = owner.post("/clubs", {"name": " Night  Owls ", "private": True})
    club, path = made.json(), f"/clubs/{made.json()['id']}"
    assert made.status_code == 201
    assert (club["name"], club["private"], club["members"]) == ("Night Owls", True, 1)
    assert refusal(other.post(f"{path}/join")) == (404, "not_found")
    assert other.get("/clubs").json() == []
    joined = other.post(f"{path}/join", {"invite": club["invite"]}).json()
    assert (joined["members"], joined["role"], "invite" in joined) == (2, "member", False)
    assert other.get("/clubs").json() == [
        {"id": club["id"], "name": "Night Owls", "private": True, "members": 2}
    ]
    members = other.get(f"{path}/members").json()
    assert [(one["player"]["name"], one["role"]) for one in members] == [
        ("Ann", "owner"),
        ("Bob", "member"),
    ]
    assert refusal(other.post(path, {"private": False})) == (403, "not_organiser")
    assert owner.post(f"{path}/invite").json()["invite"] != club["invite"]
    assert owner.post(f"{path}/members/{bob.id}", {"action": "ban"}).json()["members"] == 1
    assert refusal(other.get(path)) == (404, "not_found")
    assert owner.post(path, {"private": False}).json()["name"] == "Night Owls"
    assert refusal(other.post(f"{path}/join")) == (403, "banned")


def test_every_route_answers_an_outsider_as_if_a_private_club_did_not_exist(ann, bob, mod):
    club = club_of(ann, private=True, name="Secret Society")
    patterns = [pattern for pattern in addresses() if "<club_id>" in pattern]
    assert len(patterns) > 8

    def answer(client, method, pattern, club_id):
        path = pattern.replace("<club_id>", club_id).replace("<player_id>", ann.id)
        body = {"action": "ban"} if "/members/" in path else {}
        options = {"content_type": "application/json"} if path.startswith("/api/") else {}
        found = client.post(path, body, **options) if method == "POST" else client.get(path)
        return found.status_code, found.content.replace(club_id.encode(), b"")

    for client in map(browser_of, (None, bob, mod)):
        for pattern in patterns:
            for method in ("GET", "POST"):
                hidden = answer(client, method, pattern, club.id)
                assert hidden == answer(client, method, pattern, "0" * 16), (method, pattern)
        for path in ("/clubs", "/api/v1/clubs", "/players/Ann"):
            assert "Secret Society" not in client.get(path).text


def test_an_invited_newcomer_sees_no_members_and_joins_under_a_name(ann):
    club, client = club_of(ann, private=True, name="<b>Owls</b>"), Client()
    link = re.search(r'id="club-link" value="(.+?)"', browser_of(ann).get(f"/clubs/{club.id}").text)
    page = client.get(link[1]).text
    assert "&lt;b&gt;Owls" in page
    assert "Ann" not in page
    taken = client.post(f"/clubs/{club.id}", {"invite": club.invite, "name": "ann"})
    assert (taken.status_code, Player.objects.count()) == (409, 1)
    assert f'value="{club.invite}"' in taken.text
    page = client.post(f"/clubs/{club.id}", {"invite": club.invite, "name": "Cy"}, follow=True).text
    assert is_member(club, Player.objects.get(username="Cy"))
    assert "Ann" in page
    assert club.invite not in page


def test_a_refused_club_keeps_what_was_typed_and_makes_no_guest(db, settings):
    typed = {"name": "Owls", "description": "We meet at night."}
    settings.FREECELL_GUEST_EVENTS = False
    refused = Client().post("/clubs", typed)
    assert (refused.status_code, Player.objects.count()) == (403, 0)
    assert "need an account" in refused.text
    assert "We meet at night." in refused.text
    settings.FREECELL_GUEST_EVENTS = True
    assert Client().post("/clubs", typed).url == f"/clubs/{Club.objects.get().id}"


def test_the_settings_page_saves_one_form_and_leaves_the_others(ann):
    club, client = club_of(ann, private=True), browser_of(ann)
    path, hook = f"/clubs/{club.id}/settings", "https://hooks.slack.com/services/T0/B0/x"
    refused = client.post(path, {"form": "webhook", "webhook": "https://example.com/a"})
    assert refused.status_code == 400
    assert "not to &#x27;example.com" in refused.text
    client.post(path, {"form": "webhook", "webhook": hook})
    client.post(path, {"form": "test", "webhook": ""})
    club.refresh_from_db()
    assert (club.private, club.webhook, waiting(SEND_TEST).count()) == (True, hook, 1)
    client.post(path, {"form": "details", "name": "Larks", "description": ""})
    club.refresh_from_db()
    assert (club.name, club.private, club.webhook) == ("Larks", False, hook)


def test_a_test_message_goes_to_the_address_that_is_in_the_field(ann):
    club, client = club_of(ann), browser_of(ann)
    path, hook = f"/clubs/{club.id}/settings", "https://hooks.slack.com/services/"
    client.post(path, {"form": "webhook", "webhook": hook + "old"})
    refused = client.post(path, {"form": "test", "webhook": "https://example.com/a"})
    assert (refused.status_code, waiting(SEND_TEST).count()) == (400, 0)
    client.post(path, {"form": "test", "webhook": hook + "new"})
    club.refresh_from_db()
    assert (club.webhook, waiting(SEND_TEST).count()) == (hook + "new", 1)


def test_a_moderator_renames_and_closes_a_club_and_takes_both_back(ann, bob, mod):
    club, admin = club_of(ann, name="Rude"), browser_of(mod)
    path = f"/clubs/{club.id}"

    def act(action, **more):
        form = {"action": action, "_selected_action": club.id, "reason": "Not polite", **more}
        assert admin.post("/admin/clubs/club/", form).status_code == 302

    act("rename", new_name="Polite")
    assert Api(bob).get(path).json()["name"] == "Polite"
    assert refusal(Api(ann).post(path, {"name": "Rude"})) == (403, "not_allowed")
    act("close")
    assert refusal(Api(bob).post(f"{path}/join", {"invite": club.invite})) == (404, "not_found")
    assert refusal(Api(ann).post(f"{path}/invite")) == (409, "closed")
    assert "Not polite" in browser_of(ann).get(path).text
    assert club.invite not in admin.get(f"/admin/clubs/club/{club.id}/change/").text
    act("reopen")
    act("restore_name")
    assert Api(bob).post(f"{path}/join").json()["name"] == "Rude"
    assert Ruling.objects.filter(target_id=club.id, moderator=mod).count() == 4


def test_the_members_page_takes_the_same_queries_for_any_size(ann, django_assert_max_num_queries):
    club, client = club_of(ann, *(guest() for _ in range(20))), browser_of(ann)
    with django_assert_max_num_queries(13):
        assert client.get(f"/clubs/{club.id}/members").text.count('value="ban"') == 20
