import gc
import logging
import os
from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection
from django.template import VariableDoesNotExist
from django.utils import timezone, translation
from hypothesis import settings

from games import log
from games.play import ranked_deals
from games.players import rate_limits
from games.site import current
from games.site.models import SiteSettings
from games.store import summaries
from tests.support import services, stored
from tests.support.site import Site, copy_migrated_sqlite_file
from tests.support.stored import drop_triggers

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# With Python's default of 700, migrations spend a fifth of their time collecting garbage.
gc.set_threshold(50_000)

# These files take minutes each. They go first, so that no worker is left alone with one at the end.
LONGEST = [
    "system/test_on_postgresql.py",
    "system/test_stored_data.py",
    "system/test_backups.py",
    "system/test_fuzzing.py",
    "browser/test_pages.py",
    "system/test_outages.py",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
        is_slow = "redis" in item.fixturenames or item.get_closest_marker("migrates")
        if is_slow or item.path.parent.name in ("system", "browser"):
            item.add_marker("slow")
    items.sort(key=lambda item: f"{item.path.parent.name}/{item.path.name}" not in LONGEST)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, the test database is a copy of one that is already migrated."""
    if is_sqlite := connection.vendor == "sqlite":
        copy_migrated_sqlite_file(connection.settings_dict["TEST"]["NAME"])
    return is_sqlite


@pytest.fixture(autouse=True)
def _reset_what_a_process_remembers():
    current._copy = SiteSettings(pk=1)
    rate_limits.counts.reset()
    cache.clear()
    # A request leaves its language active in this thread.
    translation.deactivate()


@pytest.fixture(autouse=True)
def _templates_ask_for_nothing_that_an_object_lacks():
    """Django prints nothing for an attribute that has been renamed, and only logs it."""
    unknown = set()

    def note(record):
        error = record.exc_info[1]
        if isinstance(error, VariableDoesNotExist):
            name, owner = error.params
            is_ours = type(owner).__module__.startswith(("games.", "leaderboards.", "frontend."))
            # Lists show a `size` only where the query has added one.
            is_optional = name == "size" or str(record.args[1]).startswith("admin/")
            if is_ours and not is_optional and not hasattr(type(owner), name):
                unknown.add(f"{type(owner).__name__}.{name} in {record.args[1]}")
        return False

    logger = logging.getLogger("django.template")
    logger.setLevel(logging.DEBUG)
    logger.addFilter(note)
    yield
    logger.removeFilter(note)
    assert not unknown


@pytest.fixture
def committed_db(transactional_db):
    """A database whose transactions really commit, for tests with threads."""
    yield
    # Django empties the tables now, and its post-migrate signal then puts the triggers back.
    drop_triggers()


@pytest.fixture
def tamper(db):
    """Change a stored event as only someone with direct access to the database could."""

    def replace(game, seq, old, new):
        connection.check_constraints()
        drop_triggers()
        event = game.events.get(seq=seq)
        assert old in event.body
        game.events.filter(seq=seq).update(body=event.body.replace(old, new))

    return replace


@pytest.fixture
def replays(monkeypatch):
    """Counts the stored events that are decided again, by game."""
    counts = Counter()

    def count_calls(module, name):
        replay = getattr(module, name)

        def counting(game_id, events):
            counts[game_id] += len(events) - 1
            return replay(game_id, events)

        monkeypatch.setattr(module, name, counting)

    count_calls(log, "project")
    count_calls(summaries, "project_with_progress")
    return counts


@pytest.fixture
def draws(monkeypatch):
    """Set the numbers that are drawn as ranked deals."""

    def rig(*deals):
        remaining = iter(deals)
        monkeypatch.setattr(
            ranked_deals, "secrets", SimpleNamespace(choice=lambda _: next(remaining))
        )

    return rig


@pytest.fixture
def later(time_machine):
    """Move the clock on by so many seconds."""
    return lambda seconds: time_machine.move_to(timezone.now() + timedelta(seconds=seconds))


@pytest.fixture
def ann(db):
    return stored.guest("Ann")


@pytest.fixture
def bob(db):
    return stored.guest("Bob")


@pytest.fixture
def mod(db):
    return stored.moderator("Mod")


@pytest.fixture(scope="session")
def postgresql():
    with services.PostgreSQL() as server:
        yield server


@pytest.fixture
def stoppable_postgresql(tmp_path):
    """A server of the test's own, and a site that runs on it."""
    with services.PostgreSQL() as server:
        database = server.new_database(migrated=True)
        with Site(tmp_path, DATABASE_URL=database) as site:
            yield server, site


@pytest.fixture(scope="session")
def redis():
    with services.Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request):
    """Makes the settings of a new site with no players, on each of the two databases."""

    def settings(*, migrated=True):
        if request.param == "sqlite":
            return {}
        database, broker = map(request.getfixturevalue, ("postgresql", "redis"))
        return {"DATABASE_URL": database.new_database(migrated=migrated), "REDIS_URL": broker.url}

    return settings


# Not for the whole session: an idle server still polls, and so slows every later test.
@pytest.fixture(scope="module")
def sqlite_site(tmp_path_factory):
    yield from _shared_site(tmp_path_factory)


@pytest.fixture(scope="module")
def postgresql_site(tmp_path_factory, postgresql, redis):
    database = postgresql.new_database(migrated=True)
    yield from _shared_site(tmp_path_factory, DATABASE_URL=database, REDIS_URL=redis.url)


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request):
    """A real server that a file's tests share, each with players of its own."""
    return request.getfixturevalue(f"{request.param}_site")


def _shared_site(tmp_path_factory, **settings):
    with Site(tmp_path_factory.mktemp("site"), **settings) as running:
        yield running
    assert "Traceback" not in running.output()
