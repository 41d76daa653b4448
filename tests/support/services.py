"""Throw-away PostgreSQL, PgBouncer, Redis and Caddy servers on loopback."""

import itertools
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import psycopg
import redis

from tests.support.migration_cache import cached_file
from tests.support.programs import ROOT, eventually, free_port, require
from tests.support.site import migrate

DISK_IS_FULL = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE 'could not extend file' USING ERRCODE = 'disk_full'; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON store_event EXECUTE FUNCTION no_room()"""


class Service:
    stop_signal = signal.SIGTERM
    user = environment = None

    def __enter__(self):
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="freecell-service-")
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        self.process = self.spawn(self.command())
        eventually(self.answers)

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        self.process.wait(30)

    def spawn(self, command):
        quiet = subprocess.DEVNULL
        return subprocess.Popen(
            command,
            env=self.environment,
            user=self.user,
            cwd=self.folder,
            stdout=quiet,
            stderr=quiet,
        )


class PostgreSQL(Service):
    stop_signal = signal.SIGINT

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.initdb = Path(require("initdb", *debian))
        self.user = "nobody" if os.geteuid() == 0 else None
        self.numbers = itertools.count()

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = "-D data -U arena -A trust -E UTF8 --locale=C --no-sync"
        assert self.spawn([self.initdb, *options.split()]).wait() == 0

    def command(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -k {self.folder}"
        return [self.initdb.with_name("postgres"), *options.split()]

    def url(self, database="postgres"):
        return f"postgres://arena@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, *, migrated=False):
        template = self.migrated_template if migrated else "template1"
        return self._create(f"site{next(self.numbers)}", template)

    @cached_property
    def migrated_template(self):
        def write(path):
            migrate(DATABASE_URL=(url := self.new_database()))
            self._run("pg_dump", "--file", path, url)

        dump, url = cached_file("sql", write), self._create("migrated", "template1")
        options = ["--no-psqlrc", "--single-transaction", "--set", "ON_ERROR_STOP=1"]
        self._run("psql", *options, "--file", dump, url)
        return "migrated"

    def _run(self, program, *arguments):
        command = [self.initdb.with_name(program), *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def _create(self, name, template):
        with psycopg.connect(self.url(), autocommit=True) as session:
            session.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


class PgBouncer(PostgreSQL):
    """In transaction mode, and taking the server's sessions in turn."""

    stop_signal = signal.SIGQUIT

    def __init__(self, server):
        self.program, self.server, self.user = (
            require("pgbouncer", "/usr/sbin"),
            server,
            server.user,
        )

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        Path(self.folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.server.port} user=arena\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )

    def command(self):
        return [self.program, "pgbouncer.ini"]

    def new_database(self, **options):
        return self.url(self.server.new_database(**options).rpartition("/")[2])


class Redis(Service):
    def __init__(self, *options):
        self.program, self.options = require("redis-server"), options

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [self.program, *address, "--save", "", *self.options]

    @contextmanager
    def hanging(self):
        """It accepts connections, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    @contextmanager
    def subscription(self):
        client = redis.Redis.from_url(self.url)
        with client, client.pubsub(ignore_subscribe_messages=True) as messages:
            messages.psubscribe("*")
            yield messages

    def listeners(self):
        """The most subscribers that any one channel has."""
        with redis.Redis.from_url(self.url) as client:
            counts = client.pubsub_numsub(*client.pubsub_channels())
        return max((count for _, count in counts), default=0)


class Caddy(Service):
    """The project's own Caddyfile, with TLS from an authority that lasts as long as the test."""

    def __init__(self, url, sites):
        self.program, self.url, self.sites = require("caddy"), url, sites

    def prepare(self):
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], self.folder)
        self.environment = homes | {
            "FREECELL_URL": self.url,
            "UPSTREAMS": " ".join(f"127.0.0.1:{site.port}" for site in self.sites),
            "HTTP_PORT": str(self.port),
            "BIND": "127.0.0.1",
        }

    def command(self):
        return [self.program, "run", "--config", ROOT / "Caddyfile"]

    def trust(self):
        root = Path(self.folder, "caddy/pki/authorities/local/root.crt")
        return ssl.create_default_context(cafile=root)

    def answers(self):
        try:
            with socket.create_connection(("127.0.0.1", int(self.url.rpartition(":")[2]))) as plain:
                self.trust().wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            return False
        return True
