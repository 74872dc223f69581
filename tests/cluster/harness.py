"""Real Temporal, `dayloom serve` and `dayloom worker` processes on loopback."""

import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import timedelta

import tomlkit

from dayloom.clock import SystemClock
from dayloom.engine.core.engine import Engine
from dayloom.formats.settings import Settings
from dayloom.life.chat import Silence
from dayloom.store.database import Database
from tests.fakes.postgres import free_port
from tests.needs import program
from tests.server import Server, clean_environment, until

PATIENCE = 150
"""Seconds. It is only ever used up on a machine that is busy with something else."""
READY = "Taking turns"
NO_PAUSES = {"pacing": {"typing": False, "jitter": 0, "gather_seconds": 0}}


class Process:
    def __init__(self, command, log, env=None):
        self._command, self._log = command, log
        self._env = {name: value for name, value in clean_environment().items() if not name.startswith("TEMPORAL_")}
        self._env |= env or {}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Temporal(Process):
    """The development server. It keeps its data in `file`, so that it can be started again."""

    def __init__(self, folder):
        self._program, port = program("temporal"), free_port()
        self.address, self.file = f"127.0.0.1:{port}", folder / "temporal.db"
        options = ["--headless", "--ip=127.0.0.1", f"--port={port}", f"--db-filename={self.file}"]
        pragmas = ["--sqlite-pragma=journal_mode=WAL", "--sqlite-pragma=synchronous=OFF"]
        super().__init__([self._program, "server", "start-dev", *options, *pragmas], folder / "temporal.log")

    def start(self):
        super().start()
        until(self._is_healthy, PATIENCE)

    def _is_healthy(self):
        assert self.process.poll() is None, self.log
        check = [self._program, "operator", "cluster", "health", f"--address={self.address}"]
        return subprocess.run(check, env=self._env, capture_output=True).returncode == 0


def write_config(folder, model, **provider):
    (folder / "data").mkdir(exist_ok=True)
    config = model.config(parallel=True, **provider) | NO_PAUSES
    config["models"][0]["vision"] = True
    (folder / "data/config.toml").write_text(tomlkit.dumps(config), encoding="utf-8")


class Cluster(ExitStack):
    """Its processes share one data folder. Each has its name in its model key, which tells who made a call."""

    def __init__(self, folder, database_url, model):
        super().__init__()
        self.folder, self.database_url, self.model = folder, database_url, model
        self.temporal = Temporal(folder)
        write_config(folder, model)

    def __enter__(self):
        self.enter_context(self.temporal)
        self.engine = self.enter_context(bystander(Database(self.database_url)))
        return self

    def _env(self, name):
        cluster = {"DAYLOOM_DATABASE_URL": self.database_url, "DAYLOOM_TEMPORAL": self.temporal.address}
        return cluster | {"DAYLOOM_API_KEY": key_of(name)}

    def serve(self, name):
        (self.folder / name).mkdir()
        (self.folder / name / "data").symlink_to(self.folder / "data")
        return self.enter_context(Server(self.folder / name, env=self._env(name)))

    def worker(self, name, *options):
        command = [sys.executable, "-m", "dayloom", "worker", f"--data={self.folder / 'data'}", *options]
        return self.enter_context(Process(command, self.folder / f"{name}.log", self._env(name)))


def key_of(name):
    return f"secret-key-of-{name}"


def wait_until_ready(*processes):
    def is_ready(process):
        assert process.process.poll() is None, process.log
        return READY in process.log

    until(lambda: all(map(is_ready, processes)), PATIENCE)


def bystander(database):
    """An engine that takes no turns and sends no signals."""
    settings = Settings.model_validate(NO_PAUSES)
    return closing(Engine(database, SystemClock(), None, lambda: settings))


def fall_silent(engine, user, chats):
    """As if the user had last written two hours ago: while Idle, long enough for one check-in and not for two."""
    with engine.work(user) as work:
        then = work.now - timedelta(hours=2)
        for chat in chats:
            work.save_chat(replace(work.chat(chat), silence=Silence(then, then)))
