"""QQ's files: from QQ's own servers, or over the socket from the implementation.

A segment's `path`, and a path in an answer, are on the implementation's machine and are never opened. Nor is it asked
for anything but a bare name: given an address or a path, some would fetch that.
"""

import base64
import binascii
import json
import re
import ssl
from collections.abc import Awaitable, Callable
from typing import Any

from dayloom.channels.common.downloads import NOT_HANDED_OVER, check_stated_size, download, origin
from dayloom.engine.delivery.contract import FetchError, SendError
from dayloom.network import tls_context

ORIGINS = re.compile(r"https?://(multimedia\.nt\.qq\.com\.cn|gxh\.vip\.qq\.com|[\w.-]+\.(qpic\.cn|ftn\.qq\.com))")
_BARE_NAME = re.compile(r"[\w{(][\w{}()@$%~.=+-]*|/[0-9a-f-]{32,36}")


def name_file(kind: str, data: dict[str, Any]) -> str:
    """What `fetch` needs of an `image`, `record` or `file` segment."""
    # A file's `file` is what its sender called it, and NapCat would search all chats for one of that name.
    name = data.get("file_id" if kind == "file" else "file")
    return json.dumps([kind, str(name or ""), str(data.get("url") or ""), data.get("file_size")])


async def fetch(attachment: str, call: Callable[..., Awaitable[dict[str, Any]]]) -> bytes:
    kind, name, address, size = json.loads(attachment)
    check_stated_size(size)
    # A recording's own address gives SILK, which only the implementation can decode.
    if kind != "record" and ORIGINS.fullmatch(origin(address)):
        return await download(address, ORIGINS, _tls)
    if not _BARE_NAME.fullmatch(name):
        raise FetchError(NOT_HANDED_OVER)
    asked = {"record": {"file": name, "out_format": "mp3"}, "file": {"file_id": name}}.get(kind, {"file": name})
    try:
        answer = await call(f"get_{kind}", **asked)
        if isinstance(encoded := answer.get("base64"), str) and encoded:
            return base64.b64decode(encoded)
    except (SendError, binascii.Error):
        raise FetchError(NOT_HANDED_OVER) from None
    if kind == "record" or not ORIGINS.fullmatch(origin(address := str(answer.get("url")))):
        raise FetchError(NOT_HANDED_OVER)
    return await download(address, ORIGINS, _tls)


def _tls() -> ssl.SSLContext:
    """QQ's picture servers have been found to agree on no cipher that Python offers by default, but on this one."""
    context = tls_context()
    context.set_ciphers(":".join([*(cipher["name"] for cipher in context.get_ciphers()), "AES128-GCM-SHA256"]))
    return context
