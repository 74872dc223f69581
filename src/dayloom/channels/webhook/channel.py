"""Posts each message to an address, signed as the Standard Webhooks specification describes."""

import asyncio
import base64
import hmac
import json
from datetime import timedelta
from http import HTTPStatus

import httpx2
from pydantic import TypeAdapter

from dayloom.channels.common.proxies import httpx_options
from dayloom.channels.common.redaction import unlogged
from dayloom.channels.common.retry_after import seconds_to_wait
from dayloom.clock import SystemClock
from dayloom.engine.delivery.contract import Channel, Limits, Listener, Outgoing, SendError
from dayloom.formats.parts import MessagePart
from dayloom.i18n import Text

TIMEOUT_SECONDS = 15


class Webhook(Channel):
    # The receiver is given the key, so a try that may have arrived can always be made again.
    limits = Limits(remembers_keys=timedelta.max, markdown=True, reactions="everywhere")

    def __init__(self, address: str, secret: bytes) -> None:
        self._address = httpx2.URL(address)
        self._secret = secret
        # `send` limits the whole exchange instead of each read.
        self._client = httpx2.AsyncClient(timeout=None, **httpx_options(address))

    async def run(self, listener: Listener) -> None:
        # Many services put a secret in a webhook's address.
        with unlogged(str(self._address)):
            async with self._client:
                await listener.connected()
                await asyncio.Future()

    async def send(self, outgoing: Outgoing) -> None:
        body = _body(outgoing)
        request = self._client.stream("POST", self._address, content=body, headers=self._headers(outgoing.key, body))
        try:
            # The answer's body is never read, so its size does not matter.
            async with asyncio.timeout(TIMEOUT_SECONDS), request as response:
                if response.is_success:
                    return
        except (httpx2.HTTPError, TimeoutError) as error:
            raise SendError("later", Text("No answer ({kind})", kind=type(error).__name__)) from None
        raise SendError(
            "refused" if response.status_code == HTTPStatus.GONE else "later",
            f"HTTP {response.status_code}",
            retry_after=seconds_to_wait(response.headers.get("Retry-After")),
        )

    async def send_reaction(self, outgoing: Outgoing) -> None:
        await self.send(outgoing)

    def _headers(self, key: str, body: bytes) -> dict[str, str]:
        # The receiver compares this with its own clock, so it is real time whatever the engine runs on.
        stamp = str(int(SystemClock().now().timestamp()))
        signature = hmac.digest(self._secret, f"{key}.{stamp}.".encode() + body, "sha256")
        return {
            "Content-Type": "application/json",
            "Idempotency-Key": key,
            "webhook-id": key,
            "webhook-timestamp": stamp,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }


def _body(outgoing: Outgoing) -> bytes:
    """A reaction has the fields of a message, so that a receiver which knows only those does not fail on it."""
    data: dict[str, object] = {
        "id": outgoing.message_id,
        "user": outgoing.user_id,
        "chat": outgoing.chat_id,
        "character": outgoing.character,
        "kind": outgoing.kind,
        "reason": outgoing.reason,
        "text": outgoing.text,
        "ai": outgoing.character is not None,
    }
    if outgoing.parts:
        data["parts"] = TypeAdapter(tuple[MessagePart, ...]).dump_python(outgoing.parts, mode="json")
    kind = "reaction.created" if outgoing.kind == "reaction" else "message.created"
    return json.dumps({"type": kind, "timestamp": outgoing.at.isoformat(), "data": data}).encode()
