"""`dayloom doctor`"""

import asyncio
import os
import shutil
import socket
import sys
from collections.abc import Iterator
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Literal, get_args

from sqlalchemy.exc import DBAPIError

from dayloom.cli.options import DEFAULT_DATA, DataFolder
from dayloom.errors import DayloomError
from dayloom.formats.settings import ModelTask
from dayloom.models import Probe
from dayloom.runtime import Runtime, open_runtime
from dayloom.store import backup, channels, upkeep
from dayloom.store.failures import WORDS

Finding = tuple[Literal["ok", "warn", "FAIL"], str]

_LITTLE_SPACE = 500 * 2**20
_LATE = timedelta(minutes=10)


def doctor(*, data: DataFolder = DEFAULT_DATA) -> None:
    """Check the settings, the database, the models and the channels. It makes one short call to each model."""
    failed = False
    for verdict, text in _findings(data):
        print(f"{verdict:5}{text}", flush=True)
        failed |= verdict == "FAIL"
    sys.exit(failed)


def _findings(folder: Path) -> Iterator[Finding]:
    yield "ok", f"Dayloom {version('dayloom')} on Python {sys.version.split()[0]}, with its data in {folder}"
    try:
        with open_runtime(folder) as runtime:
            for check in (_disk, _settings, _database, _temporal, _models, _channels):
                yield from check(runtime)
    except DayloomError as error:
        yield "FAIL", str(error)
    except DBAPIError as error:
        yield "FAIL", f"The database cannot be used: {error.orig}"


def _disk(runtime: Runtime) -> Iterator[Finding]:
    free = shutil.disk_usage(runtime.folder).free
    yield "ok" if free > _LITTLE_SPACE else "warn", f"{free / 2**30:.1f} GiB is free on its disk"


def _settings(runtime: Runtime) -> Iterator[Finding]:
    yield "ok", f"{runtime.config.path.name} can be read"
    yield from (("warn", warning) for warning in runtime.config.warnings)


def _database(runtime: Runtime) -> Iterator[Finding]:
    now = runtime.engine.clock.now()
    with runtime.engine.database.reading() as db:
        if damage := backup.damage(db):
            yield "FAIL", f"{WORDS['damaged']} SQLite says: {' '.join(damage.split())}"
            return
        yield "ok", f"The database ({db.dialect.name}) is sound"
        if late := sum(backlog.count for backlog in upkeep.backlog(db, now - _LATE).values()):
            yield (
                "warn",
                f"{late} turns are over 10 minutes late. Is `dayloom serve` running, and the model keeping up?",
            )


def _temporal(_runtime: Runtime) -> Iterator[Finding]:
    if address := os.environ.get("DAYLOOM_TEMPORAL"):
        host, _, port = address.rpartition(":")
        try:
            socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
            yield "ok", f"Temporal's port is open at {address}"
        except (OSError, ValueError) as error:
            yield "FAIL", f"Temporal cannot be reached at {address} (host:port): {error}"


def _models(runtime: Runtime) -> Iterator[Finding]:
    settings = runtime.config.settings
    providers = {provider.name: provider for provider in settings.api_providers}
    used = {m.name: m for task in get_args(ModelTask) for m in settings.models_for(task)}

    async def probes() -> tuple[list[Probe], Probe | None]:
        try:
            chat = [await runtime.models.probe(providers[model.api_provider], model) for model in used.values()]
            return chat, await runtime.models.transcriber.probe() if settings.transcription.model else None
        finally:
            await runtime.models.aclose()

    if not used:
        yield "warn", "No model is chosen, so nobody can answer. Pick one in the app's settings."
    answers, heard = asyncio.run(probes())
    if heard:
        yield (
            ("ok", f"A test recording was heard as: {heard.message}")
            if heard.ok
            else ("FAIL", f"Voice notes: {heard.message}")
        )
    for name, probe in zip(used, answers, strict=True):
        yield (
            ("ok", f"Model {name} answered in {probe.seconds:.1f} s")
            if probe.ok
            else ("FAIL", f"Model {name}: {probe.message}")
        )
        if probe.sees is False and (used[name].vision or used[name] in settings.models_for("vision")):
            yield "warn", f"Model {name} is to be shown pictures, but did not see the one that it was tested with."


def _channels(runtime: Runtime) -> Iterator[Finding]:
    with runtime.engine.database.reading() as db:
        accounts = channels.find_accounts(db, enabled=True)
    for account in (account for account in accounts if account.problem):
        yield "warn", f"Channel {account.id} ({account.platform}) last reported {account.problem}: see its set-up page"
