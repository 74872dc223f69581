"""The response to a chat completion. It begins only with the first piece, so that an early failure has its status."""

import asyncio
import json
from collections.abc import Awaitable, Callable

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dayloom.engine.apps.outgoing import SendPiece
from dayloom.formats.completions import Json
from dayloom.web.v1.errors import response_for

_STREAM_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class CompletionResponse(Response):
    def __init__(self, answer: Callable[[SendPiece], Awaitable[None]], *, stream: bool) -> None:
        super().__init__()
        self._answer, self._stream = answer, stream
        self._began = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with asyncio.TaskGroup() as tasks:
            answering = tasks.create_task(self._respond(scope, receive, send))
            listening = tasks.create_task(_hang_up(receive))
            await asyncio.wait((answering, listening), return_when=asyncio.FIRST_COMPLETED)
            answering.cancel()
            listening.cancel()

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_piece(piece: Json) -> None:
            body = json.dumps(piece, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
            if self._stream:
                await self._send_event(send, body)
            else:
                await Response(body, media_type="application/json")(scope, receive, send)

        try:
            await self._answer(send_piece)
        except Exception as error:
            if not self._began:
                await response_for(error)(scope, receive, send)
                return
            await self._send_event(send, bytes(response_for(error).body))
        if self._stream:
            await self._send_event(send, b"[DONE]", more=False)

    async def _send_event(self, send: Send, data: bytes, *, more: bool = True) -> None:
        if not self._began:
            self._began = True
            await send({"type": "http.response.start", "status": 200, "headers": list(_STREAM_HEADERS)})
        await send({"type": "http.response.body", "body": b"data: %b\n\n" % data, "more_body": more})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
