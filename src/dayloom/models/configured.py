"""The models that the settings name: which one is asked, when, and which is next if it fails."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dayloom.errors import ModelError
from dayloom.formats.settings import ModelEntry, Provider, Settings
from dayloom.i18n import Text, joined
from dayloom.models.embedding import ConfiguredEmbedder
from dayloom.models.endpoint import Endpoint
from dayloom.models.failures import failure
from dayloom.models.gate import Gate
from dayloom.models.headroom import answer_tokens
from dayloom.models.local.model import LocalModel
from dayloom.models.local.server import LocalServer
from dayloom.models.local.starter import Starters, starters_in
from dayloom.models.probe import Probe
from dayloom.models.rests import Rests
from dayloom.models.samplers import RefusedSettingError, without
from dayloom.models.sight import sight_tests
from dayloom.models.time_limits import time_limit
from dayloom.models.transcription import ConfiguredTranscriber
from dayloom.writing.answers import without_reasoning
from dayloom.writing.briefs import MessageBrief
from dayloom.writing.prompt import MODEL_TASKS, Answer, Prompt, Turn, WastedError

if TYPE_CHECKING:
    from dayloom.models.client import ModelClient

log = logging.getLogger(__name__)

# It has a system text, as every real prompt does.
_PROBE = Prompt(
    "test", "You answer briefly.", (Turn("user", "Say hello in five words or fewer."),), max_tokens=32, temperature=0.5
)
_PROBE_SECONDS = 20
_LISTING_SECONDS = 20


class ConfiguredModels:
    """The engine's Model. It reads the settings at every call, and contacts nothing until it is called."""

    def __init__(self, settings: Callable[[], Settings], *, starters: Starters | None = None) -> None:
        self.starters = starters or Starters()
        self.embedder = ConfiguredEmbedder(settings)
        self.transcriber = ConfiguredTranscriber(settings)
        self._settings = settings
        self._local = LocalServer()
        self._shared_gate = Gate(lambda: settings().generation.max_calls_in_flight)
        self._own_gates: defaultdict[str, Gate] = defaultdict(_one_at_a_time)
        self._local_gate = _one_at_a_time()
        self._clients: dict[Endpoint, ModelClient] = {}
        self._in_use: Counter[Endpoint] = Counter()
        self._opening = asyncio.Lock()
        self._rests = Rests()

    @property
    def starter(self) -> LocalModel:
        """The one in use, or else the one that suits this machine."""
        return self.starters.models[self.starters.default(self._settings())]

    async def prepare(self) -> None:
        """Begin to install what the settings will need, such as a starter's runtime after an upgrade."""
        for name in starters_in(self._settings()):
            if self.starters.models[name].path.exists():
                self.starters.models[name].begin()
        await self.transcriber.prepare()

    async def complete(self, prompt: Prompt, *, urgent: bool) -> Answer:
        settings = self._settings()
        providers = {provider.name: provider for provider in settings.api_providers}
        errors: list[ModelError] = []
        wasted: tuple[Answer, ...] = ()
        choices = ((providers[entry.api_provider], entry) for entry in _candidates(settings, prompt))
        for provider, entry in self._rests.in_order(choices):
            try:
                answer = await self._ask(provider, entry, prompt, urgent=urgent)
            except ModelError as error:
                log.warning("Model %r gave no answer: %s", entry.name, error)
                self._rests.failed((provider, entry), error)
                errors.append(error)
                wasted += error.wasted if isinstance(error, WastedError) else ()
                if isinstance(error, RefusedSettingError):  # Were the next model to answer, nobody would learn of it.
                    break
            else:
                self._rests.answered((provider, entry))
                return replace(answer, wasted=wasted)
        raise WastedError(_most_hopeful(errors), wasted) if wasted else _most_hopeful(errors)

    async def probe(self, provider: Provider, model: ModelEntry) -> Probe:
        """Try a model that need not have been saved."""
        began = time.perf_counter()
        try:
            # A GGUF file is loaded first, which has a limit of its own.
            async with asyncio.timeout(None if provider.client_type == "local" else _PROBE_SECONDS):
                answer = await self._ask(provider, model, _PROBE, urgent=True)
        except TimeoutError:
            message = Text(
                "No answer came in {seconds} seconds. If the server is still loading the model, test again.",
                seconds=_PROBE_SECONDS,
            )
            return Probe(False, "timeout", message, time.perf_counter() - began)
        except ModelError as error:
            return Probe(False, error.cause, str(error), time.perf_counter() - began)
        self._rests.answered((provider, model))
        seconds = time.perf_counter() - began
        return Probe(True, None, without_reasoning(answer.text).strip(), seconds, await self._sees(provider, model))

    async def _sees(self, provider: Provider, model: ModelEntry) -> bool | None:
        if provider.client_type == "local":  # A GGUF file is loaded without the second file that gives it eyes.
            return False
        try:
            for test in sight_tests():
                async with asyncio.timeout(_PROBE_SECONDS):
                    if not test.passed_by(await self._ask(provider, model, test.prompt, urgent=True)):
                        return False
        except TimeoutError:
            return None
        except ModelError as error:  # llama.cpp says 500 to a picture, and OpenRouter 404.
            return None if error.cause in ("rate_limited", "timeout", "unreachable") else False
        return True

    async def list_models(self, provider: Provider) -> list[str]:
        if provider.client_type == "local":
            return list(self.starters.models)
        async with self._client(Endpoint.of(provider)) as client:
            async with asyncio.timeout(min(provider.timeout, _LISTING_SECONDS)):
                return await client.list_models()

    async def aclose(self) -> None:
        await self.starters.cancel()
        await self.transcriber.aclose()
        await self.embedder.aclose()
        await self._local.stop()
        while self._clients:
            await self._clients.popitem()[1].aclose()

    async def _ask(self, provider: Provider, entry: ModelEntry, prompt: Prompt, *, urgent: bool) -> Answer:
        if not entry.model_identifier.strip():
            raise ModelError("no_model", Text("Choose one of the models of {name}.", name=provider.name))

        if provider.client_type == "local":
            entry = entry.model_copy(update={"input_price": 0, "output_price": 0})  # It runs here, for nothing.
            return await self._local_gate.run(lambda: self._call_local(provider, entry, prompt), urgent=urgent)
        endpoint = Endpoint.of(provider)
        gate = self._own_gates[endpoint.server] if endpoint.nearby and not provider.parallel else self._shared_gate
        return await gate.run(lambda: self._call(endpoint, provider, entry, prompt), urgent=urgent)

    async def _call(self, endpoint: Endpoint, provider: Provider, entry: ModelEntry, prompt: Prompt) -> Answer:
        seconds = time_limit(provider, endpoint, replace(prompt, max_tokens=answer_tokens(prompt, entry)))
        async with self._client(endpoint) as client:
            while True:
                try:
                    return await client.ask(entry, prompt, seconds)
                except RefusedSettingError as error:
                    if not _for_a_crisis(prompt):
                        raise
                    entry = without(entry, error.settings)

    async def _call_local(self, provider: Provider, entry: ModelEntry, prompt: Prompt) -> Answer:
        name = entry.model_identifier.strip().strip('"')  # Windows' "Copy as path" adds the quotes.
        path = self.starters.require(name) if name in self.starters.models else Path(name)
        try:
            return await self._call(await self._local.serve(path, entry.context_size), provider, entry, prompt)
        except ModelError as error:
            if error.cause not in ("unreachable", "timeout"):
                raise
            await self._local.stop()  # It has just died, or may be stuck.
            if error.cause == "timeout":
                raise
        return await self._call(await self._local.serve(path, entry.context_size), provider, entry, prompt)

    @asynccontextmanager
    async def _client(self, endpoint: Endpoint) -> AsyncIterator["ModelClient"]:
        self._in_use[endpoint] += 1
        try:
            async with self._opening:
                if endpoint not in self._clients:
                    await self._close_unwanted()
                    self._clients[endpoint] = await asyncio.to_thread(_open, endpoint)
            yield self._clients[endpoint]
        except TimeoutError:
            raise failure("timeout", endpoint) from None
        finally:
            self._in_use -= Counter([endpoint])

    async def _close_unwanted(self) -> None:
        """Drop the clients left by probes and by earlier settings."""
        wanted = {self._local.endpoint, *self._in_use}
        for provider in self._settings().api_providers:
            if provider.client_type != "local":
                with suppress(ModelError):
                    wanted.add(Endpoint.of(provider))
        for client in [self._clients.pop(endpoint) for endpoint in set(self._clients) if endpoint not in wanted]:
            await client.aclose()


