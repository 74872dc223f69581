"""Talks to one endpoint, and learns what its models will accept. Slow to import and to create: use a thread."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model
from pydantic_ai.usage import RequestUsage

from dayloom.errors import ModelError
from dayloom.formats.settings import ModelEntry
from dayloom.i18n import Text
from dayloom.models.connection import ModelHttp, adding
from dayloom.models.direct import answer_to
from dayloom.models.endpoint import Endpoint
from dayloom.models.exchange import broke_off, explain, for_model, reasoned, send, with_schema_in_words
from dayloom.models.failures import failure
from dayloom.models.headroom import fitted
from dayloom.models.loops import calling
from dayloom.models.prices import cost_of
from dayloom.models.quirks import QUIRKS, Quirks, after_refusal
from dayloom.models.relaying import Relayer
from dayloom.models.samplers import Addition, RefusedSettingError, additions, found_by_trial, is_message, named_in
from dayloom.models.vendors import ANTHROPIC_VERSION, build_model
from dayloom.writing.answers import without_reasoning
from dayloom.writing.prompt import Answer, Prompt, Task, Turn, WastedError

_LISTINGS = {"anthropic": "/v1/models?limit=1000", "gemini": "/v1beta/models?pageSize=1000"}
_TRIAL = Prompt("test", "", (Turn("user", "Say hello."),), max_tokens=16, temperature=1)


class ModelClient:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._http = ModelHttp(endpoint)
        self._models: dict[tuple[str, str], Model[Any]] = {}
        self._building = asyncio.Lock()
        # By task, so that one schema which a server dislikes does not cost the others theirs.
        self._learned: dict[tuple[str, Task], Quirks] = {}
        self._relayer = Relayer(endpoint, self._http, lambda name: self._model(name, QUIRKS[endpoint.dialect]))

    async def ask(self, entry: ModelEntry, prompt: Prompt, timeout: float) -> Answer:  # noqa: ASYNC109
        with calling(prompt, entry.model_identifier.strip()):
            if prompt.relay:
                return await self._relayer.ask(entry, prompt.relay, timeout)
            return await self._ask(entry, prompt, timeout)

    async def _ask(self, entry: ModelEntry, prompt: Prompt, timeout: float) -> Answer:  # noqa: ASYNC109
        """Asks again only with a changed request. Waiting and trying later is the engine's business."""
        name, usual = entry.model_identifier.strip(), QUIRKS[self._endpoint.dialect]
        quirks = self._learned.get((name, prompt.task)) or for_model(usual, await self._model(name, usual))
        added, usage = additions(entry, self._endpoint, for_message=is_message(prompt)), RequestUsage()
        async with asyncio.timeout(timeout):
            while True:
                request = await _request(prompt, entry, quirks)
                try:
                    response = await self._send(name, request, quirks, added)
                except ModelError as error:
                    quirks = await self._plainer(name, prompt, quirks, added, error)
                    continue
                usage += response.usage
                if response.finish_reason != "length" or quirks.needs_headroom or not reasoned(response):
                    break
                self._learned[name, prompt.task] = quirks = replace(quirks, needs_headroom=True)
                if await _request(prompt, entry, quirks) == request:  # The context has no more to give.
                    break
        self._learned[name, prompt.task] = quirks
        cut_off, tokens = response.finish_reason == "length", (usage.input_tokens, usage.output_tokens)
        answer = Answer(response.text or "", cut_off, *tokens, entry.name, usage.cache_read_tokens)
        cost = cost_of(entry, self._endpoint, answer, cache_writes=usage.cache_write_tokens, reported=usage.cost)
        answer = replace(answer, cost=cost)
        try:
            self._check(response)
        except ModelError as error:
            raise WastedError(error, (answer,)) from None
        return answer

    async def _send(self, name: str, prompt: Prompt, quirks: Quirks, added: Sequence[Addition]) -> ModelResponse:
        model = await self._model(name, quirks)
        with adding(added):
            return await send(model, self._endpoint, prompt, quirks)

    async def _plainer(
        self, name: str, prompt: Prompt, quirks: Quirks, added: Sequence[Addition], error: ModelError
    ) -> Quirks:
        """What we put in a request may be given up. What its user put there is not: the error then names it."""

        async def accepts(some: Sequence[Addition]) -> bool:
            try:
                await self._send(name, _TRIAL, quirks, some)
            except ModelError as another:
                if another.cause != "rejected":
                    raise error from None
                return False
            return True

        rejected, refused = error.cause == "rejected", named_in(str(error), added)
        plainer = after_refusal(quirks, str(error), wants_json=bool(prompt.schema)) if rejected else quirks
        # Claude takes a temperature or top_p, not both. Ours gives way to theirs.
        ours_clashed = plainer.max_temperature != quirks.max_temperature and "temperature" not in refused
        if plainer != quirks and (not refused or ours_clashed or plainer.token_field != quirks.token_field):
            return plainer
        if rejected and not refused:
            refused = await found_by_trial([addition for addition in added if addition.fields], accepts)
        if refused and error.cause in ("rejected", "server"):
            raise RefusedSettingError(refused, self._endpoint, error) from None
        raise error

    async def list_models(self) -> list[str]:
        endpoint = self._endpoint
        headers = ANTHROPIC_VERSION if endpoint.dialect == "anthropic" else {}
        request = self._http.get(endpoint.url + _LISTINGS.get(endpoint.dialect, "/models"), headers=headers)
        return await answer_to(request, endpoint, lambda listing: sorted(_names(listing, endpoint.dialect)))

    async def aclose(self) -> None:
        await self._http.aclose()

    def _check(self, response: ModelResponse) -> None:
        server = self._endpoint.server
        if response.finish_reason == "content_filter":
            raise ModelError("rejected", Text("The content filter of {server} blocked the answer.", server=server))
        if broke_off(response):
            raise ModelError("server", Text("{server} failed part of the way through its answer.", server=server))
        if without_reasoning(response.text or "").strip():
            return
        if response.finish_reason == "length" and reasoned(response):
            message = Text(
                "The model at {server} spent all its tokens on reasoning, and wrote no answer. Raise its context"
                " size, or choose a model that can answer without reasoning.",
                server=server,
            )
            raise ModelError("empty", message)
        raise failure("empty", self._endpoint)

    async def _model(self, name: str, quirks: Quirks) -> Model[Any]:
        key = name, quirks.token_field
        async with self._building:
            if key not in self._models:
                try:
                    self._models[key] = await asyncio.to_thread(build_model, self._endpoint, self._http, name, quirks)
                except Exception as error:  # The libraries have their own ideas of a valid name or address.
                    raise explain(error, self._endpoint) from None
        return self._models[key]


async def _request(prompt: Prompt, entry: ModelEntry, quirks: Quirks) -> Prompt:
    # In a thread, since the prompt may have to be written again.
    return await asyncio.to_thread(fitted, with_schema_in_words(prompt, quirks), entry, reasons=quirks.needs_headroom)


def _names(listing: Any, dialect: str) -> set[str]:
    if dialect == "gemini":
        chatty = (model for model in listing["models"] if "generateContent" in model["supportedGenerationMethods"])
        return {model["name"].removeprefix("models/") for model in chatty}
    # Ollama with no model installed says null.
    return {str(model["id"]) for model in listing["data"] or ()}
