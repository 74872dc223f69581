"""The routes under `/v1`. They are an application of their own, since their errors, limits and guests differ."""

import asyncio
from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, FastAPI, Header, Request, Response
from pydantic import Field, ValidationError
from starlette.datastructures import State
from starlette.types import ASGIApp, Receive, Scope, Send

from dayloom.engine.apps import companion
from dayloom.engine.apps.answering import answer
from dayloom.engine.apps.naming import character_named, model_id
from dayloom.errors import InputError, TooLargeError
from dayloom.formats.completions import Json, linked_addresses, read_request
from dayloom.formats.limits import MIB
from dayloom.i18n import Text
from dayloom.life.character import Character
from dayloom.models.loops import is_our_own
from dayloom.network import is_nearby
from dayloom.store import characters
from dayloom.web.context import EngineDep, ServicesDep
from dayloom.web.fields import Body, Id, ShortText
from dayloom.web.guards import Guards
from dayloom.web.language import ReaderLanguage
from dayloom.web.v1 import errors
from dayloom.web.v1.access import AppUser, OtherSites
from dayloom.web.v1.completion import CompletionResponse

MAX_REQUEST_BYTES = 32 * MIB
"""Pictures come inside it."""
MAX_REQUEST_CONTAINERS = 200_000
"""Objects and lists, which take far more room parsed than written."""
_PARSED_AT_ONCE = MIB

router = APIRouter(prefix="/v1")


class ShownMessages(Body):
    model: ShortText
    chat: Annotated[str, Field(min_length=1, max_length=500)]
    ids: Annotated[list[Id], Field(max_length=200, fail_fast=True)]


class OtherApps:
    """Stands before the rest of the server, and takes what is under `/v1`."""

    def __init__(self, app: ASGIApp, *, state: State, has_password: bool) -> None:
        self._others = app
        self._v1 = FastAPI(openapi_url=None, redirect_slashes=False)
        self._v1.state = state
        errors.install(self._v1)
        self._v1.add_middleware(OtherSites)
        self._v1.add_middleware(Guards, has_password=has_password, refuse=errors.openai_error)
        self._v1.add_middleware(ReaderLanguage)
        self._v1.include_router(router)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ours = scope["type"] == "http" and f"{scope['path']}/".startswith("/v1/")
        await (self._v1 if ours else self._others)(scope, receive, send)


@router.get("/models")
def list_models(engine: EngineDep, user: AppUser) -> Json:
    with engine.reading(user) as reading:
        return {"object": "list", "data": list(map(_as_model, characters.all_of(reading.db, reading.user)))}


@router.get("/models/{model:path}")
def get_model(engine: EngineDep, user: AppUser, model: str) -> Json:
    with engine.reading(user) as reading:
        return _as_model(character_named(reading, model))


@router.post("/chat/completions")
async def complete_chat(
    request: Request, services: ServicesDep, user: AppUser, x_dayloom_background: Annotated[bool, Header()] = False
) -> Response:
    body = await _body(request)
    read = partial(read_request, body, background=x_dayloom_background)
    asked = read() if len(body) < _PARSED_AT_ONCE else await asyncio.to_thread(read)
    if is_our_own(asked):
        return errors.leads_back()
    # A model's server would fetch it from inside the owner's network.
    if user != services.owner and not all(map(_is_public, linked_addresses(asked))):
        raise InputError(Text("A picture or a file must be at a public https:// address, or be a data: address."))
    return CompletionResponse(partial(answer, services.engine, user, asked), stream=asked.stream)


@router.get("/dayloom/character")
def get_character(engine: EngineDep, user: AppUser, model: str) -> companion.AppCharacter:
    with engine.reading(user) as reading:
        return companion.app_character(reading, model)


@router.post("/dayloom/character")
async def send_card(
    request: Request, engine: EngineDep, user: AppUser, model: str | None = None
) -> companion.AppCharacter:
    return await asyncio.to_thread(companion.take_card, engine, user, await _body(request, json=False), model)


@router.post("/dayloom/shown", status_code=204)
async def mark_shown(request: Request, engine: EngineDep, user: AppUser) -> None:
    try:
        shown = ShownMessages.model_validate_json(await _body(request, limit=MIB))
    except ValidationError:
        raise InputError(Text("Send the model, the name of the chat, and the ids of the messages.")) from None
    await engine.do(user, lambda work: companion.mark_shown(work, shown.model, shown.chat, shown.ids), urgent=True)


def _is_public(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme == "https" and not is_nearby(parts.hostname or "")


def _as_model(character: Character) -> Json:
    return {"id": model_id(character), "object": "model", "created": 0, "owned_by": "dayloom", "name": character.name}


async def _body(request: Request, *, limit: int = MAX_REQUEST_BYTES, json: bool = True) -> bytes:
    """It is read only once the caller is known."""
    body, declared = bytearray(), int(request.headers.get("content-length", 0))
    async for chunk in request.stream():
        body += chunk
        if max(len(body), declared) > limit:
            raise TooLargeError(Text("The request is larger than {limit} MiB.", limit=limit // MIB))
    if json and (body.count(b"{") + body.count(b"[") > MAX_REQUEST_CONTAINERS or body.count(b",") > limit // 16):
        raise TooLargeError(Text("The request holds more than {limit:,} values.", limit=MAX_REQUEST_CONTAINERS))
    return bytes(body)
