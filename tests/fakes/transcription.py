"""Transcription for tests: a Transcriber for an engine, and a service on loopback for a whole server.

engine.transcriber = FakeTranscriber("first note", ModelError("timeout", "Slow."))
with TranscriptionServer("Look at my kitten") as service:   # service.env, for a process
"""

import asyncio
import json
import threading
from collections import deque
from dataclasses import dataclass
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler

from dayloom.writing.prompt import Answer
from tests.fakes.loopback import LoopbackServer

MODEL = "fake-whisper"


class FakeTranscriber:
    """Gives its texts or raises its errors in turn, and then the last again. Clear `free` to hold the calls."""

    def __init__(self, *answers):
        self.answers = deque(answers)
        self.recordings = []
        self.free = asyncio.Event()
        self.free.set()

    async def transcribe(self, recording):
        self.recordings.append(recording)
        await self.free.wait()
        answer = self.answers.popleft() if len(self.answers) > 1 else self.answers[0]
        if isinstance(answer, Exception):
            raise answer
        return Answer(answer, model=MODEL)


@dataclass
class Upload:
    path: str
    key: str
    filename: str
    recording: bytes
    fields: dict[str, str]


class TranscriptionServer(LoopbackServer):
    """`answer` is a text, or a status and a body. Clear `free` to hold the calls."""

    def __init__(self, answer="Hello!"):
        super().__init__(_Handler)
        self.answer = answer
        self.uploads: list[Upload] = []
        self.free = threading.Event()
        self.free.set()
        self.url = f"{self.origin}/v1"
        self.env = {"DAYLOOM_TRANSCRIPTION_URL": self.url, "DAYLOOM_TRANSCRIPTION__MODEL": MODEL}

    def __exit__(self, *_):
        self.free.set()
        super().__exit__()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        fake = self.server
        fake.uploads.append(self._read())
        fake.free.wait()
        status, body = (200, {"text": fake.answer}) if isinstance(fake.answer, str) else fake.answer
        data = json.dumps(body).encode()
        self.send_response(status if self.path == "/v1/audio/transcriptions" else 404)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", len(data))
        self.end_headers()
        self.wfile.write(data)

    def _read(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        form = message_from_bytes(f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode() + body)
        parts = {part.get_param("name", header="content-disposition"): part for part in form.get_payload()}
        file, key = parts.pop("file"), self.headers.get("authorization", "").removeprefix("Bearer ")
        fields = {name: part.get_payload() for name, part in parts.items()}
        return Upload(self.path, key, file.get_filename(), file.get_payload(decode=True), fields)
