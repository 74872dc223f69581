"""Text into vectors, for recall by meaning: from an OpenAI-compatible `/embeddings`, or the built-in model."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING, Any

from dayloom.errors import ModelError
from dayloom.formats.settings import BUILT_IN, Settings
from dayloom.i18n import Text
from dayloom.models.direct import connect, post
from dayloom.models.endpoint import Endpoint
from dayloom.models.failures import failure
from dayloom.models.gate import Gate
from dayloom.models.local.model import LocalModel
from dayloom.models.local.recipe import MINILM
from dayloom.models.local.server import LocalServer

if TYPE_CHECKING:
    from dayloom.models.connection import ModelHttp

REPLY_WAITS_SECONDS = 2
_BACKGROUND_SECONDS = 60
_REST_SECONDS = 30
_LONGEST_VECTOR = 8192
_BUILT_IN_CONTEXT = 512


class ConfiguredEmbedder:
    """The engine's Embedder. It reads the settings at every call."""

    def __init__(self, settings: Callable[[], Settings], *, built_in: LocalModel | None = None) -> None:
        self.built_in = built_in or LocalModel(MINILM)
        self._settings = settings
        self._local = LocalServer(embeds=True)
        self._gate = Gate(lambda: 1, interrupts=True)
        self._connection: tuple[Endpoint, ModelHttp] | None = None
        self._slow_until = 0.0

    async def embed(self, texts: Sequence[str], *, urgent: bool) -> list[list[float]]:
        if urgent and time.monotonic() < self._slow_until:
            raise ModelError("timeout", Text("The embedding model did not answer in time."))
        try:
            # The wait for a reply includes its place in the queue, and the loading of the model.
            async with asyncio.timeout(REPLY_WAITS_SECONDS if urgent else None):
                return await self._gate.run(lambda: self._ask(texts), urgent=urgent)
        except TimeoutError:
            self._slow_until = time.monotonic() + _REST_SECONDS
            raise ModelError("timeout", Text("The embedding model did not answer in time.")) from None

    async def aclose(self) -> None:
        await self.built_in.cancel()
        await self._local.stop()
        await self._disconnect()

    async def _ask(self, texts: Sequence[str]) -> list[list[float]]:
        name, endpoint = self._settings().recall.embedding_model, await self._endpoint()
        if self._connection is None or self._connection[0] != endpoint:
            await self._disconnect()
            self._connection = endpoint, await asyncio.to_thread(connect, endpoint)
        try:
            async with asyncio.timeout(_BACKGROUND_SECONDS):
                read, body = partial(_vectors, count=len(texts)), {"model": name, "input": list(texts)}
                return await post(self._connection[1], endpoint, "embeddings", read, json=body)
        except TimeoutError:
            raise failure("timeout", endpoint) from None

    async def _endpoint(self) -> Endpoint:
        settings = self._settings()
        chosen = settings.recall
        if chosen.embedding_model == BUILT_IN:
            path = self.built_in.require(Text("The embedding model is still being installed."))
            return await self._local.serve(path, _BUILT_IN_CONTEXT)
        await self._local.stop()
        for provider in settings.api_providers:
            if provider.name == chosen.api_provider and provider.client_type == "openai":
                return Endpoint.of(provider)
        raise ModelError("no_model", Text("recall.api_provider must name an OpenAI-compatible provider."))

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection[1].aclose()


def _vectors(answer: Any, count: int) -> list[list[float]]:
    items = sorted(answer["data"], key=lambda item: item.get("index") or 0)
    vectors = [[float(number) for number in item["embedding"]] for item in items]
    alike = len(vectors) == count and all(0 < len(one) == len(vectors[0]) <= _LONGEST_VECTOR for one in vectors)
    if not alike or not all(isfinite(sum(one)) for one in vectors):
        raise ValueError("The answer does not hold one vector for each text.")
    return vectors
