"""Your own pipeline over HTTP, with nothing of Dayloom's imported: any language can do the same.

Start `dayloom serve`, then:  python own_pipeline_http.py http://127.0.0.1:8424 [TOKEN]
"""

import base64
import hmac
import json
import secrets
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER, *TOKEN = sys.argv[1:]
HEADERS = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {TOKEN[0]}"} if TOKEN else {})
SECRET = secrets.token_bytes(32)


def call(method, path, body=None):
    request = Request(f"{SERVER}/api/v1{path}", body and json.dumps(body).encode(), HEADERS, method=method)
    with urlopen(request) as answer:
        return json.loads(answer.read() or "null")


def write(hints, subject=None):
    """Your own prompt and model go here, with the hints in the prompt."""
    return "Reading on the sofa. You?" if subject is None else f"Thinking of {subject or 'you'}."


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        id, stamp = self.headers["webhook-id"], self.headers["webhook-timestamp"]
        digest = base64.b64encode(hmac.digest(SECRET, f"{id}.{stamp}.".encode() + body, "sha256")).decode()
        signed = hmac.compare_digest(self.headers["webhook-signature"], f"v1,{digest}")
        trusted = signed and abs(time.time() - int(stamp)) < 300  # noqa: TID251
        self.send_response(204 if trusted else 401)
        self.end_headers()  # At once: the words may take ten minutes, but this answer only 15 seconds.
        if trusted and (event := json.loads(body))["type"] == "check_in.due":
            due = event["data"]
            words = {"id": due["id"], "text": write(due["hints"], due["subject"])}
            try:
                print(due["reason"], call("POST", f"/chats/{due['chat_id']}/check-in", words)["message"]["text"])
            except HTTPError as refusal:  # The user has written meanwhile, say. Then nothing is to be delivered.
                print(json.load(refusal)["error"]["message"])


listener = HTTPServer(("127.0.0.1", 0), Webhook)
address, secret = f"http://127.0.0.1:{listener.server_port}", f"whsec_{base64.b64encode(SECRET).decode()}"
webhook = call("POST", "/channels", {"platform": "webhook", "address": address, "token": secret})["id"]
try:
    mira = call("POST", "/characters", {"name": "Mira", "life": "routine", "talkativeness": 100})["id"]
    chat = call("POST", "/chats", {"characters": [mira], "own_pipeline": True})["id"]

    call("POST", f"/chats/{chat}/messages", {"text": "What are you up to?"})
    hints = call("GET", f"/chats/{chat}/hints?character_id={mira}")["hints"]
    print("reply", call("POST", f"/chats/{chat}/replies", {"character_id": mira, "text": write(hints)})["text"])
    print(call("GET", f"/chats/{chat}/outlook")["text"])
    listener.serve_forever()
finally:
    call("DELETE", f"/channels/{webhook}")
