"""How environment variables become settings."""

import os
import runpy
from datetime import time
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from tests.support.programs import ROOT

SITE = "http://cards.example"

_RACE_TIMES = "FREECELL_DAILY_RACE_TIMES"


@pytest.fixture
def load(tmp_path):
    def settings(**variables):
        with mock.patch.dict(os.environ, variables | {"FREECELL_DATA_DIR": str(tmp_path)}, True):
            return runpy.run_path(ROOT / "config" / "settings.py")

    return settings


@pytest.mark.parametrize(
    ("name", "text", "setting", "expected"),
    [
        ("FREECELL_DEBUG", " On ", "DEBUG", True),
        ("FREECELL_DEBUG", "1", "DEBUG", True),
        ("FREECELL_RANK_GUESTS", "FALSE", "FREECELL_RANK_GUESTS", False),
        ("FREECELL_RANK_GUESTS", "", "FREECELL_RANK_GUESTS", True),
        ("FREECELL_HINT_WORKERS", "32 ", "FREECELL_HINT_WORKERS", 32),
        ("FREECELL_REVIEW_PACE", "6.5", "FREECELL_REVIEW_PACE", 6.5),
        ("FREECELL_REVIEW_PACE", "0", "FREECELL_REVIEW_PACE", 0),
        ("FREECELL_MAX_SOCKETS_PER_IP", "9", "FREECELL_MAX_SOCKETS_PER_IP", 9),
        ("FREECELL_URL", "HTTP://Cards.Example:81", "FREECELL_URL", "http://cards.example:81"),
        ("FREECELL_TIME_ZONE", "Europe/Oslo", "TIME_ZONE", "Europe/Oslo"),
        (_RACE_TIMES, "9:30, 20:00", _RACE_TIMES, [time(9, 30), time(20)]),
        (_RACE_TIMES, "Off", _RACE_TIMES, []),
        ("SECRET_KEY", "$starts with a dollar", "SECRET_KEY", "$starts with a dollar"),
    ],
)
def test_accepted_values(load, name, text, setting, expected):
    assert load(**{name: text})[setting] == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("FREECELL_RANK_GUESTS", "of"),
        ("FREECELL_HINT_WORKERS", "33"),
        ("FREECELL_MAX_SOCKETS_PER_IP", "1,000"),
        ("FREECELL_REVIEW_PACE", "-1"),
        ("FREECELL_LOG_LEVEL", "debug"),
        ("FREECELL_TRUSTED_PROXIES", "10.0.0.1/8"),
        ("FREECELL_TIME_ZONE", "Europe"),
        ("FREECELL_URL", "$UNSET"),
        ("FREECELL_DAILY_RACE_TIMES", "25:00"),
        ("FREECELL_DAILY_RACE_TIMES", "12"),
    ],
)
def test_an_error_names_the_variable_and_its_value(load, name, text):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be .+") as error:
        load(**{name: text})
    assert str(error.value).endswith(repr(text))


def test_lists_are_separated_by_commas_or_spaces(load):
    settings = load(FREECELL_ALLOWED_HOSTS="a, b c", FREECELL_TRUSTED_PROXIES="::1 10.0.0.0/8,")
    assert settings["ALLOWED_HOSTS"][-3:] == ["a", "b", "c"]
    assert list(map(str, settings["FREECELL_TRUSTED_PROXIES"])) == ["::1/128", "10.0.0.0/8"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail", (25, False, False, "", "")),
        ("smtp+tls://a%40b:p+%2F@mail", (587, True, False, "a@b", "p+/")),
        ("smtps://mail", (465, False, True, "", "")),
        ("smtps://a:123@mail:2465", (2465, False, True, "a", "123")),
    ],
)
def test_email_url(load, url, expected):
    settings = load(EMAIL_URL=url, FREECELL_URL=SITE)
    names = "HOST", "PORT", "USE_TLS", "USE_SSL", "HOST_USER", "HOST_PASSWORD"
    assert tuple(settings[f"EMAIL_{name}"] for name in names) == ("mail", *expected)


def test_database_url(load, tmp_path):
    file = tmp_path / "a+b.sqlite3"
    assert load(DATABASE_URL=f"sqlite:///{file}")["DATABASES"]["default"]["NAME"] == str(file)
    found = load(DATABASE_URL="postgres://%2Frun%2Fpg/arena?sslmode=disable")["DATABASES"][
        "default"
    ]
    assert (found["HOST"], found["OPTIONS"]["sslmode"]) == ("/run/pg", "disable")


def test_a_commit_is_synced_to_disk(db):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA synchronous")
            assert cursor.fetchone() == (2,)
            cursor.execute("PRAGMA fullfsync")
            assert cursor.fetchone() == (1,)
        else:
            cursor.execute("SHOW synchronous_commit")
            assert cursor.fetchone() == ("on",)
