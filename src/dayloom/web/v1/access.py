"""Who may call `/v1`: whoever may call `/api/v1`, and the pages of one other site for each token that names one."""

import asyncio
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dayloom.engine.users.sign_in import app_key_holder, is_granted
from dayloom.i18n import Text
from dayloom.models.loops import CALL_HEADER
from dayloom.web.context import ServicesDep, TokenDep
from dayloom.web.guards import is_from_another_site
from dayloom.web.v1.errors import leads_back, openai_error

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}


class OtherSites:
    """Turns back our own calls, and pages whose site nobody has named. A named one may read what it is answered."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origin, engine = headers.get("origin", ""), scope["app"].state.services.engine

        async def send_readable(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({"Access-Control-Allow-Origin": origin, "Vary": "Origin"})
            await send(message)

        if CALL_HEADER in headers:
            await leads_back()(scope, receive, send)
        elif not (origin and is_from_another_site(headers)):
            await self._app(scope, receive, send)
        elif not await asyncio.to_thread(is_granted, engine, origin):
            advice = Text("No key was made for this site. Make one in Dayloom, under Settings > Connect another app.")
            await openai_error(403, advice)(scope, receive, send)
        elif scope["method"] == "OPTIONS":
            allowed = {"Access-Control-Allow-Headers": headers.get("access-control-request-headers", "")}
            await Response(status_code=204, headers=_PREFLIGHT | allowed)(scope, receive, send_readable)
        else:
            await self._app(scope, receive, send_readable)


def _user(request: Request, services: ServicesDep, token: TokenDep) -> int:
    """Another site's page gets nothing for being at this machine, or for the browser's cookie.

    One that has no origin and yet sends a key is a desktop app: no browser would let a page do that.
    """
    foreign = is_from_another_site(request.headers)
    user = app_key_holder(services.engine, token, request.headers.get("origin") if foreign else None) if token else None
    if user is None and not foreign:
        user = services.user_with(token)
    if user is None:
        message = Text("This key is not valid here. Make one in Dayloom, under Settings > Connect another app.")
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    if user != services.owner:
        services.requests.spend(user)
    return user


AppUser = Annotated[int, Depends(_user)]
