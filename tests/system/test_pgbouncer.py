"""The site behind a real PgBouncer in transaction mode, where no session belongs to one client."""

import gzip
import signal

import psycopg
import pytest

from tests.support import services
from tests.support.cases import DEAL, WIN
from tests.support.frozen import SECOND, run
from tests.support.programs import eventually
from tests.support.site import Site


@pytest.fixture(scope="module")
def pgbouncer(postgresql):
    with services.PgBouncer(postgresql) as pooler:
        yield pooler


def lock_holders(url):
    """For each session with an advisory lock, the oldest transaction that it keeps from VACUUM."""
    with psycopg.connect(url) as session:
        return session.execute(
            "SELECT backend_xmin FROM pg_locks JOIN pg_stat_activity USING (pid) "
            "WHERE locktype = 'advisory' AND datname = current_database()"
        ).fetchall()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_server_holds_its_lock_while_it_runs_and_leaves_none_behind(pgbouncer, tmp_path, how):
    url = pgbouncer.new_database(migrated=True)
    with Site(tmp_path, DATABASE_URL=url) as site:
        eventually(lambda: lock_holders(url) == [(None,)])
        assert b"The site is running" in run(site, "restore", "-", input=b"").stderr
        site.stop(how)
        eventually(lambda: not lock_holders(url))
        site.start()
        player = site.guest()
        player.join(player.practise(DEAL)).play(WIN)
        eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["total"])
    assert "Traceback" not in site.output()


def test_a_site_is_restored_served_audited_and_backed_up(pgbouncer, tmp_path):
    site = SECOND.new_site(tmp_path / "site", DATABASE_URL=pgbouncer.new_database(migrated=True))
    site.manage("restore", SECOND.folder / "backup.gz")
    with site:
        SECOND.assert_is_intact_on(site)
        assert b"Games audited" in run(site, "audit").stdout
        backup = run(site, "backup", "-", check=True).stdout
    assert gzip.decompress(backup).endswith(b'{"end":true}\n')


# Midway, another client takes the session that gave the first row.
ITERATING = """
from config.server.db_locks import direct_connection
rows = Permission.objects.iterator(1)
next(rows)
with direct_connection() as other, other.transaction():
    print(1 + len(list(rows)) == Permission.objects.count())
"""


def test_a_query_can_be_iterated_outside_a_transaction(pgbouncer, tmp_path):
    site = Site(tmp_path, DATABASE_URL=pgbouncer.new_database(migrated=True))
    assert site.manage("shell", "--verbosity", "0", "--command", ITERATING) == "True\n"
