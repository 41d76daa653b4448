"""The admin's start page."""

import re
from datetime import timedelta
from importlib.metadata import version

from django.utils import timezone
from django.utils.html import strip_tags

from games import backups
from games.clubs.models import Club
from games.jobs.models import Job
from games.outages.models import Outage
from games.players.models import Player
from games.site.models import Page
from leaderboards.results.changes import RANK_PLAYER
from tests.support.clubs import club_of
from tests.support.site_settings import change_site
from tests.support.stored import guest, made_up_result, moderator


def section(client, name):
    found = re.search(rf'<section id="{name}">(.*?)</section>', client.get("/admin/").text, re.S)
    return found and " ".join(strip_tags(found[1].replace("><", "> <")).split())


def test_it_counts_who_played_and_who_came_back(admin_client, time_machine):
    time_machine.move_to("2030-01-01 12:00Z")
    regular, once, lapsed = guest(), guest(), guest()
    made_up_result(lapsed)
    time_machine.move_to("2030-01-08 12:00Z")
    made_up_result(once)
    made_up_result(regular)
    time_machine.move_to("2030-01-10 12:00Z")
    (bot := guest()).change(is_bot=True)
    for player in (regular, regular, guest(), bot):
        made_up_result(player)
    admin_client.force_login(Player.objects.get(is_superuser=True))
    assert "Active 2 3 Returned 1 2 Games 4 6" in section(admin_client, "players")
    assert "8 Jan: 2 9 Jan: 0 10 Jan: 4" in section(admin_client, "games")


def test_it_names_what_is_failing(admin_client, settings, tmp_path):
    settings.FREECELL_BACKUPS, settings.FREECELL_BACKUP_DIR = True, tmp_path
    now = timezone.now()
    Outage.objects.create(began_at=now - timedelta(seconds=75), ended_at=now)
    club = club_of(guest(), name="<Aces>")
    Club.objects.filter(pk=club.pk).update(webhook="https://x.example", webhook_error="HTTP 404")
    Job.objects.create(kind=backups.BACK_UP, due_at=now + timedelta(hours=1), error="No space")
    Job.objects.create(kind=RANK_PLAYER, due_at=now - timedelta(minutes=5))

    failures = section(admin_client, "failures")
    assert re.search("1 outage .* for 75 seconds .* 1 webhook .* &lt;Aces&gt;: HTTP 404", failures)
    assert f"“{RANK_PLAYER}” has stopped" in section(admin_client, "queues")
    assert f"Version {version('freecell-arena')}" in section(admin_client, "installation")
    assert "No space" in section(admin_client, "backups")

    admin_client.post("/back-up")
    assert not Job.objects.filter(due_at__gt=timezone.now(), kind=backups.BACK_UP).exists()


def test_the_checklist_goes_once_it_is_done(admin_client, settings, tmp_path):
    settings.FREECELL_BACKUPS, settings.FREECELL_BACKUP_DIR = True, tmp_path
    change_site(name="Aces", contact="Ann")
    Page(name="about", text="Us").save()
    assert section(admin_client, "checklist").count("✓") == 3
    backups.new_path(backups.site_label()).write_bytes(b"x" * 2048)
    assert section(admin_client, "checklist") is None
    assert "takes 2.0 KB" in section(admin_client, "backups")


def test_a_moderator_is_led_to_it_but_sees_nothing_of_the_server(client, db):
    assert 'href="/admin/"' not in client.get("/").text
    client.force_login(moderator())
    assert 'href="/admin/"' in client.get("/").text
    shown = re.findall(r'<section id="(\w+)"', client.get("/admin/").text)
    assert shown == ["moderation", "players", "games", "queues"]


def test_an_admin_is_made_with_a_tick_and_the_last_one_stays(admin_client, admin_user):
    def edit(player, **ticks):
        path = f"/admin/players/player/{player.id}/change/"
        assert not re.search("algorithm|user_permissions|groups", admin_client.get(path).text)
        return admin_client.post(path, {"username": player.username, "is_active": "on"} | ticks)

    assert "only admin" in edit(admin_user).text
    assert "must make an account" in edit(guest(), is_superuser="on").text
    edit(other := Player.objects.create_user("Bo"), is_superuser="on")
    assert Player.objects.get(username="Bo").is_staff
    edit(other)
    assert not Player.objects.get(username="Bo").is_staff
