"""Voice notes into text, by an OpenAI-compatible `/audio/transcriptions` or by Whisper on this machine."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path
from typing import Any

from dayloom.errors import ModelError
from dayloom.extras import FASTER_WHISPER, PYAV
from dayloom.formats.settings import BUILT_IN, Provider, Settings
from dayloom.i18n import Text
from dayloom.models.direct import connect, post
from dayloom.models.endpoint import Endpoint
from dayloom.models.failures import failure
from dayloom.models.local.child import Child
from dayloom.models.local.model import LocalModel, delete
from dayloom.models.local.recipe import WHISPER
from dayloom.models.local.whisper import hear
from dayloom.models.probe import Probe
from dayloom.writing.prompt import Answer

_SAMPLE = Path(__file__).with_name("hello.mp3")
"""“This is a test of voice notes”, in Piper's voice made from the public-domain LJ Speech recordings."""


class ConfiguredTranscriber:
    """The engine's Transcriber. It reads the settings at every call."""

    def __init__(self, settings: Callable[[], Settings], *, built_in: LocalModel | None = None) -> None:
        self.built_in = built_in or LocalModel(WHISPER)
        self._settings = settings
        self._one_at_a_time = asyncio.Lock()
        self._fetching: Child | None = None

    async def transcribe(self, recording: bytes) -> Answer:
        # Whisper and the services know "zh", but not "zh-CN".
        return await self._transcribe(recording, re.split("[-_]", self._settings().transcription.language.lower())[0])

    async def probe(self) -> Probe:
        began = time.perf_counter()
        try:
            heard = (await self._transcribe(_SAMPLE.read_bytes(), "en")).text
        except ModelError as error:
            return Probe(False, error.cause, str(error), time.perf_counter() - began)
        if not heard:
            return Probe(False, "empty", Text("It heard no words in the test recording."), time.perf_counter() - began)
        return Probe(True, None, heard, time.perf_counter() - began)

    async def prepare(self) -> None:
        """Begin to install what the first voice note would wait for."""
        model = self._settings().transcription.model
        if model == BUILT_IN:
            self.built_in.begin()
        elif model and not (PYAV.present or self._fetching):
            self._fetching = await Child.start("dayloom.models.local.fetch_decoder")

    async def remove_built_in(self) -> None:
        await self.built_in.remove()
        await asyncio.to_thread(delete, FASTER_WHISPER.folder)

    async def aclose(self) -> None:
        await self.built_in.cancel()
        if self._fetching:
            await self._fetching.stop()

    async def _transcribe(self, recording: bytes, language: str) -> Answer:
        settings = self._settings()
        model = settings.transcription.model
        if not model:
            raise ModelError("no_model", Text("Nothing is set up to turn voice notes into text. See Settings, Models."))
        if model != BUILT_IN:
            return Answer(await _ask_service(_provider(settings), model, language, recording), model=model)
        async with self._one_at_a_time:
            folder = self.built_in.require(Text("Whisper is still being installed."))
            return Answer(await hear(folder, recording, language), model=self.built_in.recipe.title)


def _provider(settings: Settings) -> Provider:
    for provider in settings.api_providers:
        if provider.name == settings.transcription.api_provider and provider.client_type == "openai":
            return provider
    raise ModelError("no_model", Text("transcription.api_provider must name an OpenAI-compatible provider."))


async def _ask_service(provider: Provider, model: str, language: str, recording: bytes) -> str:
    endpoint = Endpoint.of(provider)
    fields = {"model": model, "response_format": "json"} | ({"language": language} if language else {})
    files = {"file": ("recording.mp3", recording, "audio/mpeg")}  # OpenAI tells the format by the name.
    try:
        async with aclosing(await asyncio.to_thread(connect, endpoint)) as http, asyncio.timeout(provider.timeout):
            return await post(http, endpoint, "audio/transcriptions", _text, data=fields, files=files)
    except TimeoutError:
        raise failure("timeout", endpoint) from None


def _text(answer: Any) -> str:
    return " ".join(answer["text"].split())
