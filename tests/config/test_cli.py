import json
import socket

import pytest

from games import log
from tests.support.cases import DEALS, WIN, exported
from tests.support.programs import assert_unusable, free_port
from tests.support.site import copy_migrated_sqlite_file


def test_deal_prints_the_columns(run):
    done = run("deal", "1")
    assert (done.returncode, done.stdout.splitlines()) == (0, DEALS[0]["columns"])


def test_verify_counts_the_events_that_were_timed_in_an_outage(run):
    started = log.start("game", 1)
    resigned = log.decide(started, log.Resign(), 1500, "r", received_ms=9000)
    document = log.export(resigned, [started.event, resigned.event])
    done = run("verify", "-", stdin=json.dumps(document))
    assert "time 1.500 s (events timed by the player in an outage: 1)" in done.stdout


def test_verify_needs_no_database_and_names_the_first_bad_event(run, tmp_path):
    document = exported(WIN)
    (tmp_path / "good.json").write_text(json.dumps(document))
    assert run("verify", "good.json", "-", stdin=json.dumps(document)).returncode == 0
    document["events"][12]["to"] = "?"
    (tmp_path / "bad.json").write_text(json.dumps(document))

    done = run("verify", "bad.json", "good.json")
    assert done.returncode == 1
    bad, good = done.stdout.splitlines()
    assert bad.startswith("bad.json: FAILED at event 12: ")
    assert good.startswith("good.json: ok, ")
    assert good.endswith(document["events"][-1]["hash"])
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal", "0"], "0 is not a deal"),
        (["deal", "-3"], "'-3' is not a deal"),
        (["deal"], "Missing argument"),
        (["verify", "absent.json"], "absent.json: No such file"),
        (["verify", "."], "Is a directory"),
        (["verify", "-"], "line 1, column 1"),
        (["serve", "--port", "99999"], "--port"),
        (["serve", "--host", ""], "--host"),
        (["shuffle"], "No such command"),
    ],
)
def test_unusable_input_is_one_line_and_exit_2(run, arguments, cause):
    assert_unusable(run(*arguments), cause)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://arena:s3cret@localhost/arena"),
        ("DATABASE_URL", "postgres://arena:s3cret@localhost:port/arena"),
        ("DATABASE_URL", "sqlite:////dev/null/arena.sqlite3"),
        ("REDIS_URL", "localhost:6379"),
        ("FREECELL_TIME_ZONE", "Mars/Olympus"),
        ("FREECELL_RATE_LIMITS", "sometimes"),
        ("FREECELL_HINT_WORKERS", "0"),
        ("FREECELL_REVIEW_PACE", "nan"),
        ("FREECELL_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_is_named(run, name, value):
    done = run("serve", "--port", "0", **{name: value})
    assert_unusable(done, name)
    assert "s3cret" not in done.stderr


@pytest.mark.parametrize("command", ["serve --port 0", "manage audit"])
@pytest.mark.parametrize(("query", "cause"), [("", "Connection refused"), ("?sslmod=1", "sslmod")])
@pytest.mark.slow
def test_an_unreachable_database_is_one_line_with_the_cause(run, command, query, cause):
    url = f"postgres://arena@127.0.0.1:{free_port()}/arena{query}"
    assert_unusable(run(*command.split(), DATABASE_URL=url), cause)


def test_a_new_database_is_private_and_asks_to_be_migrated(run, tmp_path):
    file = tmp_path / "new" / "games.db"
    assert_unusable(run("manage", "audit", DATABASE_URL=f"sqlite:///{file}"), "manage migrate")
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.fixture
def migrated(tmp_path):
    (tmp_path / "data").mkdir()
    copy_migrated_sqlite_file(tmp_path / "data/arena.sqlite3")


@pytest.mark.slow
def test_a_port_in_use_is_one_line(run, migrated):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_unusable(run("serve", "--port", str(taken.getsockname()[1])), "already in use")


@pytest.mark.slow
def test_manage_runs_djangos_commands(run, migrated):
    assert run("manage", "migrate", "--verbosity", "0").returncode == 0
    assert run("manage", "rebuild").stdout == "Games rebuilt: 0\n"
    assert "createsuperuser" in run("manage", "--help").stdout
