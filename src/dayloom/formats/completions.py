"""A request in OpenAI's chat format. Only what Dayloom reads is checked; the rest goes on to the model as it came."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, NoReturn

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dayloom.errors import InputError
from dayloom.i18n import Text
from dayloom.i18n.validation import describe_fault
from dayloom.life.app_history import AppRole

Json = dict[str, Any]

BACKGROUND_MODEL = "background"
MOST_CHOICES = 16
_NOT_PASSED_ON = {
    *("model", "messages", "dayloom"),
    # A gateway takes these for another model, address or key. It is the owner's key, so the owner chooses.
    *("models", "route", "preset", "fallbacks", "context_window_fallbacks", "content_policy_fallbacks", "model_list"),
    *(
        "api_base",
        "base_url",
        "api_key",
        "headers",
        "extra_headers",
        "extra_body",
        "custom_llm_provider",
        "user_config",
    ),
}
_ROLES = ("system", "developer", "user", "assistant", "tool", "function")


class _Checked(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class StatedLine(_Checked):
    role: AppRole
    content: str


class AppHints(_Checked):
    """The request's `dayloom` field: what an app can tell us, so that it need not be guessed from the prompt."""

    background: bool = False
    chat: Annotated[str, Field(max_length=500)] = ""
    history: Annotated[list[StatedLine], Field(fail_fast=True)] | None = None
    continues: bool = False


class _StreamOptions(_Checked):
    include_usage: bool | None = None


class _Fields(_Checked):
    model: Annotated[str, Field(max_length=1000)]
    messages: Annotated[list[Any], Field(min_length=1)]
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    n: Annotated[int, Field(ge=1, le=MOST_CHOICES)] | None = None
    max_tokens: int | None = None
    max_completion_tokens: int | None = None
    response_format: Json | None = None
    dayloom: AppHints = Field(default_factory=AppHints)


@dataclass(frozen=True, slots=True)
class CompletionRequest:
    model: str
    messages: list[Json]
    fields: Json
    """What goes on to the model beside the messages."""
    hints: AppHints
    stream: bool
    wants_usage: bool
    max_tokens: int | None
    background: bool
    """It is no part of the talk."""


def read_request(body: bytes, *, background: bool = False) -> CompletionRequest:
    try:
        given = json.loads(body, parse_constant=_no_number)
    except (ValueError, RecursionError) as error:
        raise InputError(Text("The body is not JSON: {english}.", english=str(error)[:200])) from None
    try:
        known = _Fields.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or None
        subject = field or Text("The body")
        raise InputError(
            Text("{subject}: {error}", subject=subject, error=describe_fault(fault)), field=field
        ) from None
    for at, message in enumerate(known.messages):
        if not _is_message(message):
            advice = Text("needs a role, and content that is a text or a list of parts")
            raise InputError(Text("{subject}: {error}", subject=f"messages.{at}", error=advice), field=f"messages.{at}")
    wants_data = (known.response_format or {}).get("type") in ("json_object", "json_schema")
    return CompletionRequest(
        known.model,
        known.messages,
        {name: value for name, value in given.items() if name not in _NOT_PASSED_ON},
        known.dayloom,
        stream=bool(known.stream),
        wants_usage=bool(known.stream_options and known.stream_options.include_usage),
        max_tokens=known.max_completion_tokens or known.max_tokens,
        background=background or wants_data or known.dayloom.background or known.model == BACKGROUND_MODEL,
    )


def linked_addresses(request: CompletionRequest) -> Iterator[str]:
    """Of the pictures and other files that the model's server would have to fetch."""
    for message in request.messages:
        for part in parts if isinstance(parts := message.get("content"), list) else ():
            for name, value in part.items():
                address = value.get("url") if isinstance(value, dict) else value if name.endswith("url") else None
                if isinstance(address, str) and not address.startswith("data:"):
                    yield address


def text_of(message: Json) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(
            part["text"] for part in content if isinstance(part, dict) and isinstance(part.get("text"), str)
        )
    return content if isinstance(content, str) else ""


def alternating(messages: list[Json]) -> list[Json]:
    """For a chat template that takes one system message at most, and then the user and the assistant by turns."""
    merged: list[Json] = []
    for message in messages:
        role, last = message["role"], merged[-1] if merged else None
        if role in ("system", "developer"):
            role = "user" if last and last["role"] != "system" else "system"
        if last and last["role"] == role and role in _ROLES[:4] and not last.get("tool_calls"):
            merged[-1] = message | {"role": role, "content": _joined(last, message)}
            continue
        if role == "assistant" and (last is None or last["role"] == "system"):
            merged.append({"role": "user", "content": "…"})
        merged.append(message | {"role": role})
    return merged


def parts_of(message: Json) -> list[Json]:
    content = message.get("content")
    return content if isinstance(content, list) else [{"type": "text", "text": content}] if content else []


def _joined(first: Json, second: Json) -> str | list[Json]:
    if any(isinstance(message.get("content"), list) for message in (first, second)):
        return [*parts_of(first), *parts_of(second)]
    return f"{text_of(first)}\n\n{text_of(second)}"


def _is_message(message: object) -> bool:
    if not isinstance(message, dict) or message.get("role") not in _ROLES:
        return False
    if isinstance(content := message.get("content"), list):
        return all(isinstance(part, dict) for part in content)
    return isinstance(content, str) or (content is None and message["role"] in ("assistant", "function"))


def _no_number(name: str) -> NoReturn:
    raise ValueError(name)
