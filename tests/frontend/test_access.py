"""Every route and admin action, as a visitor, a guest, another player, a moderator and an admin.

A route or an action that is not listed fails the test. A feature lists its routes in the
`routes.py` of its own folder of tests.
"""

import json
import re
from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.test import Client, RequestFactory

from games import log
from games.daily.days import today
from games.jobs.models import Job
from games.players.models import Player
from games.races import rooms
from games.site.models import Page
from games.store.models import Event
from games.tournaments.models import Repeat
from games.tournaments.series import create_site_series
from games.watching import live_lists
from leaderboards.deals.models import DealFacts
from leaderboards.moderation.models import Action, Appeal, Ruling
from leaderboards.moderation.reports import appeal, report_game
from tests.support.accounts import turn_on_second_factor
from tests.support.cases import WIN
from tests.support.challenges import new_challenge
from tests.support.clubs import club_of
from tests.support.knockouts import new_knockout
from tests.support.leagues import new_league
from tests.support.puzzles import stored_puzzle
from tests.support.races import move_to, room_with
from tests.support.routes import ADMIN, ANYONE, NOBODY, ROLES, STAFF, addresses, routes_of_features
from tests.support.stored import account, daily, finish, guest, moderator, rule, solo
from tests.support.tournaments import new_set

TABLE = [
    ("GET", ANYONE, "/healthz /api/v1/docs /api/v1/openapi.json /api/v1/ /admin/login/"),
    ("GET", STAFF, "/admin/ /admin/password_change/ /admin/password_change/done/ /admin/jsi18n/"),
    ("POST", STAFF, "/admin/logout/"),
    *routes_of_features(),
]  # fmt: skip
# Django's own routes, which only redirect or check the permissions of the pages below.
ADMIN_PLUMBING = r"/admin/(autocomplete/|r/|\^|\(|\w+/\w+/<object_id>/$)"

READ_ONLY = {
    "": STAFF,
    "add/": NOBODY,
    "history": STAFF,
    "view": STAFF,
    "edit": NOBODY,
    "delete": NOBODY,
}
FOR_ADMINS_TO_READ = {page: roles & ADMIN for page, roles in READ_ONLY.items()}
ADMIN_PAGES = {
    "moderation/case": READ_ONLY,
    "moderation/ruling": READ_ONLY,
    "results/result": READ_ONLY,
    "daily/daily": READ_ONLY,
    "jobs/job": READ_ONLY,
    "clubs/club": READ_ONLY,
    "competitions/competition": READ_ONLY,
    "tournaments/series": READ_ONLY | {"add/": ADMIN, "edit": ADMIN},
    "friends/follow": FOR_ADMINS_TO_READ,
    "friends/block": FOR_ADMINS_TO_READ,
    "players/player": READ_ONLY | {"add/": ADMIN, "edit": ADMIN},
    "site/sitesettings": dict.fromkeys(READ_ONLY, NOBODY)
    | {"": STAFF, "history": ADMIN, "view": ADMIN, "edit": ADMIN},
    "site/page": dict.fromkeys(READ_ONLY, ADMIN) | {"add/": NOBODY, "delete": NOBODY},
}
ADMIN_ONLY_ACTIONS = {"appoint", "dismiss", "make_password_link"}
ADMIN_ONLY_ACTIONS |= {"remove_second_factor"}


@pytest.fixture
def world(db, admin_user):
    owner, reviewer = account("Owner"), moderator()
    turn_on_second_factor(owner)
    game, struck = daily(owner), solo(owner, WIN)
    strike = rule(Action.STRIKE, struck, reviewer)
    appeal(strike.id, owner, "Please")
    report_game(game, reviewer, "Odd")
    club, closed = club_of(owner), club_of(owner)
    DealFacts.objects.create(deal=1, variant="freecell", verdict="unknown")
    create_site_series()
    cup, shut = (new_set(owner, deals=[deal], repeat=Repeat.DAILY) for deal in (7, 8))
    for row in (closed, shut, shut.series):
        for action in (Action.RENAME, Action.CLOSE):
            rule(action, row, reviewer)
    people = [None, guest(), account(), moderator(), admin_user]
    values = {
        "game_id": game.id,
        "other_id": struck.id,
        "race_id": rooms.make_room(owner).id,
        "puzzle_id": stored_puzzle().id,
        "club_id": club.id,
        "tournament_id": cup.id,
        "challenge_id": new_challenge(owner, deals=[9]).id,
        "knockout_id": new_knockout(club_of(owner, reviewer), [owner, reviewer]).id,
        "number": 1,
        "league_id": new_league(owner, club, deal=10).id,
        "series_id": cup.series_id,
        "date": today(),
        "month": f"{today():%Y-%m}",
        "deal": 1,
        "name": "Owner",
        "player_id": owner.id,
        "id": owner.id,
        "uidb36": "MQ",
        "key": "none",
        "code": club.invitations.create(email="new@example.org").code,
        "pk": 1,
        "announcement_id": 1,
        "size": 64,
        "language": "en",
    }
    rows = {
        "moderation/case": [case.pk for case in owner.cases.all()],
        "moderation/ruling": [strike.pk],
        "results/result": [game.id, struck.id],
        "daily/daily": [today()],
        "jobs/job": [Job.objects.create(kind="failed", due_at=None).pk],
        "clubs/club": [club.id, closed.id],
        "competitions/competition": [cup.id, shut.id],
        "tournaments/series": ["weekly", shut.series_id],
        "friends/follow": [owner.follows.create(followed=reviewer).pk],
        "friends/block": [reviewer.blocks.create(blocked=guest()).pk],
        "players/player": [owner.id, reviewer.id],
        "site/sitesettings": [1],
        "site/page": [Page.objects.get_or_create(name="about")[0].pk],
    }
    return SimpleNamespace(
        people=dict(zip(ROLES, people, strict=True)), values=values, rows=rows, strike=strike
    )


