"""A real server in a process of its own, and clients that use only its public interfaces."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from tests.support.migration_cache import cached_file
from tests.support.programs import PATIENCE_S, ROOT, eventually, restore_ctrl_c, workers_of

PROGRAM = str(Path(sys.executable).with_name("freecell-arena"))
PASSWORD = "seven of diamonds"
# So that no run of the tests straddles the site's midnight.
ZONE_AT_NOON = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


def clean_environment(**more):
    ours = (
        "FREECELL_",
        "EMAIL_URL",
        "WEB_CONCURRENCY",
        "DATABASE_URL",
        "REDIS_URL",
        "SECRET_KEY",
        "DJANGO_",
        "MAKE",
        # Without cached bytecode, each of the many processes would compile the project again.
        "PYTHONDONTWRITEBYTECODE",
    )
    return {key: value for key, value in os.environ.items() if not key.startswith(ours)} | more


def migrate(**settings):
    command = [PROGRAM, "manage", "migrate", "--verbosity", "0"]
    subprocess.run(command, env=clean_environment(SECRET_KEY="x", **settings), check=True)


def copy_pages_code(folder):
    """For a site whose pages or settings a test changes. Put `folder` first in its PYTHONPATH."""
    for package in ("config", "frontend"):
        shutil.copytree(ROOT / package, folder / package)


def copy_migrated_sqlite_file(to):
    def write(path):
        with tempfile.TemporaryDirectory() as folder:
            migrate(FREECELL_DATA_DIR=folder)
            shutil.copy(Path(folder, "arena.sqlite3"), path)

    shutil.copy(cached_file("sqlite3", write), to)


class Site:
    """Unless `first_start`, a new SQLite database is a copy of one that is already migrated."""

    def __init__(self, folder, command=None, cwd=None, first_start=False, **environment):
        self.uses_template = not (first_start or command or "DATABASE_URL" in environment)
        self.folder = Path(folder)
        self.command, self.cwd = command, cwd or folder
        # Tests play at inhuman speed.
        environment.setdefault("FREECELL_REVIEW_PACE", "0")
        # Filling the stocks would keep a core busy.
        environment.setdefault("FREECELL_DEAL_STOCK", "0")
        environment.setdefault("FREECELL_PUZZLE_STOCK", "0")
        # Each backup starts another process.
        environment.setdefault("FREECELL_BACKUPS", "off")
        environment.setdefault("FREECELL_RACE_COUNTDOWN", "2")
        environment.setdefault("FREECELL_PUBLIC_RACE_COUNTDOWN", "4")
        self.environment = clean_environment(
            FREECELL_DATA_DIR=str(folder), FREECELL_TIME_ZONE=ZONE_AT_NOON, **environment
        )
        self.log = self.folder / f"{uuid.uuid4().hex}.log"
        self.program, self.options, self.port = [PROGRAM], [], 0
        self.sockets = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for socket in self.sockets:
            socket.close()
        self.stop()

    def start(self):
        """On the same port as before, if there was a before."""
        self.launch()
        self.wait_until_ready()

    def launch(self):
        if self.uses_template and not (database := self.folder / "arena.sqlite3").exists():
            copy_migrated_sqlite_file(database)
        self.log.touch()
        self.output_so_far = len(self.output())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command or [*self.program, "serve", "--port", str(self.port), *self.options],
                env=self.environment,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=restore_ctrl_c,
            )

    def wait_until_ready(self):
        def announced():
            assert self.process.poll() is None, self.output()
            return re.search(r"is at (http://\S+:(\d+))/", self.output()[self.output_so_far :])

        address = eventually(announced, seconds=300)
        self.url, self.port = address[1], int(address[2])

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(PATIENCE_S)

    def solver_processes(self):
        return workers_of(self.process.pid)

    def client_ports(self):
        """Of the connections that the server has not seen closing."""
        connections = psutil.Process(self.process.pid).net_connections()
        return {one.raddr.port for one in connections if one.raddr and one.laddr.port == self.port}

    def output(self):
        return self.log.read_text()

    def manage(self, *arguments, **more):
        command = [*self.program, "manage", *arguments]
        done = subprocess.run(command, env=self.environment | more, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def make_admin(self, name):
        options = ["--noinput", "--username", name, "--email", ""]
        self.manage("createsuperuser", *options, DJANGO_SUPERUSER_PASSWORD=PASSWORD)

    def visitor(self):
        return Client(self)

    def guest(self):
        made = self.visitor().post("/players").json()
        return Client(self, {"Authorization": f"Bearer {made['token']}"}, made["id"])

    def browser(self):
        """A guest who is known by a cookie, and so to the pages too."""
        with httpx.Client(base_url=self.url, verify=False, trust_env=False) as jar:
            jar.get("/deals/1")
            jar.post("/deals/1", headers={"X-CSRFToken": jar.cookies["csrftoken"]})
            cookie = "; ".join(f"{name}={value}" for name, value in jar.cookies.items())
            token = jar.cookies["csrftoken"]
        return Client(self, {"Cookie": cookie, "X-CSRFToken": token, "Origin": self.url})


class Client:
    def __init__(self, site, headers=None, player_id=None):
        self.site, self.headers, self.id = site, headers or {}, player_id

    def on(self, site):
        return Client(site, self.headers, self.id)

    def get(self, path):
        return self.request("GET", f"/api/v1{path}")

    def post(self, path, **body):
        return self.request("POST", f"/api/v1{path}", json=body)

    def request(self, method, path, **more):
        # Plain HTTP has no use for the certificates, which are slow to load.
        options = {"verify": False, "trust_env": False, "timeout": PATIENCE_S}
        return httpx.request(method, self.site.url + path, headers=self.headers, **options, **more)

    def practise(self, deal, autoplay=True):
        return self.post("/games", deal=deal, autoplay=autoplay).json()["id"]

    def events(self, game_id):
        return self.get(f"/games/{game_id}/log").json()["events"]

    def connect(self, path, **options):
        url = f"ws://127.0.0.1:{self.site.port}/ws/v1{path}"
        opening = connect(
            url, additional_headers=self.headers, proxy=None, max_queue=None, **options
        )
        socket = Socket(opening.__enter__())
        self.site.sockets.append(socket)
        return socket

    def join(self, game_id, **options):
        socket = self.connect(f"/games/{game_id}", **options)
        socket.state = socket.receive()
        assert socket.state["type"] == "state", socket.state
        return socket


class Socket:
    def __init__(self, raw):
        self.raw = raw
        self.peeked = None
        self.watching = 0
        self.heard = []

    def close(self):
        self.raw.close()

    def send(self, frame):
        self.raw.send(json.dumps(frame))

    def receive(self):
        frame, self.peeked = self.peeked or self._next(timeout=PATIENCE_S), None
        return frame

    def has_frame(self):
        with suppress(TimeoutError):
            self.peeked = self.peeked or self._next(timeout=0)
        return self.peeked is not None

    def _next(self, timeout):
        """A count of spectators can come at any time, so it is recorded and skipped."""
        while True:
            self.heard.append(self.raw.recv(timeout=timeout))
            if (frame := json.loads(self.heard[-1]))["type"] != "audience":
                return frame
            self.watching = frame["watching"]

    def ask(self, frame):
        self.send(frame)
        return self.receive()

    def until(self, wanted):
        while not wanted(frame := self.receive()):
            pass
        return frame

    def events_up_to(self, seq):
        events = []
        while not events or events[-1]["seq"] < seq:
            frame = self.receive()
            assert frame["type"] == "events", frame
            events += frame["events"]
        return events

    def hint(self, seq):
        """The advice, which must follow its event."""
        [event] = self.ask({"type": "hint", "id": f"h{seq}", "seq": seq})["events"]
        assert (event["type"], event["seq"]) == ("hinted", seq)
        advice = self.receive()
        assert (advice["type"], advice["id"]) == ("hint", f"h{seq}")
        return advice

    def play(self, moves, first=1):
        """Send all the moves without waiting, then gather their events."""
        for command in commands(moves, first):
            self.send(command)
        return self.events_up_to(first + len(moves) - 1)


def commands(moves, first=1):
    return [
        {"type": "move", "id": f"m{seq}", "seq": seq, "card": move.card, "to": move.to}
        for seq, move in enumerate(moves, first)
    ]
