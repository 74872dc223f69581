"""Passing another app's request to a model, and its answer back as it comes. Slow to import: use a thread."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import httpx2
from pydantic_ai.models import Model
from pydantic_core import PydanticSerializationError, to_json

from dayloom.errors import DayloomError, ModelError
from dayloom.formats.completions import Json, alternating
from dayloom.formats.settings import ModelEntry
from dayloom.i18n import Text
from dayloom.models.connection import ModelHttp
from dayloom.models.endpoint import Endpoint
from dayloom.models.exchange import explain
from dayloom.models.failures import failure, late_refusal, refusal_in
from dayloom.models.prices import cost_of
from dayloom.models.quirks import NO_SYSTEM_ROLE
from dayloom.models.relay_translation import translated
from dayloom.models.samplers import additions, with_additions
from dayloom.writing.answers import OUT_OF_TOKENS, without_reasoning
from dayloom.writing.prompt import Answer, WastedError
from dayloom.writing.relay import Relay

_MOST_PIECES, _MOST_CHARACTERS = 200_000, 2 << 20
_ABOUT_ORDER = re.compile(rf"{NO_SYSTEM_ROLE}|alternat|successive|consecutive|at the beginning")
_BROKEN = ("error", "insufficient_system_resource", "aborted")


@dataclass(frozen=True, slots=True)
class _Shape:
    """What a server has taught us. The app cannot know it, since it never learns which model answers."""

    new_token_field: bool
    counts_streams: bool = True
    alternates: bool = False
    takes_system: bool = True

    def after(self, complaint: str) -> "_Shape":
        if "max_completion_tokens" in complaint and not self.new_token_field:
            return replace(self, new_token_field=True)
        if _ABOUT_ORDER.search(complaint):
            return replace(self, alternates=True, takes_system=not self.alternates)
        if re.search("stream_options|include_usage", complaint):
            return replace(self, counts_streams=False)
        return self


class Relayer:
    def __init__(self, endpoint: Endpoint, http: ModelHttp, model: Callable[[str], Awaitable[Model[Any]]]) -> None:
        self._endpoint, self._http, self._model = endpoint, http, model
        self._learned: dict[str, _Shape] = {}

    async def ask(self, entry: ModelEntry, relay: Relay, patience: float) -> Answer:
        """It raises only while another model could still answer. `patience` is for each piece."""
        tally = _Tally(self._endpoint, relay)
        try:
            async with asyncio.timeout(patience) as limit, aclosing(self._pieces(entry, relay)) as pieces:
                async for piece in pieces:
                    limit.reschedule(asyncio.get_running_loop().time() + patience)
                    await tally.take(piece)
        except Exception as error:  # Given an odd enough body, anything may be raised.
            known = error if isinstance(error, DayloomError) else self._explained(error)
            if not (relay.began and isinstance(known, ModelError)):
                raise known from None
            relay.broke = known
        answer = tally.answer(entry)
        if not (relay.began or relay.may_be_empty):
            raise WastedError(tally.why_empty(), (answer,))
        await tally.flush()
        return answer

    def _explained(self, error: Exception) -> ModelError:
        return failure("timeout", self._endpoint) if isinstance(error, TimeoutError) else explain(error, self._endpoint)

    async def _pieces(self, entry: ModelEntry, relay: Relay) -> AsyncGenerator[Json]:
        name = entry.model_identifier.strip()
        if self._endpoint.dialect in ("anthropic", "gemini"):
            source = translated(await self._model(name), self._endpoint, entry, relay)
        else:
            source = self._read(await self._post(entry, relay))
        async with aclosing(source):
            async for piece in source:
                yield piece

    async def _post(self, entry: ModelEntry, relay: Relay) -> httpx2.Response:
        name, url = entry.model_identifier.strip(), f"{self._endpoint.url}/chat/completions"
        shape = self._learned.get(name) or _Shape(new_token_field=self._endpoint.dialect == "openai")
        while True:
            body = _as_json(self._body(entry, relay, shape))
            request = self._http.build_request("POST", url, content=body, headers={"content-type": "application/json"})
            response = await self._http.send(request, stream=relay.stream)
            if response.is_success:
                self._learned[name] = shape
                return response
            wait = response.headers.get("retry-after", "")
            error = refusal_in(response, self._endpoint, float(wait) if wait.isdecimal() else None)
            if error.cause not in ("rejected", "server") or shape == (shape := shape.after(response.text.lower())):
                raise error

    def _body(self, entry: ModelEntry, relay: Relay, shape: _Shape) -> Json:
        """The app's samplers win over the model's own. Its extra fields win over all: they may guard the prompt."""
        added = additions(entry, self._endpoint, for_message=True)
        body = {**with_additions({}, added), **relay.fields}
        body = dict(with_additions(body, additions(entry, self._endpoint, for_message=False)))
        messages = relay.messages
        if not shape.takes_system:
            messages = [
                each | {"role": "user"} if each["role"] in ("system", "developer") else each for each in messages
            ]
        body |= {
            "model": entry.model_identifier.strip(),
            "messages": alternating(messages) if shape.alternates else messages,
        }
        # OpenAI refuses the older name. Ollama ignores the newer one, and Mistral refuses it.
        newer, older = body.pop("max_completion_tokens", None), body.pop("max_tokens", None)
        if (most := older if newer is None else newer) is not None:
            body["max_completion_tokens" if shape.new_token_field else "max_tokens"] = most
        options = body.pop("stream_options", None) or {}
        if relay.stream and shape.counts_streams:
            body["stream_options"] = options | {"include_usage": True}
        return body

    async def _read(self, response: httpx2.Response) -> AsyncGenerator[Json]:
        async with aclosing(response):
            if "text/event-stream" not in response.headers.get("content-type", ""):
                yield response.json()
                return
            finished = False
            async for event in httpx2.EventSource(response):
                if event.data.strip() == "[DONE]":
                    finished = True
                elif event.data.strip():
                    piece = json.loads(event.data)
                    if error := piece.get("error"):
                        raise late_refusal(self._endpoint, error)
                    finished = finished or any(choice.get("finish_reason") for choice in piece.get("choices") or ())
                    yield piece
            if not finished:
                raise httpx2.ReadError("The stream ended early.")


class _Tally:
    """Counts an answer, and keeps its pieces back until one has something to show."""

    def __init__(self, endpoint: Endpoint, relay: Relay) -> None:
        self._endpoint, self._relay = endpoint, relay
        self._waiting: list[Json] = []
        self._text: list[str] = []
        self._usage: Json = {}
        self._finish: str | None = None
        self._pieces = self._size = 0
        self._calls = Counter[int]()

    async def take(self, piece: Json) -> None:
        self._usage, shows = piece.get("usage") or self._usage, False
        piece["choices"] = [_tidied(choice, at, self._relay) for at, choice in enumerate(piece.get("choices") or ())]
        for choice in piece["choices"]:
            said = choice["delta" if self._relay.stream else "message"]
            if self._relay.stream and said.get("tool_calls"):
                said["tool_calls"] = [self._numbered(call, choice["index"]) for call in said["tool_calls"]]
            text = said.get("content") or ""
            shows = shows or bool((text if self._relay.stream else without_reasoning(text)).strip())
            shows = shows or any(
                said.get(name) for name in ("tool_calls", "function_call", "refusal", "images", "audio")
            )
            self._size += len(text)
            if choice["index"] == 0:
                self._text.append(text)
                self._finish = choice.get("finish_reason") or self._finish
        self._pieces += 1
        if self._finish in _BROKEN or self._pieces > _MOST_PIECES or self._size > _MOST_CHARACTERS:
            server = self._endpoint.server
            raise ModelError("server", Text("{server} failed part of the way through its answer.", server=server))
        self._waiting.append(piece)
        if shows or self._relay.began:
            await self.flush()

    def _numbered(self, call: Json, choice: int) -> Json:
        """Clients join a tool call's pieces by `index`, which Google leaves out. Only its first piece has a name."""
        self._calls[choice] += bool((call.get("function") or {}).get("name"))
        return {"index": max(self._calls[choice] - 1, 0)} | call

    async def flush(self) -> None:
        self._relay.began, waiting, self._waiting = True, self._waiting, []
        for piece in waiting:
            await self._relay.take(piece)

    def answer(self, entry: ModelEntry) -> Answer:
        usage = self._usage if isinstance(self._usage, dict) else {}
        details = usage.get("prompt_tokens_details")
        details = details if isinstance(details, dict) else {}
        read = _count(usage.get("prompt_tokens"))
        # xAI counts reasoning in the total alone, and charges for it as output.
        written = max(_count(usage.get("completion_tokens")), _count(usage.get("total_tokens")) - read)
        cached = _count(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens"))
        answer = Answer("".join(self._text), self._finish == "length", read, written, entry.name, cached)
        reported = Decimal(str(cost)) if isinstance(cost := usage.get("cost"), int | float) else None
        writes = _count(details.get("cache_write_tokens"))
        return replace(answer, cost=cost_of(entry, self._endpoint, answer, cache_writes=writes, reported=reported))

    def why_empty(self) -> ModelError:
        server = self._endpoint.server
        if self._finish == "content_filter":
            return ModelError("rejected", Text("The content filter of {server} blocked the answer.", server=server))
        return ModelError("empty", OUT_OF_TOKENS) if self._finish == "length" else failure("empty", self._endpoint)


def _tidied(choice: Json, at: int, relay: Relay) -> Json:
    """With an index, text as its content, and a `delta` if a stream is wanted: some servers answer whole anyway."""
    said = dict(choice.pop("delta", None) or choice.get("message") or {})
    choice.pop("message", None)
    if isinstance(parts := said.get("content"), list):  # Mistral's, with its reasoning as one of them.
        said["content"] = "".join(part["text"] for part in parts if part.get("type") == "text")
    return choice | {"index": int(choice.get("index", at)), "delta" if relay.stream else "message": said}


def _as_json(body: Json) -> bytes:
    try:
        return to_json(body)  # Several times as quick.
    except PydanticSerializationError:  # Half an emoji, where an app has cut a text short.
        return json.dumps(body).encode()


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**31 else 0
