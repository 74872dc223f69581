"""Posts each message to an address of the owner's."""

import asyncio
import json
from datetime import timedelta

import httpx2
from pydantic import TypeAdapter

from dayloom.channels.common.redaction import unlogged
from dayloom.channels.webhook.posting import client_for, post
from dayloom.engine.delivery.contract import Channel, Limits, Listener, Outgoing
from dayloom.formats.parts import MessagePart


class Webhook(Channel):
    # The receiver is given the key, so a try that may have arrived can always be made again.
    limits = Limits(remembers_keys=timedelta.max, markdown=True, reactions="everywhere")

    def __init__(self, address: str, secret: bytes) -> None:
        self._address = httpx2.URL(address)
        self._secret = secret
        self._client = client_for(address)

    async def run(self, listener: Listener) -> None:
        # Many services put a secret in a webhook's address.
        with unlogged(str(self._address)):
            async with self._client:
                await listener.connected()
                await asyncio.Future()

    async def send(self, outgoing: Outgoing) -> None:
        await post(self._client, self._address, self._secret, outgoing.key, _body(outgoing))

    async def send_reaction(self, outgoing: Outgoing) -> None:
        await self.send(outgoing)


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
