"""A real `dayloom serve` process on a scratch folder."""

import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from dayloom.clock import SystemClock
from dayloom.engine.core.engine import Engine
from dayloom.formats.config_file import ConfigFile
from dayloom.store.database import Database


def until(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(0.05)
    return value


def clean_environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith("DAYLOOM_")}
    return kept | {"DAYLOOM_FIND_PORTS": "none"}  # No test may knock at a developer's own model servers.


class Server:
    """`url` is its address and `api` a client for /api/v1. It keeps its port when it is started again."""

    def __init__(self, folder: Path, *arguments, env=None, command="serve"):
        self.data = folder / "data"
        self._log = folder / "server.log"
        self._command = [sys.executable, "-m", "dayloom", command, "--no-browser", "--data", str(self.data), *arguments]
        self._env = clean_environment() | (env or {})
        self._port = "0"
        self._clients = []

    def __enter__(self):
        self.start()
        self.api = self.client()
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._clients.append(httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=30, trust_env=False))
        return self._clients[-1]

    @contextmanager
    def work(self, user):
        """A transaction beside the server, to set up what no route can."""
        config = ConfigFile(self.data / "config.toml", self._env)
        url = self._env.get("DAYLOOM_DATABASE_URL")
        engine = Engine(
            Database(url) if url else Database.in_folder(self.data), SystemClock(), None, lambda: config.settings
        )
        with closing(engine), engine.work(user) as work:
            yield work

    def start(self):
        with self._log.open("ab") as log:
            command = [*self._command, "--port", self._port]
            self.process = subprocess.Popen(command, env=self._env, stdout=subprocess.PIPE, stderr=log, text=True)
        for line in self.process.stdout:
            if "http://" in line:
                self.url = line.split()[-1]
                self._port = self.url.rpartition(":")[2]
                return
        self.process.communicate()
        raise RuntimeError(self.log)

    def stop(self):
        """Ask it to stop, and return its exit code."""
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