def allowed_roles(world, attempt):
    """The roles for which `attempt(client)` is true. Its changes are rolled back."""
    roles = set()
    for role, player in world.people.items():
        with transaction.atomic():
            client = Client()
            if player:
                client.force_login(player)
            if attempt(client):
                roles.add(role)
            transaction.set_rollback(True)
    return roles


def admitted(answer):
    assert answer.status_code < 500
    assert answer.status_code != 405
    to_sign_in = answer.status_code == 302 and answer.url.startswith(("/admin/login/", "/sign-in?"))
    return answer.status_code not in (401, 403) and not to_sign_in


def test_every_route_is_in_the_table():
    listed = {path for *_, paths in TABLE for path in paths.split()}
    ends = ("", "add/", "<object_id>/history/", "<object_id>/change/", "<object_id>/delete/")
    listed |= {f"/admin/{model}/{end}" for model in ADMIN_PAGES for end in ends}
    assert {path for path in addresses() if not re.match(ADMIN_PLUMBING, path)} == listed


def test_each_route_allows_the_right_roles(world):
    fields = {"form": "name", "name": "New", "ruling": 0, "reason": "Odd", "action": "join"}
    found, expected = {}, {}
    for method, roles, patterns in TABLE:
        for pattern in patterns.split():
            path = re.sub(r"<(\w+)>", lambda name: str(world.values[name[1]]), pattern)
            as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}

            def attempt(client, method=method, path=path, as_json=as_json):
                if method == "GET":
                    return admitted(client.get(path))
                body = {"reason": "Odd"} if path.endswith("/reports") else {}
                body |= {"action": "ban"} if "/members/" in path else {}
                body |= {"closes_at": "2100-01-01T00:00:00Z"} if path.endswith("/extend") else {}
                body |= {"player": "anyone", "reason": "Odd"} if path.endswith("/award") else {}
                body |= {"player": "anyone"} if path.endswith("/remove") else {}
                body |= {"opens_at": "2100-01-01T00:00:00Z"} if path.endswith("/move") else {}
                body |= {"players": {}} if path.endswith(("/divisions", "/handicaps")) else {}
                if path == "/api/v1/leagues":
                    body = {"name": "New", "club": world.values["club_id"], "rounds": 2}
                body |= {"host_plays": False} if path.endswith("/host") else {}
                body |= (
                    {"text": "a@example.org"}
                    if path.endswith(("/roster", "/announcements"))
                    else {}
                )
                answer = client.post(path, body if as_json else fields, **as_json)
                is_sent_back = answer.get("Location") == "/admin/" and path != "/back-up"
                return admitted(answer) and not is_sent_back

            found[method, pattern], expected[method, pattern] = allowed_roles(world, attempt), roles
    assert found == expected


