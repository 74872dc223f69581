"""Keeps llama.cpp running for whichever GGUF file is being asked."""

import asyncio
import os
import secrets
from pathlib import Path

from dayloom.errors import ModelError
from dayloom.i18n import Text
from dayloom.models.endpoint import COMPATIBLE, Endpoint
from dayloom.models.local.child import Child

_LOAD_SECONDS = 300


class LocalServer:
    """One model in memory at a time, started on first need and again after it dies. For one caller at a time."""

    def __init__(self, *, embeds: bool = False) -> None:
        self._embeds = embeds
        self.endpoint: Endpoint | None = None
        self._child: Child | None = None
        self._serving: tuple[Path, int] | None = None
        self._key = ""

    async def serve(self, path: Path, context_size: int) -> Endpoint:
        """A caller that is cancelled leaves the model loading, and the next one picks up the wait."""
        if not (self._child and self._child.alive and self._serving == (path, context_size)):
            found = await asyncio.to_thread(_checked, path)
            await self.stop()
            self._serving, self._key = (path, context_size), secrets.token_urlsafe()
            self._child = await Child.start(
                "dayloom.models.local.serve",
                path=str(found),
                context_size=context_size,
                key=self._key,
                embeds=self._embeds,
            )
        if self.endpoint is None:
            self.endpoint = await self._loaded(self._child, path)
        return self.endpoint

    async def stop(self) -> None:
        child, self._child, self.endpoint = self._child, None, None
        if child:
            await child.stop()

    async def _loaded(self, child: Child, path: Path) -> Endpoint:
        try:
            async with asyncio.timeout(_LOAD_SECONDS) as limit:
                while report := await child.read():
                    if "problem" in report:
                        await self.stop()
                        raise ModelError("no_model", report["problem"])
                    if "runtime" in report:  # llama.cpp is being installed first.
                        limit.reschedule(asyncio.get_running_loop().time() + _LOAD_SECONDS)
                        continue
                    return Endpoint(COMPATIBLE, f"{report['address']}/v1", self._key, label=path.name)
                reason = await child.last_words()
        except TimeoutError:
            reason = Text("still not ready after {seconds} seconds", seconds=_LOAD_SECONDS)
        await self.stop()
        message = Text(
            "{name} could not be loaded. It may be damaged, or too large for this machine's memory ({reason}).",
            name=path.name,
            reason=reason,
        )
        raise ModelError("server", message)


def _checked(path: Path) -> Path:
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    try:
        with path.open("rb") as file:
            if file.read(4) == b"GGUF":
                return path
    except (OSError, ValueError):
        raise ModelError(
            "not_found", Text("There is no readable file at {path}. Give a GGUF file's full path.", path=path)
        ) from None
    raise ModelError("not_found", Text("{name} is not a GGUF file. Download the model in that format.", name=path.name))
