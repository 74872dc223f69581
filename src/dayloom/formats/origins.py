"""A site's address as a user copies it from their browser, and its origin as that browser will send it."""

import re
from urllib.parse import urlsplit

from dayloom.errors import InputError
from dayloom.i18n import Text

_USUAL_PORTS = {"http": 80, "https": 443}


def read_origin(typed: str) -> str:
    """A desktop app's page has a scheme of its own, as in tauri://localhost."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"http://{typed}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host) or host == "null" or parts.scheme in ("", "file"):
        raise InputError(Text("Give the address of one site, such as http://127.0.0.1:8000."), field="origin")
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, _USUAL_PORTS.get(parts.scheme)) else f"{origin}:{port}"
