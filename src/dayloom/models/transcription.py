"""Voice notes into text, by an OpenAI-compatible `/audio/transcriptions`."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from typing import Any

from dayloom.errors import ModelError
from dayloom.formats.settings import Provider, Settings
from dayloom.i18n import Text
from dayloom.models.direct import connect, post
from dayloom.models.endpoint import Endpoint
from dayloom.models.failures import failure
from dayloom.writing.prompt import Answer


class ConfiguredTranscriber:
    """The engine's Transcriber. It reads the settings at every call."""

    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings

    async def transcribe(self, recording: bytes) -> Answer:
        settings = self._settings()
        chosen = settings.transcription
        if not chosen.model:
            raise ModelError("no_model", Text("Nothing is set up to turn voice notes into text. See Settings, Models."))
        text = await _ask_service(_provider(settings), chosen.model, chosen.language, recording)
        return Answer(text, model=chosen.model)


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
