"""Files in answers."""

import re
from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

_ONE_RANGE = re.compile(r"bytes=([0-9]{1,12})-([0-9]{0,12})")


def documented(*media_types: str) -> dict[str, Any]:
    """The arguments of a route that answers with a file."""
    return {"response_class": Response, "responses": {200: {"content": {kind: {} for kind in media_types}}}}


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def spooled(write: Callable[[IO[bytes]], None], name: str, media_type: str) -> Response:
    """A download of any size. It is written to disk first, so that a slow client holds no transaction open."""
    file = TemporaryFile()  # noqa: SIM115  It outlives this call.
    write(file)
    file.seek(0)

    def chunks() -> Iterator[bytes]:
        with file:
            while chunk := file.read(2**20):
                yield chunk

    return StreamingResponse(chunks(), media_type=media_type, headers=attachment(name))


def ranged(request: Request, data: bytes, media_type: str) -> Response:
    """A browser can seek in a recording, and Safari play one, only if it may ask for a stretch of it."""
    asked = _ONE_RANGE.fullmatch(request.headers.get("range", ""))
    first, last = (int(asked[1]), min(int(asked[2] or len(data)), len(data) - 1)) if asked else (1, 0)
    if first > last:
        return Response(data, media_type=media_type, headers={"Accept-Ranges": "bytes"})
    headers = {"Accept-Ranges": "bytes", "Content-Range": f"bytes {first}-{last}/{len(data)}"}
    return Response(data[first : last + 1], 206, headers, media_type)
