"""A request in OpenAI's form, put to a model that speaks Anthropic's or Gemini's protocol, and its answer put back."""

from collections.abc import AsyncGenerator, Iterator
from typing import Any, cast

from pydantic_ai import exceptions
from pydantic_ai import messages as ai
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from dayloom.errors import InputError, ModelError
from dayloom.formats.completions import Json, parts_of, text_of
from dayloom.formats.settings import ModelEntry
from dayloom.i18n import Text
from dayloom.models.connection import adding
from dayloom.models.endpoint import Endpoint
from dayloom.models.samplers import additions
from dayloom.writing.relay import Relay

_SAMPLERS = {
    "anthropic": ("temperature", "top_p", "top_k", "stop"),
    "gemini": ("temperature", "top_p", "top_k", "stop", "seed"),  # Its API has fields for penalties, but refuses them.
}
_IDLE = {"top_p": (1,), "top_k": (0, -1), "seed": (-1,)}
"""Apps send these when nothing was chosen, and many models refuse the very field."""
_FINISHES = {"length": "length", "content_filter": "content_filter", "error": "error"}
_DEFAULT_TOKENS = 4096
_LEAST_THINKING = 1024
"""Claude's smallest budget for reasoning. It refuses a request whose limit is no larger."""


async def translated(model: Model[Any], endpoint: Endpoint, entry: ModelEntry, relay: Relay) -> AsyncGenerator[Json]:
    try:
        messages = _messages(relay, marks_cache=endpoint.dialect == "anthropic")
        settings, parameters = _settings(relay.fields, endpoint.dialect), _parameters(relay.fields, model)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        if isinstance(error, InputError):
            raise ModelError("rejected", str(error)) from None
        raise ModelError("rejected", Text("The request has a tool, a part or a field that is malformed.")) from None
    options: dict[str, Any] = {"model_settings": settings, "model_request_parameters": parameters}
    chosen = {name for name, value in relay.fields.items() if value is not None}
    if endpoint.dialect == "anthropic" and {"temperature", "top_p"} & settings.keys():
        chosen |= {"temperature", "top_p"}
    if endpoint.dialect == "anthropic" and settings.get("thinking"):  # It refuses these while it reasons.
        chosen |= {"temperature", "top_p", "top_k"}
    own = [each for each in additions(entry, endpoint, for_message=True) if each.setting not in chosen]
    try:
        if not relay.stream:
            with adding(own):
                response = await model_request(model, messages, **options)
            yield _last_piece(response, response.text)
            return
        with adding(own):
            async with model_request_stream(model, messages, **options) as stream:
                async for event in stream:
                    yield {"choices": [{"delta": {"content": _text_in(event)}}]}
        yield _last_piece(stream.get(), "")
    except exceptions.ModelEmptyResponseError:
        return


def _text_in(event: ai.ModelResponseStreamEvent) -> str:
    if isinstance(event, ai.PartStartEvent) and isinstance(event.part, ai.TextPart):
        return event.part.content
    if isinstance(event, ai.PartDeltaEvent) and isinstance(event.delta, ai.TextPartDelta):
        return event.delta.content_delta
    return ""


