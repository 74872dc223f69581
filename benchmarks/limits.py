"""What an outsized request costs the server, and how long other users wait behind a large one. Linux only.

    python benchmarks/limits.py

The server runs under a cap on its memory, and each request under a cap on its time. It fails if a refusal takes over
0.5 s or 50 MiB, or if another user's message waits over 0.5 s.
"""

import io
import json
import os
import re
import resource
import struct
import subprocess
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

import httpx
from PIL import Image

MIB = 2**20
MEMORY_CAP, SECONDS_CAP = 1536 * MIB, 120
MOST_SECONDS, MOST_MIB = 0.5, 50
RUNS = 3
JSON = {"Content-Type": "application/json"}


class InstantModel(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "Hello."}}
        body = json.dumps({"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def capped_server() -> Iterator[tuple[str, int]]:
    model = ThreadingHTTPServer(("127.0.0.1", 0), InstantModel)
    Thread(target=model.serve_forever, daemon=True).start()
    env = os.environ | {
        "DAYLOOM_LOG": "error",
        "DAYLOOM_MODEL": "m",
        "DAYLOOM_MODEL_URL": f"http://127.0.0.1:{model.server_port}/v1",
        "DAYLOOM_PACING__TYPING": "false",
        "DAYLOOM_PACING__GATHER_SECONDS": "0",
    }
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "dayloom", "serve", "--no-browser", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
                yield server.stdout.readline().split()[-1].rstrip("/") + "/api/v1", server.pid
            finally:
                server.terminate()


def peak_mib(pid: int) -> float:
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def thin_png(height: int) -> bytes:
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", 1, height, 1, 0, 0, 0, 0)),
        (b"IDAT", zlib.compress(bytes(2 * height))),
        (b"IEND", b""),
    )
    framed = (struct.pack(">I", len(d)) + kind + d + struct.pack(">I", zlib.crc32(kind + d)) for kind, d in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def refusals(api: httpx.Client, pid: int) -> Iterator[bool]:
    character = api.post("/characters", json={"name": "Mira"}).json()["id"]

    def as_json(path: str, body: object) -> httpx.Request:
        return api.build_request("POST", path, content=json.dumps(body, separators=(",", ":")), headers=JSON)

    def as_file(data: bytes) -> httpx.Request:
        return api.build_request("POST", "/attachments", files={"file": ("photo.png", data)})

    def keys(count: int) -> dict[str, int]:
        return {f"{number:x}": 0 for number in range(count)}

    requests = {
        "700,000 unknown keys": as_json("/session", keys(700_000)),
        "19,000 unknown keys": as_json("/session", keys(19_000)),
        "390,000 unknown keys in a character": as_json("/characters", keys(390_000)),
        "2,000,000 zeros as tags": as_json("/characters", {"name": "M", "tags": [0] * 2_000_000}),
        "390,000 zeros as tags": as_json("/characters", {"name": "M", "tags": [0] * 390_000}),
        "190,000 empty lists as lore": as_json("/characters", {"name": "M", "lore": [[]] * 190_000}),
        "a PNG of 1 × 31,000,000": api.build_request(
            "PUT", f"/characters/{character}/avatar", files={"file": thin_png(31_000_000)}
        ),
        "the same in a message": as_file(thin_png(31_000_000)),
        "a page disguised as a picture": as_file(b"<html>" * 100_000),
    }
    for what, request in requests.items():
        seconds, grew = [], 0.0
        request.read()
        for _ in range(RUNS):
            Path(f"/proc/{pid}/clear_refs").write_text("5")  # The peak starts again from the present size.
            before, began = peak_mib(pid), time.perf_counter()
            status = api.send(request).status_code
            seconds.append(time.perf_counter() - began)
            grew = max(grew, peak_mib(pid) - before)
        print(f"{what:48} {status}  {median(seconds):5.2f} s  {grew:3.0f} MiB", flush=True)
        yield status in (413, 422) and median(seconds) <= MOST_SECONDS and grew <= MOST_MIB


def new_user(api: httpx.Client, **card: object) -> tuple[httpx.Client, int, int]:
    user = api.post("/users", json={"name": "Sam"}).json()["id"]
    token = api.post(f"/users/{user}/tokens", json={"name": "bench"}).json()["token"]
    theirs = httpx.Client(base_url=api.base_url, headers={"Authorization": f"Bearer {token}"}, timeout=SECONDS_CAP)
    character = theirs.post("/characters", json={"name": "Mira", "life": "routine", **card}).raise_for_status().json()
    return theirs, character["id"], theirs.post("/chats", json={"characters": [character["id"]]}).json()["id"]


def converse(api: httpx.Client, chat: int, text: str = "hi") -> float:
    """The seconds from sending a message to reading its reply."""
    began, path = time.perf_counter(), f"/chats/{chat}/messages"
    sent = api.post(path, json={"text": text}).raise_for_status().json()["id"]
    while api.get(path, params={"limit": 1}).raise_for_status().json()["items"][-1]["id"] == sent:
        if time.perf_counter() - began > SECONDS_CAP:
            raise TimeoutError("No reply came.")
        time.sleep(0.05)
    return time.perf_counter() - began


def waits(api: httpx.Client) -> Iterator[bool]:
    lore = [{"keys": [f"harbour{number}", f"pier {number}"], "content": "Salt."} for number in range(500)]
    heavy, character, heavy_chat = new_user(api, lore=lore)
    lines = ({"name": "Sam", "is_user": True, "mes": f"Line {n}", "send_date": 1.7e12 + n} for n in range(199_000))
    log = "\n".join(map(json.dumps, lines)).encode()
    Image.effect_noise((8000, 6000), 8).convert("RGB").save(photo := io.BytesIO(), "JPEG")
    loads: dict[str, Callable[[], object]] = {
        "nothing": lambda: time.sleep(2),
        "32,000 characters against 500 lore entries": lambda: converse(heavy, heavy_chat, "the quay " * 3555),
        "six photos of 48 million pixels at once": lambda: list(
            ThreadPoolExecutor(6).map(
                lambda _: heavy.post("/attachments", files={"file": photo.getvalue()}).raise_for_status(), range(6)
            )
        ),
        "an import of 199,000 messages": lambda: heavy.post(
            "/chats/import", files={"file": log}, data={"characters": character}
        ).raise_for_status(),
    }
    for what, load in loads.items():
        longest = []
        for _ in range(RUNS):
            other, _, chat = new_user(api)
            converse(other, chat)
            with ThreadPoolExecutor(1) as thread:
                running, seconds = thread.submit(load), []
                while not seconds or not running.done():
                    seconds.append(converse(other, chat))
                    time.sleep(0.2)  # Within the limit on requests.
                running.result()
            longest.append(max(seconds))
        print(f"longest reply behind {what:43} {median(longest):5.2f} s", flush=True)
        yield median(longest) <= MOST_SECONDS


if __name__ == "__main__":
    with capped_server() as (url, pid), httpx.Client(base_url=url, timeout=SECONDS_CAP) as owner:
        sys.exit(not all([*refusals(owner, pid), *waits(owner)]))
