"""Both ends of a child process that never outlives its parent.

The parent writes one line of JSON, the order, and keeps the pipe open. However the parent ends, the system closes
that pipe, and the child exits. The child answers in lines of JSON.
"""

import asyncio
import json
import os
import signal
import sys
import threading
from asyncio.subprocess import PIPE
from contextlib import suppress
from typing import Any

from dayloom.extras import Extra
from dayloom.i18n import Text, pack, unpack

_LOG_BYTES = 4096


class Child:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._log = b""
        self._logging = asyncio.create_task(self._keep_log())

    @staticmethod
    async def start(module: str, **order: Any) -> "Child":
        """The order goes through the pipe, since other users can read a command line."""
        # -P: a file in the working directory must not shadow a library.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", module, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
        assert process.stdin
        process.stdin.write(json.dumps(order).encode() + b"\n")
        return Child(process)

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def read(self) -> dict[str, Any] | None:
        """The next report, or None once the child has ended."""
        assert self._process.stdout
        line = await self._process.stdout.readline()
        if not line:
            return None
        return {name: unpack(fact) if isinstance(fact, str) else fact for name, fact in json.loads(line).items()}

    async def last_words(self) -> str:
        """Why a child ended without reporting, as far as it said."""
        await self._logging
        lines = self._log.decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if "error" in line.lower()]
        if not lines:
            return Text("exit code {code}", code=await self._process.wait())
        return (errors[0] if errors else lines[-1])[:300]

    async def stop(self) -> None:
        if self.alive:
            _kill_children_of(self._process.pid)
        with suppress(ProcessLookupError):
            self._process.kill()
        assert self._process.stdin
        self._process.stdin.close()
        await self._process.wait()

    async def _keep_log(self) -> None:
        assert self._process.stderr
        while chunk := await self._process.stderr.read(_LOG_BYTES):
            self._log = (self._log + chunk)[-_LOG_BYTES:]


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then stops us.
        self.order: dict[str, Any] = json.loads(sys.stdin.readline())
        # ONNX Runtime, which finds the speech for Whisper, would otherwise report its use to Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        # Reports get the real standard output to themselves: libraries print there too.
        self._reports = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
        threading.Thread(target=self._exit_with_parent, daemon=True).start()

    def report(self, **facts: Any) -> None:
        facts = {name: pack(fact) if isinstance(fact, str) else fact for name, fact in facts.items()}
        print(json.dumps(facts), file=self._reports, flush=True)

    def load(self, *extras: Extra) -> None:
        """Import them, and report the progress of any that must be installed first."""
        for extra in extras:
            extra.load(lambda name, done, total: self.report(phase="downloading", runtime=name, done=done, total=total))

    @staticmethod
    def _exit_with_parent() -> None:
        os.read(0, 1)
        try:
            _kill_children_of(os.getpid())
        finally:
            os._exit(0)


def _kill_children_of(pid: int) -> None:
    """A child that is installing its libraries has an installer running."""
    import psutil

    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            process.kill()
