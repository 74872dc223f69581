"""A package index on loopback, with one tiny package, `heavy`, for real installers to install."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler

from tests.fakes.loopback import LoopbackServer

WHEEL = "heavy-1.0-py3-none-any.whl"
_FILES = {
    "heavy.py": "ANSWER = 42\n",
    "heavy-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: heavy\nVersion: 1.0\n",
    "heavy-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "heavy-1.0.dist-info/RECORD": "",
}


class Mirror(LoopbackServer):
    """With `down` it has nothing. With `hangs` it says nothing until the installer goes away, and then sets `left`."""

    def __init__(self):
        super().__init__(_Handler)
        self.url = f"{self.origin}/simple"
        self.down = self.hangs = False
        self.asked, self.left = threading.Event(), threading.Event()


def _wheel():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as wheel:
        for name, text in _FILES.items():
            wheel.writestr(zipfile.ZipInfo(name), text)
    return packed.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        mirror = self.server
        mirror.asked.set()
        if mirror.hangs:
            self.rfile.read(1)
            mirror.left.set()
            return
        body = {"/simple/heavy/": f'<a href="/{WHEEL}">{WHEEL}</a>'.encode(), f"/{WHEEL}": _wheel()}.get(self.path, b"")
        self.send_response(200 if body and not mirror.down else 404)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815
