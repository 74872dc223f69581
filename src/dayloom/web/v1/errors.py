"""Every failure under `/v1` answers in OpenAI's shape, with the status that its clients act on."""

import logging
import math
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException

from dayloom.engine.apps.naming import NoSuchModelError
from dayloom.errors import Cause, ConflictError, DayloomError, InputError, ModelError, NotFoundError, TooLargeError
from dayloom.i18n import Text, translate
from dayloom.i18n.validation import describe_fault
from dayloom.store.failures import WORDS, trouble_in

log = logging.getLogger(__name__)

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_CODES = {401: "invalid_api_key", 429: "rate_limit_exceeded"}
_STATUSES = {TooLargeError: 413, InputError: 400, NotFoundError: 404, ConflictError: 409}
_BY_CAUSE: dict[Cause, int] = {"too_long": 400, "rejected": 400, "rate_limited": 429, "no_model": 503, "timeout": 504}
"""Any other is 502. That goes for a refused key too: it is not the app's key, which a 401 would say."""
_CAUSE_CODES: dict[Cause, str] = {"too_long": "context_length_exceeded", "rate_limited": "rate_limit_exceeded"}


def openai_error(
    status: int,
    message: str,
    *,
    code: str | None = None,
    param: str | None = None,
    headers: Mapping[str, str] | None = None,
) -> JSONResponse:
    error = {
        "message": translate(message, None).encode(errors="replace").decode(),
        "type": _TYPES.get(status, "server_error" if status >= 500 else "invalid_request_error"),
        "param": param and param.encode(errors="replace").decode(),
        "code": code or _CODES.get(status),
    }
    return JSONResponse({"error": error}, status, headers)


def leads_back() -> JSONResponse:
    message = Text("This model's address leads back to Dayloom. Give the address of a real model in Settings.")
    return openai_error(400, message, code="loop")


def response_for(error: Exception) -> JSONResponse:
    match error:
        case ModelError(cause=cause, retry_after=wait):
            headers = {"Retry-After": str(math.ceil(wait))} if wait else None
            code = _CAUSE_CODES.get(cause, f"upstream_{cause}")
            return openai_error(_BY_CAUSE.get(cause, 502), str(error), code=code, headers=headers)
        case NoSuchModelError():
            return openai_error(404, str(error), code="model_not_found", param="model")
        case DayloomError():
            status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)
            return openai_error(status, str(error), param=getattr(error, "field", None))
        case HTTPException():
            return openai_error(error.status_code, error.detail, headers=error.headers)
        case RequestValidationError():
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"][1:]))
            return openai_error(
                400, Text("{subject}: {error}", subject=field, error=describe_fault(fault)), param=field
            )
    if trouble := trouble_in(error):
        log.error("The storage failed: %s", getattr(error, "orig", error))
        return openai_error(503, WORDS[trouble], headers={"Retry-After": "5"})
    log.error("A request to /v1 failed", exc_info=error)
    return openai_error(500, Text("Something went wrong in the server. Its log has the details."))


def install(app: FastAPI) -> None:
    async def failed(_: Request, error: Exception) -> JSONResponse:
        return response_for(error)

    for kind in (DayloomError, HTTPException, RequestValidationError, DBAPIError, OSError, Exception):
        app.add_exception_handler(kind, failed)
