"""The data of every release opens whole: upgraded in place, restored, and moved to PostgreSQL."""

import gzip
import re
import signal
import stat

import pytest

from games import log
from games.rules import Move
from tests.support.frozen import FIRST, RELEASES, SECOND, assert_same_answers, run
from tests.support.programs import eventually
from tests.support.receiver import Receiver

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture(params=["upgraded", "sqlite", "postgresql"])
def open_release(request, tmp_path):
    """Makes a site that has a release's data: its SQLite file, or its backup restored."""

    def make(release, webhook=None, **settings):
        if request.param == "postgresql":
            database, broker = map(request.getfixturevalue, ("postgresql", "redis"))
            settings |= {"DATABASE_URL": database.new_database(), "REDIS_URL": broker.url}
        site = release.new_site(tmp_path / "site", **settings)
        if request.param == "upgraded":
            release.copy_database(site, webhook)
        else:
            done = run(site, "restore", "-", input=release.backup(webhook))
            assert done.returncode == 0, done.stderr.decode()
            assert_names_each_table_and_step(release, done.stdout.decode())
        return site

    return make


def assert_names_each_table_and_step(release, printed):
    games = release.facts["games"]
    assert re.search(rf"store_game\.+ {games}\n.+Applying .+Restored", printed, re.S)


def assert_audit_and_rebuild_change_nothing(release, site, damaged=()):
    before = release.answers_of(site)
    for command in ("audit", "rebuild"):
        done = run(site, command, text=True)
        assert re.findall(r"^(?:Game|Player|Daily of) (\S+):", done.stderr, re.M) == [*damaged]
        assert done.returncode == (1 if damaged else 0), done.stderr
        games = release.facts["games"] - (len(damaged) if command == "rebuild" else 0)
        assert re.search(rf"^Games \w+: {games}$", done.stdout, re.M)
        assert_same_answers(release.answers_of(site), before)
    assert "Traceback" not in site.output()


@each_release
def test_exported_logs_verify(release):
    states = [log.verify(log.read_log(path.read_bytes())) for path in release.logs]
    assert {state.status for state in states} >= {"won", "resigned", "expired"}


def test_the_first_release_opens_whole(open_release):
    with open_release(FIRST) as site:
        FIRST.assert_is_intact_on(site)
        # The release had no order by moves. An upgrade adds it, with no command to run.
        for route in ("/daily/2026-11-02/leaderboard", "/deals/6140/leaderboard"):
            wins, by_moves = FIRST.facts["answers"][route]["total"], f"{route}?by=moves"
            eventually(
                lambda n=wins, path=by_moves: site.visitor().get(path).json()["total"] == n > 0
            )
        # Nor had it trophies.
        fastest = FIRST.facts["answers"]["/daily/2026-11-02/leaderboard"]["entries"][0]["player"]
        profile = f"/players/{fastest['id']}"
        eventually(lambda: site.visitor().get(profile).json()["trophies"]["daily"][0])
        assert_audit_and_rebuild_change_nothing(FIRST, site)


KILL_WHILE_PACKING = """
import os, signal
from django.db import connection
from leaderboards.results import packing_logs

def die_before_the_second_commit(execute, sql, *arguments, inserts=[]):
    answer = execute(sql, *arguments)
    inserts += [sql] * sql.startswith('INSERT INTO "store_packedlog"')
    return os.kill(os.getpid(), signal.SIGKILL) if len(inserts) == 2 else answer

packing_logs._GAMES_PER_TRANSACTION = 2
with connection.execute_wrapper(die_before_the_second_commit):
    packing_logs.pack_verified_logs()
"""
COUNT_PACKED_AND_NOT = """
from leaderboards.results.models import Result
ended = Result.objects
print(ended.exclude(game__packed_log=None).count(), ended.filter(game__events__seq=0).count())
"""


def test_a_kill_while_old_logs_are_packed_loses_none_and_the_server_packs_the_rest(
    backend, tmp_path
):
    site = FIRST.new_site(tmp_path / "site", **backend(migrated=False))
    run(site, "restore", "-", input=FIRST.backup(), check=True)

    def counts():
        return [*map(int, site.manage("shell", "-v0", "-c", COUNT_PACKED_AND_NOT).split())]

    assert run(site, "shell", "-c", KILL_WHILE_PACKING).returncode == -signal.SIGKILL
    packed, unpacked = counts()
    assert packed == 2 <= unpacked
    with site:
        eventually(lambda: counts()[1] == 0)
        FIRST.assert_is_intact_on(site)


def test_the_second_release_opens_whole_and_is_played_on(open_release):
    with (
        Receiver() as chat,
        open_release(SECOND, f"{chat.url}/204", FREECELL_WEBHOOK_HOSTS="127.0.0.1") as site,
    ):
        SECOND.assert_is_intact_on(site)
        assert_access_is_unchanged(site)
        assert_unread_news_is_in_the_inbox(site)
        assert_the_waiting_win_gets_its_case(site)
        eventually(lambda: len(chat.received) >= len(SECOND.facts["announcements"]))
        for beginning in SECOND.facts["announcements"]:
            assert sum(body["text"].startswith(beginning) for _, body in chat.received) == 1
        win_the_games_in_progress(site)
        assert_audit_and_rebuild_change_nothing(SECOND, site, [SECOND.id_of("quarantined_game")])


