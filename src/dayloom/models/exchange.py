"""One request and its response, between our values and pydantic-ai's."""

import json
from dataclasses import replace
from typing import Any, cast

import httpx2
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import (
    BinaryContent,
    CachePoint,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    UserContent,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from dayloom.errors import ModelError
from dayloom.i18n import Text
from dayloom.models.endpoint import COMPATIBLE, Endpoint
from dayloom.models.failures import failure, refusal
from dayloom.models.quirks import Quirks
from dayloom.writing.answers import looks_like_reasoning
from dayloom.writing.prompt import Prompt

_CACHE_MARKS = 2
"""One where the history ends, and one where it ended last time: OpenAI looks for a match only at a mark."""


def for_model(quirks: Quirks, model: Model[Any]) -> Quirks:
    """A service's quirks, with what pydantic-ai knows of one of its models."""
    profile = model.profile
    if not profile.get("supports_json_schema_output"):
        quirks = replace(quirks, json_mode="words")
    if profile.get("anthropic_disallows_sampling_settings"):
        quirks = replace(quirks, max_temperature=None)
    if profile.get("openai_supports_prompt_cache_breakpoints") or profile.get("openrouter_supports_cache_ttl"):
        quirks = replace(quirks, marks_cache=True)
    if "gpt-oss" in model.model_name.lower():  # It takes no notice of being asked for none.
        return replace(quirks, thinking="low", needs_headroom=True)
    if profile.get("thinking_always_enabled"):
        return replace(quirks, thinking="low", needs_headroom=True, max_temperature=None)
    # A text message is not worth the wait and the cost of reasoning.
    return replace(quirks, thinking=False) if profile.get("thinking_enabled_by_default") else quirks


async def send(model: Model[Any], endpoint: Endpoint, prompt: Prompt, quirks: Quirks) -> ModelResponse:
    parameters = ModelRequestParameters()
    if prompt.schema and quirks.json_mode == "schema":
        shape = OutputObjectDefinition(prompt.schema, name=prompt.task, strict=True)
        parameters = ModelRequestParameters(output_mode="native", output_object=shape)
    messages, settings = _messages(prompt, quirks), _settings(endpoint, prompt, quirks)
    try:
        return await model_request(model, messages, model_settings=settings, model_request_parameters=parameters)
    except exceptions.ModelEmptyResponseError:
        return ModelResponse(parts=[])
    except Exception as error:  # Given an odd enough body, the libraries raise anything.
        raise explain(error, endpoint) from None  # The original may quote the key.


def with_schema_in_words(prompt: Prompt, quirks: Quirks) -> Prompt:
    """For a server that may not enforce it."""
    if not prompt.schema or (quirks.json_mode == "schema" and not quirks.may_ignore_schema):
        return prompt
    schema = json.dumps(prompt.schema, ensure_ascii=False)
    order = f"Answer with one JSON object and nothing else. It must fit this JSON Schema:\n{schema}"
    return replace(prompt, system=f"{prompt.system}\n\n{order}")


def _settings(endpoint: Endpoint, prompt: Prompt, quirks: Quirks) -> ModelSettings:
    settings: dict[str, object] = {"max_tokens": prompt.max_tokens}
    extra: dict[str, object] = {}
    if quirks.max_temperature is not None:
        settings["temperature"] = min(prompt.temperature, quirks.max_temperature)
    if quirks.thinking is not None:
        settings["thinking"] = quirks.thinking
        if endpoint.dialect == COMPATIBLE:  # pydantic-ai passes the setting on only for names that it knows.
            extra["reasoning_effort"] = quirks.thinking or "none"
            if endpoint.nearby and not quirks.thinking:  # Ollama reads the first; llama.cpp and vLLM read this.
                extra["chat_template_kwargs"] = {"enable_thinking": False}
    if prompt.schema and quirks.json_mode == "object" and endpoint.dialect not in ("anthropic", "gemini"):
        extra["response_format"] = {"type": "json_object"}
    if quirks.marks_cache and prompt.note_at is not None and endpoint.dialect == "openai":
        # Left to itself, it would also charge for caching the note, which is never sent again.
        settings["openai_prompt_cache_options"] = {"mode": "explicit"}
    return cast(ModelSettings, settings | {"extra_body": extra} if extra else settings)


def _messages(prompt: Prompt, quirks: Quirks) -> list[ModelMessage]:
    texts, note = [turn.text for turn in prompt.turns], ""
    marked: list[int] = []
    if quirks.marks_cache and prompt.note_at is not None:
        marked = [at for at, turn in enumerate(prompt.turns[:-1]) if turn.role == "user"]
        if (said := texts[-1][: prompt.note_at]).strip():
            texts[-1], note = said, texts[-1][prompt.note_at :]
            marked.append(len(texts) - 1)
    opening = [SystemPromptPart(prompt.system)] if prompt.system and quirks.system_role else []
    if prompt.system and not opening:
        texts[0] = f"{prompt.system}\n\n{texts[0]}"
    messages: list[ModelMessage] = []
    for at, (turn, text) in enumerate(zip(prompt.turns, texts, strict=True)):
        if turn.role == "assistant":
            messages.append(ModelResponse([TextPart(text)]))
            continue
        rest = [note] if note and at == len(texts) - 1 else []
        pictures = [BinaryContent(picture, media_type="image/jpeg") for picture in turn.pictures]
        content: list[UserContent] = [*pictures, text]
        if at in marked[-_CACHE_MARKS:]:
            content += [CachePoint(), *rest]
        part = UserPromptPart(content if len(content) > 1 else text)
        messages.append(ModelRequest([part] if at else [*opening, part]))
    return messages


def reasoned(response: ModelResponse) -> bool:
    counted = any(response.usage.details.get(name) for name in ("reasoning_tokens", "thoughts_tokens"))
    return counted or bool(response.thinking) or looks_like_reasoning(response.text or "")


def broke_off(response: ModelResponse) -> bool:
    """pydantic-ai does not know how KoboldCpp and DeepSeek say so, and passes the fragment on as an answer."""
    said = (response.provider_details or {}).get("finish_reason")
    return response.finish_reason == "error" or said in ("error", "insufficient_system_resource", "aborted")


def explain(error: Exception, endpoint: Endpoint) -> ModelError:
    if isinstance(error, exceptions.ModelHTTPError) and error.status_code >= 400:
        return refusal(endpoint, error.status_code, error.body, error.retry_after)
    reason: BaseException | None = error
    while reason and not isinstance(reason, httpx2.TransportError | ModelError):
        reason = reason.__cause__
    if isinstance(reason, ModelError):
        return reason
    if reason:
        return ModelError("server", Text("{server} broke off before its answer was whole.", server=endpoint.server))
    if isinstance(error, exceptions.ModelRequestRejectedError | exceptions.UserError | exceptions.ContentFilterError):
        return failure("rejected", endpoint, error.message)
    return ModelError(
        "server",
        Text("{server} sent something other than a model's answer. Check the address.", server=endpoint.server),
    )