def test_a_private_clubs_race_is_unknown_to_outsiders_on_every_route(world, time_machine):
    host, member = guest(), guest()
    club = club_of(host, member, private=True, name="Hush")
    options = {"club": club, "listed": True, "name": "Hush hour"}
    rooms.start(race_id := room_with(host, member, **options), host)
    games = move_to(time_machine, race_id, 0).games
    lists = ["/races", "/api/v1/races"]
    routes = [
        (method, path.replace("<race_id>", race_id))
        for method, _, paths in TABLE
        for path in paths.split()
        if "<race_id>" in path
    ]
    assert len({path for _, path in routes}) == sum("<race_id>" in path for path in addresses())
    world.people["member"] = member

    def found(client, method, path):
        if method == "GET":
            return client.get(path).status_code != 404
        if not path.startswith("/api/"):
            return client.post(path, {"action": "join"}).status_code != 404
        if path.endswith("/reports"):
            return client.post(path, {"reason": "Odd"}, "application/json").status_code == 201
        body = {"player": "anyone"} if path.endswith("/remove") else {}
        body |= {"host_plays": False} if path.endswith("/host") else {}
        return client.post(path, body, "application/json").status_code not in (401, 404)

    for method, path in routes:
        assert allowed_roles(world, partial(found, method=method, path=path)) == {"member"}, path
    assert (live_lists.running_races(), live_lists.live_games()) == ([], [])
    finish(games[0], [log.Resign()])
    world.people["member"] = host
    for path in [*lists, f"/games/{games[0].id}", f"/games/{games[0].id}/result"]:

        def named(client, path=path):
            return race_id in (text := client.get(path).text) or "Hush" in text

        assert allowed_roles(world, named) == {"member"}, path


def test_each_admin_page_allows_the_right_roles(world):
    for model, pages in ADMIN_PAGES.items():
        row = world.rows[model][0]
        ends = {
            "history": f"{row}/history/",
            "view": f"{row}/change/",
            "edit": f"{row}/change/",
            "delete": f"{row}/delete/",
        }
        for page, roles in pages.items():
            method, path = (
                "post" if page == "edit" else "get",
                f"/admin/{model}/{ends.get(page, page)}",
            )
            assert (
                allowed_roles(
                    world, lambda client, m=method, p=path: admitted(getattr(client, m)(p))
                )
                == roles
            ), path


def test_each_admin_action_takes_effect_for_the_right_roles(world, admin_user):
    request = RequestFactory().get("/")
    request.user = admin_user
    tried = set()

    def side_effects():
        return Ruling.objects.count(), LogEntry.objects.count()

    before, events = side_effects(), Event.objects.count()
    for model, pages in admin.site._registry.items():
        name = f"{model._meta.app_label}/{model._meta.model_name}"
        for action in pages.get_actions(request):
            form = {
                "action": action,
                "_selected_action": world.rows[name],
                "reason": "Why",
                "post": "yes",
            }

            def attempt(client, name=name, form=form):
                assert client.post(f"/admin/{name}/", form).status_code < 500
                assert Event.objects.count() == events
                return side_effects() != before

            assert allowed_roles(world, attempt) == (
                ADMIN if action in ADMIN_ONLY_ACTIONS else STAFF
            ), (
                name,
                action,
            )
            tried.add(action)
    others = {"restore", "restore_name", "reopen", "grant", "retry", "feature", "unfeature"}
    assert tried == {*Action.values, *others, *ADMIN_ONLY_ACTIONS} - {
        Action.HOLD,
        Action.DISQUALIFY,
    }


def test_only_its_player_appeals_a_ruling_or_reads_its_reason(world):
    strike = rule(Action.SUSPEND, Player.objects.get(username="Owner"), moderator(), "A secret")

    def attempt(client):
        client.post("/inbox", {"ruling": strike.id, "reason": "Please"})
        return (
            Appeal.objects.filter(ruling=strike).exists() or "A secret" in client.get("/inbox").text
        )

    assert allowed_roles(world, attempt) == NOBODY
    world.people = {"owner": strike.player}
    assert allowed_roles(world, attempt) == {"owner"}


def test_a_suspended_player_can_read_appeal_and_leave_but_not_act(world):
    player = world.people["other"]
    rule(Action.SUSPEND, player, moderator())
    client = Client()
    client.force_login(player)
    allowed = {"/solutions", "/sign-in", "/password", "/api/v1/players", "/inbox"}
    allowed |= {"/analysis", "/api/v1/analysis"}
    allowed |= {"/inbox/mail", "/stop-mail/<code>"}
    # They can keep their account safe.
    allowed |= {path for path in addresses() if path.startswith(("/account/", "/sign-in/"))}
    allowed |= {"/language", "/clubs/<club_id>/leave", "/tournaments/<tournament_id>/leave"}
    fields = {"form": "name", "name": "New", "ruling": 0, "reason": "Odd"}
    for pattern in (
        path
        for method, _, paths in TABLE
        for path in paths.split()
        if method == "POST" and not path.startswith("/admin/")
    ):
        path = re.sub(r"<(\w+)>", lambda name: str(world.values[name[1]]), pattern)
        as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}
        assert admitted(client.post(path, fields, **as_json)) == (pattern in allowed), pattern
    assert "You are suspended" in client.get("/").text
    assert json.loads(client.get("/api/v1/me/data").getvalue())["player"]["suspended"]
