"""A model that runs on this machine: installed once for all data folders, in the background."""

import asyncio
import shutil
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from dayloom.errors import InstallCause, InstallError, ModelError
from dayloom.extras import cache_folder
from dayloom.i18n import Text, Translated
from dayloom.models.local.child import Child
from dayloom.models.local.recipe import Recipe


# The API named it when the starter was the only such model.
@dataclass(frozen=True, slots=True)
class StarterState:
    phase: Literal["absent", "downloading", "converting", "ready", "failed"]
    done: int = 0
    total: int = 0
    """Bytes of weights; `done` of them have been through this phase."""
    cause: InstallCause | None = None
    message: Translated = ""
    runtime: str = ""
    """The library that runs the model, while that is what downloads. The bytes are then its own, roughly."""


class LocalModel:
    def __init__(self, recipe: Recipe, folder: Path | None = None) -> None:
        self.recipe = recipe
        self.path = (folder or cache_folder() / "models") / recipe.file_name
        self._state = self._absent = StarterState("absent", total=recipe.weights_bytes)
        self._installing: asyncio.Task[None] | None = None

    @property
    def state(self) -> StarterState:
        if self.path.exists() and all(extra.present for extra in self.recipe.runtime):
            return replace(self._absent, phase="ready", done=self._absent.total)
        return self._state

    def require(self, installing: str) -> Path:
        """Its file, or a ModelError. Choosing it is asking for it, so an install that was cut short goes on."""
        state = self.state
        if state.phase == "ready":
            return self.path
        if state.phase == "failed":
            raise ModelError("no_model", state.message)
        self.begin()
        raise ModelError("unreachable", installing, retry_after=10)

    def begin(self) -> None:
        if self.state.phase in ("absent", "failed"):
            self._state = replace(self._absent, phase="downloading")
            self._installing = asyncio.create_task(self._build())

    async def install(self) -> Path:
        self.begin()
        if self._installing:
            await asyncio.wait([self._installing])
        state = self.state
        if state.phase != "ready":
            raise InstallError(state.cause or "broken", state.message or Text("The install was cancelled."))
        return self.path

    async def cancel(self) -> None:
        """The weights that have been downloaded are kept for next time."""
        if self._installing and self._installing.cancel():
            await asyncio.wait([self._installing])
            self._state = self._absent

    async def remove(self) -> None:
        """The model, and any part of its download."""
        await self.cancel()
        self._state = self._absent
        for path in self.path.parent.glob(f"{self.path.stem}.*"):
            if path.suffix != ".lock":
                await asyncio.to_thread(delete, path)

    async def _build(self) -> None:
        try:
            child = await Child.start("dayloom.models.local.build", recipe=asdict(self.recipe), path=str(self.path))
        except OSError as error:
            self._fail(Text("The install could not start: {error}.", error=error))
            return
        try:
            while report := await child.read():
                self._state = replace(self._absent, **report)
            if self.state.phase == "ready":
                self._state = self._absent  # What is true if the file is ever deleted.
            elif self._state.phase != "failed":
                reason = await child.last_words()
                self._fail(Text("The install stopped unexpectedly ({reason}). Try again.", reason=reason))
        finally:
            await child.stop()

    def _fail(self, message: str) -> None:
        self._state = replace(self._absent, phase="failed", cause="broken", message=message)


def delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