def _for_a_crisis(prompt: Prompt) -> bool:
    """That reply cannot wait for a setting to be mended, and goes without it (9.3)."""
    return isinstance(prompt.brief, MessageBrief) and prompt.brief.crisis


def _one_at_a_time() -> Gate:
    return Gate(lambda: 1, interrupts=True)


def _open(endpoint: Endpoint) -> "ModelClient":
    from dayloom.models.client import ModelClient

    return ModelClient(endpoint)


def _candidates(settings: Settings, prompt: Prompt) -> tuple[ModelEntry, ...]:
    if prompt.model:
        if chosen := tuple(entry for entry in settings.models if entry.name == prompt.model):
            return chosen
        raise ModelError("no_model", Text("No model is named {model}. Choose another.", model=repr(prompt.model)))
    if chosen := settings.models_for(MODEL_TASKS[prompt.task]):
        return chosen
    raise ModelError("no_model", Text("No model has been chosen yet. Pick one in Settings."))


def _most_hopeful(errors: list[ModelError]) -> ModelError:
    """A refused key pauses background calls, so it is the cause only when no other model could recover."""
    lead = next((error for error in errors if error.cause not in ("refused_key", "no_model")), errors[0])
    message = joined("\n", dict.fromkeys(str(error) for error in (lead, *errors)))
    return ModelError(lead.cause, message, retry_after=lead.retry_after)
