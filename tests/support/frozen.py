"""The data in `tests/frozen`, and sites that open it."""

import gzip
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime

from tests.support.programs import ROOT
from tests.support.site import Client, Site

# Release 2 gave the slower of a day's two wins, 15,996 and 17,288 ms, as their median.
_CORRECTED_MEDIAN = '"median_ms": 17288', '"median_ms": 16642'


class Release:
    """One folder of frozen data. Its README says what the facts are."""

    def __init__(self, folder):
        self.folder, self.name = folder, folder.name
        self.facts = json.loads((folder / "facts.json").read_text().replace(*_CORRECTED_MEDIAN))
        self.logs = sorted((folder / "logs").iterdir())

    def id_of(self, name):
        return self.facts["paths"][name].rpartition("/")[2]

    def backup(self, webhook=None):
        """The backup's bytes, with its club's webhook replaced if one is given."""
        stored = (self.folder / "backup.gz").read_bytes()
        if webhook is None:
            return stored
        lines = gzip.decompress(stored).decode()
        return gzip.compress(lines.replace(self.facts["webhook"], webhook).encode())

    def copy_database(self, site, webhook=None):
        """Give the site the SQLite database, with its club's webhook replaced if one is given."""
        file = site.folder / "arena.sqlite3"
        file.write_bytes(gzip.decompress((self.folder / "arena.sqlite3.gz").read_bytes()))
        if webhook:
            with closing(sqlite3.connect(file)) as database, database:
                database.execute("UPDATE clubs_club SET webhook = ? WHERE webhook != ''", [webhook])

    def new_site(self, folder, **settings):
        """A site with the release's settings and no data, whose clock starts when it stopped."""
        folder.mkdir()
        site = Site(folder, SECRET_KEY=self.facts["secret_key"], **settings)
        site.environment |= {"FREECELL_TIME_ZONE": "UTC"}
        if frozen_at := self.facts.get("frozen_at"):
            shift_s = datetime.fromisoformat(frozen_at).timestamp() - time.time()
            site.environment["CLOCK_SHIFT_S"] = str(shift_s)
            site.program = [sys.executable, "-m", "tests.support.shifted_clock"]
        return site

    def player(self, site, role, credential="token"):
        """A client with a stored credential: `token`, `read_only_token` or `cookies`."""
        player = self.facts["players"][role]
        if credential == "cookies":
            cookie = "; ".join(f"{name}={value}" for name, value in player["cookies"].items())
            return Client(site, {"Cookie": cookie}, player["id"])
        return Client(site, {"Authorization": f"Bearer {player[credential]}"}, player["id"])

    def answers_of(self, site):
        """What the site answers now, without the fields that later versions have added."""
        owner = Client(site, {"Authorization": f"Bearer {self.facts['token']}"})
        stored = self.facts["answers"]
        return {route: _trimmed(owner.get(route).json(), stored[route]) for route in stored}

    def assert_is_intact_on(self, site):
        """The running site gives the release's answers and logs, once it has caught up."""
        stored, deadline = self.facts["answers"], time.monotonic() + 60
        while (found := self.answers_of(site)) != stored and time.monotonic() < deadline:
            time.sleep(1)
        assert_same_answers(found, stored)
        owner = Client(site, {"Authorization": f"Bearer {self.facts['token']}"})
        for path in self.logs:
            exported = owner.get(f"/games/{path.stem}/log").json()
            exported.pop("signature", None)
            assert exported == json.loads(path.read_text())
        # The id sequences continue after the restored rows.
        report = site.guest().post(f"/games/{self.logs[0].stem}/reports", reason="Odd")
        assert report.status_code == 201
        assert "Traceback" not in site.output()


FIRST, SECOND = RELEASES = [Release(ROOT / "tests/frozen" / name) for name in "12"]


def run(site, *arguments, **options):
    """Like `Site.manage`, but it takes and gives bytes, and may fail."""
    command = [*site.program, "manage", *map(str, arguments)]
    return subprocess.run(command, env=site.environment, capture_output=True, **options)


def assert_same_answers(found, expected):
    changed = [route for route in expected if found[route] != expected[route]]
    assert not changed, "".join(f"\n{r}\n  was {expected[r]}\n  now {found[r]}" for r in changed)


def _trimmed(found, stored):
    if isinstance(found, dict) and isinstance(stored, dict):
        return {name: _trimmed(found[name], stored[name]) for name in stored if name in found}
    if isinstance(found, list) and isinstance(stored, list) and len(found) == len(stored):
        return list(map(_trimmed, found, stored))
    return found
