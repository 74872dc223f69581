"""A real PostgreSQL on loopback, in a scratch folder.

Import the fixture `postgres_url`: an empty database, on one server that the whole run shares.
A test that stops the server makes its own, `with Postgres() as server`.
"""

import atexit
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import psycopg
import pytest

from dayloom.store.database import Database
from tests.needs import program
from tests.world import TestWorld

# PostgreSQL refuses to run as root.
_AS = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.getuid() == 0 else {}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, *, durable=False):
        self._bin = program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)).parent
        self._durable = durable
        self._numbers = itertools.count(1)
        self.port = free_port()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="dayloom-postgres-"))
        if _AS:
            shutil.chown(self._folder, "postgres")
        self._run("initdb", "--username=dayloom", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        settings = f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n"
        (self._folder / "data/postgresql.conf").write_text(f"{settings}fsync = {self._durable}\n")
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self):
        self._run("pg_ctl", "start", "--timeout=120", f"--log={self._folder / 'log'}")

    def crash(self):
        """No checkpoint and no goodbye to the clients: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://dayloom@127.0.0.1:{self.port}/{name}"

    def _run(self, name, *arguments):
        command = [self._bin / name, *arguments, f"--pgdata={self._folder / 'data'}"]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **_AS)
        assert done.returncode == 0, done.stdout + done.stderr


@cache
def shared_postgres():
    """A fixture is made anew for each module that imports it, whatever its scope."""
    server = Postgres().__enter__()
    atexit.register(server.__exit__)
    return server


@pytest.fixture
def postgres_url():
    return shared_postgres().new_database()


@pytest.fixture(name="world")
async def world_on_postgres(tmp_path, postgres_url):
    """A module that imports it runs its tests on PostgreSQL."""
    world = TestWorld(tmp_path, lambda: Database(postgres_url))
    yield world
    await world.close()
