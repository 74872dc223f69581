"""A push service on loopback, and the browsers behind it. It checks and decrypts from the RFCs alone."""

import base64
import json
import os
import re
import time
from collections import deque
from http.server import BaseHTTPRequestHandler

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.fakes.loopback import LoopbackServer


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Subscription:
    def __init__(self, endpoint, server_key):
        self.server_key, self._private, self._auth = server_key, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.json = {"endpoint": endpoint, "keys": {"p256dh": encoded(self._point), "auth": encoded(self._auth)}}
        self.faults = deque()
        """Statuses to answer the next pushes with."""
        self.tries, self.received, self.ttls = [], [], []

    def decrypt(self, body):
        """RFC 8291, section 3.4, in the framing of RFC 8188."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._private.exchange(ec.ECDH(), public_key(sender))
        material = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2"))

    def check_sender(self, authorization, origin):
        """RFC 8292."""
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        signed, _, signature = token.rpartition(".")
        r, s = decoded(signature)[:32], decoded(signature)[32:]
        signature = encode_dss_signature(int.from_bytes(r), int.from_bytes(s))
        public_key(decoded(key)).verify(signature, signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert (key, claims["aud"]) == (self.server_key, origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))
        # Apple's service alone answers these with 403.
        assert not re.search(r"localhost|\.(local|invalid)\b", claims["sub"])


class PushService(LoopbackServer):
    def __init__(self):
        super().__init__(_Handler)
        self.subscriptions = {}
        self.connections = 0

    def verify_request(self, *_):
        self.connections += 1
        return True

    def subscribe(self, server_key, origin=None):
        path = f"/send/{os.urandom(12).hex()}"
        self.subscriptions[path] = Subscription((origin or self.origin) + path, server_key)
        return self.subscriptions[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        subscription, body = self.server.subscriptions[self.path], self.rfile.read(int(self.headers["Content-Length"]))
        subscription.check_sender(self.headers["Authorization"], self.server.origin)
        assert self.headers["Content-Encoding"] == "aes128gcm"
        subscription.tries.append(time.monotonic())
        status = subscription.faults.popleft() if subscription.faults else 413 if len(body) > 4096 else 201
        if status == 201:
            subscription.ttls.append(int(self.headers["TTL"]))
            subscription.received.append(subscription.decrypt(body))
        self.send_response(status)
        self.send_header("Location", self.server.origin + self.path)
        self.send_header("Retry-After", "2")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
