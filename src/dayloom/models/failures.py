"""Turns what went wrong with a call into a cause, and a message that says what to do."""

import json
import math
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from dayloom.errors import Cause, ModelError
from dayloom.i18n import Text, sentences
from dayloom.models.endpoint import Endpoint
from dayloom.models.quirks import NO_SYSTEM_ROLE

if TYPE_CHECKING:
    import httpx2

_MAX_QUOTE = 300
_MAX_RETRY_AFTER = 86_400
_RETRY_WHEN_OUT_OF_CREDIT = 900

_ADVICE: dict[Cause, Text] = {
    "refused_key": Text("{server} refused the key. Check that it is whole, still valid and made for this service."),
    "rate_limited": Text("{server} is limiting how often it may be called. Wait a little, or add a second model."),
    "unreachable": Text("{server} could not be reached. Check the address, and that the server is running."),
    "timeout": Text("{server} did not answer in time. Try a smaller model, or raise the provider's timeout."),
    "not_found": Text("{server} has no such model at this address. Check the model's name, and the path (often /v1)."),
    "too_long": Text("{server} found the prompt too long. Lower the model's context size, or raise the server's."),
    "rejected": Text("{server} turned the request down."),
    "server": Text("{server} failed to answer. That is usually brief; if it lasts, look at its log or status page."),
    "empty": Text("{server} answered with no text. Check that this is a chat model, or choose another."),
}
_BY_STATUS: dict[int, Cause] = {
    401: "refused_key",
    403: "refused_key",
    404: "not_found",
    405: "not_found",
    408: "timeout",
    413: "too_long",
    429: "rate_limited",
    504: "timeout",
}
# Where the status misleads: Gemini says 400 to a bad key, OpenRouter 403 to a flagged prompt, OpenAI 429 to no credit.
_BY_WORDS: tuple[tuple[tuple[int, ...], str, Cause], ...] = (
    ((400,), r"api[ _]key (not valid|expired)|api_key_invalid", "refused_key"),
    ((400,), r"not a valid model|model.{0,80}(not exist|not found)|no models loaded", "not_found"),
    ((500,), r"unexpected endpoint", "not_found"),  # LM Studio's, in a response with status 200.
    ((403,), r"moderation|flagged|guardrail|territory not supported", "rejected"),
    ((400, 422, 500), r"context[ _](length|size|window)|prompt is too long|input token count", "too_long"),
    ((500,), rf"{NO_SYSTEM_ROLE}|reasoning.effort", "rejected"),  # llama.cpp's, when a chat template objects.
)
_OUT_OF_CREDIT = re.compile(
    r"insufficient_quota|credit[ _]balance|spend_limit|usage_limit_exceeded|api usage limits|key limit exceeded"
)


def failure(cause: Cause, endpoint: Endpoint, said: str = "", retry_after: float | None = None) -> ModelError:
    advice = _ADVICE[cause].format(server=endpoint.server)
    return ModelError(cause, sentences(advice, _quote(said, endpoint)), retry_after=retry_after)


def refusal(endpoint: Endpoint, status: int, body: object, retry_after: float | None = None) -> ModelError:
    """The error for an HTTP status and the body that came with it."""
    words, said = str(body)[:10_000].lower(), _message_in(body)
    if status == 402 or _OUT_OF_CREDIT.search(words):
        # Not a refused key, which pauses calls until the settings change: topping up changes no setting.
        message = sentences(
            Text("{server} reports no credit left, or a spending limit reached.", server=endpoint.server),
            _quote(said, endpoint),
        )
        return ModelError("rate_limited", message, retry_after=_wait(retry_after, words) or _RETRY_WHEN_OUT_OF_CREDIT)
    worded = (cause for statuses, pattern, cause in _BY_WORDS if status in statuses and re.search(pattern, words))
    cause = next(worded, None) or _BY_STATUS.get(status) or ("server" if status >= 500 else "rejected")
    return failure(cause, endpoint, said, _wait(retry_after, words))


def refusal_in(response: "httpx2.Response", endpoint: Endpoint, retry_after: float | None = None) -> ModelError:
    body: object = response.text
    with suppress(ValueError):
        body = response.json()
    return refusal(endpoint, response.status_code, body, retry_after)


def late_refusal(endpoint: Endpoint, error: object) -> ModelError:
    """For an error that came with status 200. Its `code` is often the status that it would have had."""
    code = error.get("code") if isinstance(error, dict) else None
    return refusal(endpoint, code if isinstance(code, int) and 400 <= code < 600 else 500, error)


def _wait(retry_after: float | None, words: str) -> float | None:
    # Gemini gives it in the body rather than a header.
    if retry_after is None and (delay := re.search(r"retrydelay\W+([0-9.]{1,12})s", words)):
        with suppress(ValueError):
            retry_after = float(delay[1])
    if retry_after is None or math.isnan(retry_after):
        return None
    return min(max(retry_after, 0), _MAX_RETRY_AFTER)


def _message_in(body: object) -> str:
    if isinstance(body, list) and body:
        return _message_in(body[0])
    if isinstance(body, dict):
        own = body.get("error") or body.get("message") or body.get("detail") or body.get("msg")
        return _passed_on(body.get("metadata")) or _message_in(own)
    return body if isinstance(body, str) and not body.lstrip().startswith("<") else ""


def _passed_on(metadata: object) -> str:
    """OpenRouter's own message is only "Provider returned error". The provider's is here, often as JSON in a string."""
    raw = metadata.get("raw") if isinstance(metadata, dict) else None
    if isinstance(raw, str):
        with suppress(ValueError):
            raw = json.loads(raw)
    return _message_in(raw)


def _quote(said: str, endpoint: Endpoint) -> str:
    # The key goes before the cut, which could otherwise leave half of it. A dummy such as "x" goes only as a word.
    if key := re.escape(endpoint.key):
        said = re.sub(key if len(endpoint.key) >= 8 else rf"(?<!\w){key}(?!\w)", "[key]", said)
    # Some services echo a key with only its middle starred out.
    words = ["[key]" if "***" in word else word for word in said.split()]
    return Text("It said: {words}", words=" ".join(words)[:_MAX_QUOTE]) if words else ""