def _last_piece(response: ai.ModelResponse, text: str | None) -> Json:
    message: Json = {"role": "assistant", "content": text}
    if calls := response.tool_calls:
        functions = ({"name": call.tool_name, "arguments": call.args_as_json_str()} for call in calls)
        message["tool_calls"] = [
            {"id": call.tool_call_id, "type": "function", "function": function}
            for call, function in zip(calls, functions, strict=True)
        ]
    finish, used = _FINISHES.get(response.finish_reason or "", "tool_calls" if calls else "stop"), response.usage
    usage = {
        "prompt_tokens": used.input_tokens,
        "completion_tokens": used.output_tokens,
        "total_tokens": used.total_tokens,
        "prompt_tokens_details": {
            "cached_tokens": used.cache_read_tokens,
            "cache_write_tokens": used.cache_write_tokens,
        },
    }
    return {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


def _messages(relay: Relay, *, marks_cache: bool) -> list[ai.ModelMessage]:
    """These protocols have one system text, at the start. A later one keeps its place, in the user's turn."""
    result: list[ai.ModelMessage] = []
    asked: list[ai.ModelRequestPart] = []
    tools: dict[str, str] = {}
    opening = True
    # The last line before our note is as far as the next request will be the same. The one before was last time.
    marked = [at for at, each in enumerate(relay.messages[: relay.note_at or 0]) if each["role"] == "user"][-2:]
    for at, message in enumerate(relay.messages):
        role, text = message["role"], text_of(message)
        if opening := opening and role in ("system", "developer"):
            asked += [ai.SystemPromptPart(text)] if text.strip() else []
        elif role == "assistant":
            calls = [_call(call) for call in message.get("tool_calls") or ()]
            tools |= {call.tool_call_id: call.tool_name for call in calls}
            if said := [*([ai.TextPart(text.rstrip())] if text.strip() else []), *calls]:
                result += [*_turn(asked, first=not result), ai.ModelResponse(cast(list[ai.ModelResponsePart], said))]
                asked = []
        elif role == "tool":
            asked.append(ai.ToolReturnPart(tools[message["tool_call_id"]], text, message["tool_call_id"]))
        elif content := list(_content(message)):
            asked.append(ai.UserPromptPart([*content, ai.CachePoint()] if marks_cache and at in marked else content))
    return [*result, *_turn(asked, first=not result)]


def _turn(parts: list[ai.ModelRequestPart], *, first: bool) -> list[ai.ModelMessage]:
    if first and all(isinstance(part, ai.SystemPromptPart) for part in parts):
        parts = [*parts, ai.UserPromptPart("…")]
    return [ai.ModelRequest(parts)] if parts else []


def _call(call: Json) -> ai.ToolCallPart:
    return ai.ToolCallPart(call["function"]["name"], call["function"]["arguments"], call["id"])


def _content(message: Json) -> Iterator[ai.UserContent]:
    """Only what the request itself holds: an address would have this server fetch whatever it was told to."""
    for part in parts_of(message):
        if part["type"] == "text":
            yield from [part["text"]] if part["text"].strip() else []
        elif part["type"] == "input_audio":
            audio = part["input_audio"]
            kind = "mpeg" if audio["format"] == "mp3" else audio["format"]
            yield ai.BinaryContent.from_data_uri(f"data:audio/{kind};base64,{audio['data']}")
        else:
            inner = part[part["type"]]
            if not (address := inner.get("url") or inner.get("file_data") or "").startswith("data:"):
                raise InputError(Text("This model can be sent a picture or a file only as a data: address."))
            yield ai.BinaryContent.from_data_uri(address)


def _settings(fields: Json, dialect: str) -> ModelSettings:
    given = {name: fields[name] for name in _SAMPLERS[dialect] if fields.get(name) not in (None, *_IDLE.get(name, ()))}
    given["max_tokens"] = fields.get("max_completion_tokens") or fields.get("max_tokens") or _DEFAULT_TOKENS
    if stop := given.pop("stop", None):
        given["stop_sequences"] = [stop] if isinstance(stop, str) else list(stop)
    if dialect == "anthropic" and "temperature" in given:  # Claude takes it up to 1, and then no top_p.
        given["temperature"] = min(given["temperature"], 1)
        given.pop("top_p", None)
    if fields.get("tools") and (choice := fields.get("tool_choice")):
        given["tool_choice"] = choice if isinstance(choice, str) else [choice["function"]["name"]]
    if effort := fields.get("reasoning_effort"):
        has_room = dialect != "anthropic" or given["max_tokens"] > _LEAST_THINKING
        given["thinking"] = has_room and effort != "none" and effort
    return cast(ModelSettings, given)


def _parameters(fields: Json, model: Model[Any]) -> ModelRequestParameters:
    functions = (tool["function"] for tool in fields.get("tools") or ())
    tools = [
        ToolDefinition(
            name=each["name"],
            description=each.get("description"),
            parameters_json_schema=each.get("parameters") or {"type": "object", "properties": {}},
        )
        for each in functions
    ]
    if not (wanted := (fields.get("response_format") or {}).get("json_schema")):
        return ModelRequestParameters(function_tools=tools)
    shape = OutputObjectDefinition(wanted["schema"], name=wanted.get("name"), strict=wanted.get("strict"))
    enforced = model.profile.get("supports_json_schema_output")
    return ModelRequestParameters(
        function_tools=tools, output_mode="native" if enforced else "prompted", output_object=shape
    )