def assert_access_is_unchanged(site):
    for role, stored in SECOND.facts["players"].items():
        for credential in stored.keys() & {"token", "read_only_token", "cookies"}:
            me = SECOND.player(site, role, credential).get("/me").json()
            assert (me["id"], me["account"]) == (stored["id"], "password" in stored), role
    for client, code in [
        (SECOND.player(site, "first", "read_only_token"), "read_only"),
        (SECOND.player(site, "suspended"), "suspended"),
    ]:
        assert client.post("/daily/attempt").json()["code"] == code
    paths = SECOND.facts["paths"]
    for role, name, code in [
        ("banned", "open_club", "banned"),
        ("guest", "scheduled_race", "not_allowed"),
    ]:
        assert SECOND.player(site, role).post(f"{paths[name]}/join").json()["code"] == code
    for path in SECOND.facts["hidden"]:
        assert site.visitor().get(path).status_code == 404, path


def assert_unread_news_is_in_the_inbox(site):
    for role, had_news in (("renamed", True), ("suspended", True), ("banned", False)):
        items = SECOND.player(site, role).get("/me/inbox").json()["items"]
        assert ("There is news from the moderators." in [one["text"] for one in items]) == had_news


def assert_the_waiting_win_gets_its_case(site):
    moderator = SECOND.player(site, "moderator", "cookies")
    search = f"/admin/moderation/case/?q={SECOND.id_of('unchecked_held_win')}"
    eventually(lambda: "Fast fixture" in moderator.request("GET", search).text)


def win_the_games_in_progress(site):
    running, paths = SECOND.facts["running"], SECOND.facts["paths"]
    for name in ("race", "race_rival", "daily", "tournament"):
        socket = SECOND.player(site, running[name]["player"]).join(running[name]["game"])
        moves = [Move(*move) for move in running[name]["moves"]]
        socket.play(moves, first=socket.state["game"]["seq"] + 1)
    first = SECOND.player(site, "first")

    def is_ranked():
        daily = first.get("/daily/2026-12-17/leaderboard").json()["me"]
        standing = first.get(f"{paths['running_set']}/standings").json()["me"]
        race = first.get(paths["running_race"]).json()
        return (
            daily is not None
            and daily["game"] == running["daily"]["game"]
            and (standing["rank"], standing["wins"]) == (1, 2)
            and [racer["place"] for racer in race["racers"]] == [1, 2]
            and all(bool(racer["rating_change"]) == race["rated"] for racer in race["racers"])
        )

    eventually(is_ranked)
    eventually(lambda: SECOND.answers_of(site) == SECOND.answers_of(site))


@pytest.mark.parametrize("open_release", ["upgraded"], indirect=True)
def test_the_second_release_opens_a_year_later(open_release):
    site = open_release(SECOND)
    site.environment["CLOCK_SHIFT_S"] = str(float(site.environment["CLOCK_SHIFT_S"]) + 400 * 86400)
    with site:
        first = SECOND.player(site, "first")
        race = SECOND.facts["paths"]["running_race"]
        eventually(lambda: first.get(race).json()["called_off"] == "outage")
        # The upgrade was an outage, so these get the time that they had left.
        assert first.get(SECOND.facts["paths"]["running_set"]).json()["phase"] == "running"
        for name in ("daily", "tournament"):
            running = SECOND.facts["running"][name]
            player = SECOND.player(site, running["player"])
            assert player.get(f"/games/{running['game']}").json()["status"] == "playing"
        game = SECOND.facts["paths"]["open_practice"]
        eventually(lambda: first.get(game).json()["status"] == "expired")
        assert "Traceback" not in site.output()


@each_release
def test_a_database_is_backed_up_before_its_upgrade_and_moved_to_postgresql(
    release, postgresql, tmp_path
):
    release.copy_database(old := release.new_site(tmp_path / "old"))
    backup = run(old, "backup", "-", check=True).stdout
    new = release.new_site(tmp_path / "new", DATABASE_URL=postgresql.new_database(migrated=True))
    assert b"SECRET_KEY" not in run(new, "restore", "-", input=backup, check=True).stderr
    with new:
        release.assert_is_intact_on(new)


def test_a_backup_is_restored_and_backed_up_again_unchanged(backend, tmp_path):
    first, second = (SECOND.new_site(tmp_path / name, **backend(migrated=False)) for name in "ab")
    first.manage("restore", SECOND.folder / "backup.gz")
    first.manage("backup", copy := tmp_path / "copy.gz")
    second.manage("restore", copy)
    again = run(second, "backup", "-", check=True).stdout
    assert sorted(gzip.decompress(again).split(b"\n")) == sorted(
        gzip.decompress(copy.read_bytes()).split(b"\n")
    )
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with second:
        SECOND.assert_is_intact_on(second)


def test_an_upgrade_names_each_step_and_an_ordinary_start_says_nothing(tmp_path):
    FIRST.copy_database(site := FIRST.new_site(tmp_path / "site"))
    with site:
        steps = re.findall(r"Applying \S+ OK", site.output())
        assert f"Upgrading the database. Steps: {len(steps)}" in site.output()
        site.stop()
        site.start()
        assert site.output()[site.output_so_far :].startswith("FreeCell Arena is at")
