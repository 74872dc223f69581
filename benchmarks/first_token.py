"""What `/v1` adds to the time until an answer's first token, behind a chat of 10,000 messages.

    python benchmarks/first_token.py

A real `dayloom serve` on SQLite stands between a client and a model that answers at once. Each request is sent to the
model directly and then through Dayloom, and the figure is the difference. The chat is that of recall.py, and goes on
by one exchange with each request, with its notes, episodes and index kept up in the background.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from recall import DAYS, index, long_chat, random, sentence

from dayloom.clock import SystemClock
from dayloom.engine.apps.app_chat import AppChat
from dayloom.engine.core.engine import Engine
from dayloom.engine.users.commands import ensure_owner
from dayloom.formats.settings import Settings
from dayloom.life.app_history import AppRecord
from dayloom.store import app_chats, messages
from dayloom.store.database import Database

SIZE, REQUESTS, WARM_UP = 10_000, 100, 5
HISTORIES = (200, SIZE)
"""How many of the messages the client sends: what fills a context of about 8,000 tokens, and all."""


class InstantModel(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self) -> None:
        streams = json.loads(self.rfile.read(int(self.headers["content-length"]))).get("stream")
        whole = {"index": 0, "message": {"role": "assistant", "content": "{}"}, "finish_reason": "stop"}
        body = json.dumps({"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [whole]})
        if streams:
            pieces = ({"choices": [{"delta": {"content": f"{word} "}}]} for word in sentence(15).split())
            body = "".join(f"data: {json.dumps(piece)}\n\n" for piece in pieces) + "data: [DONE]\n\n"
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass


async def prepare(folder: Path) -> list[dict[str, str]]:
    """Gives the chat as a client holds it."""
    settings = Settings()
    with closing(Engine(Database.in_folder(folder), SystemClock(), None, lambda: settings)) as engine:
        user = ensure_owner(engine)
        chat, _ = long_chat(engine, user, SIZE)
        await index(engine, user, chat)
        with engine.work(user) as work:
            app_chats.add(work.db, user, chat)
            AppChat(chat, AppRecord()).save(work)
            said = messages.all_in(work.db, chat)
    return [{"role": "user" if one.kind == "user" else "assistant", "content": one.text} for one in said]


def first_token(connection: HTTPConnection, body: bytes) -> tuple[float, str]:
    """In milliseconds, with the whole answer."""
    began, first, text = time.perf_counter(), 0.0, ""
    connection.request("POST", "/v1/chat/completions", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    assert response.status == 200, response.read()
    for line in response:
        if line.startswith(b"data: {"):
            text += json.loads(line[6:])["choices"][0]["delta"].get("content", "")
            first = first or (time.perf_counter() if text else 0)
    response.read()
    return (first - began) * 1000, text


def measure(direct: HTTPConnection, through: HTTPConnection, history: list[dict[str, str]], sent: int) -> None:
    added = []
    for count in range(WARM_UP + REQUESTS):
        question = f"{sentence(12)} {random.choice(DAYS) if count % 8 == 0 else ''}{'?' * (count % 2)}"
        history.append({"role": "user", "content": question})
        prompt = [{"role": "system", "content": sentence(400)}, *history[-sent:]]
        body = json.dumps({"model": "@1", "stream": True, "messages": prompt}).encode()
        alone, _ = first_token(direct, body)
        milliseconds, answer = first_token(through, body)
        added.append(milliseconds - alone)
        history.append({"role": "assistant", "content": answer})
        time.sleep(0.1)
    median, slow = statistics.median(added[WARM_UP:]), statistics.quantiles(added[WARM_UP:], n=20)[-1]
    print(f"{sent:>6,} messages sent ({len(body) // 1000} kB): adds {median:.1f} ms at the median, {slow:.1f} at p95")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), InstantModel) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        history = asyncio.run(prepare(Path(folder)))
        chosen = {"DAYLOOM_MODEL_URL": f"http://127.0.0.1:{model.server_port}/v1", "DAYLOOM_MODEL": "m"}
        env = {name: value for name, value in os.environ.items() if not name.startswith("DAYLOOM_")} | chosen
        command = [sys.executable, "-m", "dayloom", "serve", "--no-browser", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env | {"DAYLOOM_LOG": "error"}) as server:
            try:
                assert server.stdout
                through = HTTPConnection("127.0.0.1", int(server.stdout.readline().rpartition(":")[2]))
                for sent in HISTORIES:
                    measure(HTTPConnection("127.0.0.1", model.server_port), through, history, sent)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
