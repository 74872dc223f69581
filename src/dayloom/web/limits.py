"""Limits on the size of requests."""

import json
import re
from itertools import islice

from fastapi.params import Form
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dayloom.formats.limits import MAX_CHAT_BYTES, MIB
from dayloom.i18n import Text

MAX_JSON_BYTES = 8 * MIB
MAX_JSON_VALUES = 20_000
_FORM_AROUND_A_FILE = MIB
_LARGER_FILES = {"import_character": 256 * MIB, "import_me": 2048 * MIB}
"""By route. Any other upload may be as large as a chat, and its reader then holds it to its own limit."""
_MORE_VALUES = {"create_character": 400_000, "edit_character": 400_000}
"""By route: these carry lore."""
_VALUE_MARK = re.compile(r'"(?:[^"\\]++|\\.)*+"?(?P<key>\s*+:)?|(?P<value>[,\[{])', re.DOTALL)


class BodyLimit:
    """Holds a body to its route's limits as it arrives, before anything is parsed.

    Starlette's own limit answers in plain text, and does not name the figure.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        declared, received, chunks = int(Headers(scope=scope).get("content-length", 0)), 0, list[bytes]()

        async def receive_counted() -> Message:
            nonlocal received
            route = scope.get("route")  # Known by the time that a body is read.
            name, body = getattr(route, "name", ""), getattr(route, "body_field", None)
            is_upload = body is not None and isinstance(body.field_info, Form)
            limit = _LARGER_FILES.get(name, MAX_CHAT_BYTES) + _FORM_AROUND_A_FILE if is_upload else MAX_JSON_BYTES
            _check_size(declared, limit)
            message = await receive()
            received += len(chunk := message.get("body", b""))
            _check_size(received, limit)
            if not is_upload:
                chunks.append(chunk)
                if not message.get("more_body"):
                    _check_values(b"".join(chunks), _MORE_VALUES.get(name, MAX_JSON_VALUES))
                    chunks.clear()
            return message

        await self._app(scope, receive_counted, send)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, Text("The request is larger than {limit} MiB.", limit=limit // MIB))


def _check_values(body: bytes, limit: int) -> None:
    """A value takes tens of times its size once it is parsed, and hundreds if it is wrong."""
    if sum(map(body.count, b",[{")) <= MAX_JSON_VALUES:
        return
    # A value has a key and a string at most, so a body within the limit has no more marks than this.
    marks = _VALUE_MARK.finditer(body.decode(json.detect_encoding(body), "replace"))
    values, keys = 0, set[str]()
    for mark in islice(marks, 3 * limit + 3):
        if mark.lastgroup == "value" and (values := values + 1) > limit:
            raise HTTPException(413, Text("The request holds more than {limit:,} values.", limit=limit))
        if mark.lastgroup == "key":
            keys.add(mark[0])
            # A key that comes again is shared, so many values cost far less than many keys.
            if len(keys) > MAX_JSON_VALUES:
                too_many = Text("The request holds more than {limit:,} different keys.", limit=MAX_JSON_VALUES)
                raise HTTPException(413, too_many)
