"""The one wiring: what an engine is made of, and what runs beside it.

| Who | Its engine | In the background |
|---|---|---|
| A command | `open_runtime` | Nothing, so it may run beside a server |
| The server, the demo | `open_runtime` | `Background`, as "server" |
| The library | `open_runtime` | `Background`, as "library" |
| A cluster's worker | `open_runtime` | `Background`, as "worker" |
| The simulator, the benchmark | `build_engine` | Nothing: they drive a runner themselves |

Whatever only some of them need is imported where it is used, so that the others start without it.
"""

import asyncio
import logging
import os
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from dayloom.clock import Clock, SystemClock
from dayloom.data_folder import database_file, open_config, open_database
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.ports import Announcer, Embedder, Model, Transcriber
from dayloom.engine.core.reconfiguring import try_models_again
from dayloom.engine.core.upkeep import watch_clock_and_prune
from dayloom.engine.users.commands import ensure_owner
from dayloom.formats.config import merged
from dayloom.formats.settings import Settings
from dayloom.runners.embedded import LOOK_SECONDS, EmbeddedRunner
from dayloom.store.database import Database
from dayloom.store.failures import explained
from dayloom.writing.crisis import signals_self_harm

if TYPE_CHECKING:
    from dayloom.engine.delivery.contract import Account, Channel
    from dayloom.formats.config_file import ConfigFile
    from dayloom.models import ConfiguredModels
    from dayloom.runners.temporal.runner import TemporalRunner

Role = Literal["server", "library", "worker"]
BackgroundJob = Coroutine[None, None, None]
"""It runs until it is cancelled, and outlasts its own failures: in a server, one that raises stops them all."""

log = logging.getLogger(__name__)


def build_engine(
    database: Database,
    clock: Clock,
    model: Model,
    settings: Callable[[], Settings],
    *,
    crisis_check: Callable[[str], bool] = signals_self_harm,
    seeds: Random | None = None,
    embedder: Embedder | None = None,
    transcriber: Transcriber | None = None,
    announce: Announcer | None = None,
) -> Engine:
    """With `seeds`, a run can be repeated: all chance is drawn from them, and no thread decides an order."""
    engine = partial(Engine, database, clock, model, settings, crisis_check=crisis_check)
    engine = partial(engine, embedder=embedder, transcriber=transcriber, announce=announce)
    return engine(new_seed=partial(seeds.getrandbits, 48), threaded=False) if seeds else engine()


@dataclass(frozen=True)
class Runtime:
    """An open data folder. Whoever calls `models` closes it, on the same event loop."""

    folder: Path
    config: "ConfigFile"
    models: "ConfiguredModels"
    engine: Engine
    owner: int

    def start_logging(self, *secrets: str) -> None:
        """For a process of our own: a program that embeds the library has its own logging."""
        from dayloom import logs

        logs.configure(
            os.environ.get("DAYLOOM_LOG") or "info",
            lambda: [*secrets, *(each.api_key.get_secret_value() for each in self.config.settings.api_providers)],
        )


@contextmanager
def open_runtime(
    folder: Path,
    *,
    clock: Clock | None = None,
    choose_model: Callable[[Model, Callable[[], Settings]], Model] = lambda configured, _: configured,
    overrides: Mapping[str, Any] | None = None,
    crisis_check: Callable[[str], bool] = signals_self_harm,
    scratch: bool = False,
) -> Iterator[Runtime]:
    """It takes no turns: `Background` does.

    Args:
        choose_model: Given the models of config.toml and the settings, gives what the engine is to call.
        overrides: Sections that win over config.toml, whose later changes are then not followed.
        scratch: The data will be thrown away, so it stays in the folder and nothing waits for the disk.
    """
    from dayloom.channels.registry import announce
    from dayloom.models import ConfiguredModels

    config = open_config(folder)
    fixed = merged(config.settings, overrides) if overrides else None

    def settings() -> Settings:
        return fixed or config.settings

    models = ConfiguredModels(settings)
    model = choose_model(models, settings)
    with explained(folder if scratch else database_file(folder) or "PostgreSQL"):
        database = Database.in_folder(folder, durable=False) if scratch else open_database(folder)
        engine = build_engine(
            database,
            clock or SystemClock(),
            model,
            settings,
            crisis_check=crisis_check,
            embedder=models.embedder,
            transcriber=models.transcriber,
            announce=announce,
        )
        with closing(engine):
            yield Runtime(folder, config, models, engine, ensure_owner(engine))


class Background:
    """All that a process does unasked. Make it on the event loop that will run it."""

    def __init__(
        self,
        runtime: Runtime,
        role: Role,
        *,
        temporal: str | None = None,
        channels: "Mapping[str, Callable[[Account], Channel]] | None" = None,
        answers: bool = True,
    ) -> None:
        """
        Args:
            temporal: Its address, in a cluster.
            channels: A program's own platforms, by name.
            answers: Whether what is written to a bot gets a reply from us.
        """
        self._runtime, self._engine, self._role = runtime, runtime.engine, role
        self._channels, self._answers = channels, answers
        self._loop = asyncio.get_running_loop()
        self._runner = self._choose_runner(temporal)

    def jobs(self) -> list[BackgroundJob]:
        """The one list. Work that is due at a time is no job but a turn (engine/turns.py), which simulations run."""
        jobs: list[tuple[Callable[[], BackgroundJob], set[Role]]] = [
            (self._runner.run, {"server", "library", "worker"}),
            (self._connect_bots, {"server", "library"}),
            (partial(watch_clock_and_prune, self._engine), {"server", "library"}),
            (self._watch_config, {"server", "worker"}),
            (self._watch_installs, {"server"}),
        ]
        return [start() for start, roles in jobs if self._role in roles]

    def apply_settings(self) -> None:
        """After a change to the config. It blocks, so call it off the event loop."""
        self._loop.call_soon_threadsafe(self._runner.wake)
        if self._role == "server":  # The owner's open pages show the settings.
            with self._engine.work(self._runtime.owner) as work:
                work.touch()

    def _choose_runner(self, temporal: str | None) -> "EmbeddedRunner | TemporalRunner":
        if temporal is None:
            return EmbeddedRunner(self._engine)
        from dayloom.runners.temporal.runner import TemporalRunner

        return TemporalRunner(self._engine, temporal, hears_others=self._role != "worker")

    def _connect_bots(self) -> BackgroundJob:
        from dayloom.channels import open_channel
        from dayloom.engine.delivery.connections import Connections

        opener = partial(open_channel, engine=self._engine, own=self._channels)
        return Connections(self._engine, opener, answers=self._answers).run()

    async def _watch_config(self) -> None:
        config = self._runtime.config
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                error = config.error
                if await asyncio.to_thread(config.refresh) or config.error is not error:
                    await asyncio.to_thread(self.apply_settings)
            except Exception:
                log.exception("Could not apply the settings")

    async def _watch_installs(self) -> None:
        """Begins those that the settings call for. Once a starter is in, what gave up for want of it is tried again."""
        models, prepared, was_ready = self._runtime.models, None, None
        while True:
            try:
                if (settings := self._engine.settings) is not prepared:
                    prepared = settings
                    await models.prepare()
                ready = {name for name, model in models.starters.models.items() if model.state.phase == "ready"}
                if was_ready is not None and ready - was_ready:
                    await asyncio.to_thread(try_models_again, self._engine)
                was_ready = ready
            except Exception:
                log.exception("Could not take up a model on this machine")
            await asyncio.sleep(LOOK_SECONDS)
